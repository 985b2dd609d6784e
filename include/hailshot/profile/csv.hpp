// Section timers as CSV.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hailshot/profile/timers.hpp"

namespace hail {
namespace detail {

/// One line of CSV. It needs no locale and no printf.
class csv_line {
 public:
  /// A spreadsheet runs a cell that starts like a formula, even in quotes; an apostrophe keeps it text.
  explicit csv_line(const char* name) {
    put('"');
    const char first = name[0];
    if (first == '=' || first == '+' || first == '-' || first == '@' || (first > 0 && first <= ' '))
      put('\'');
    for (; *name != '\0'; ++name) {
      if (*name == '"') put('"');
      put(*name);
    }
    put('"');
  }

  void add_count(std::uint64_t count) {
    put(',');
    put_digits(count, 1);
  }

  /// Six decimals, so to the nanosecond.
  void add_milliseconds(float time) {
    const float capped = time < 1e12F ? time : 1e12F;
    const auto whole = static_cast<std::uint64_t>(capped);
    const auto halves = static_cast<std::uint32_t>((capped - static_cast<float>(whole)) * (2 * million));
    const std::uint64_t millionths = whole * million + (halves + 1) / 2;
    add_count(millionths / million);
    put('.');
    put_digits(millionths % million, 6);
  }

  const char* finish() {
    put('\n');
    return text_;
  }

 private:
  static constexpr std::uint32_t million = 1'000'000;

  void put(char letter) { text_[size_++] = letter; }
  void put_digits(std::uint64_t number, int at_least) {
    if (number >= 10 || at_least > 1) put_digits(number / 10, at_least - 1);
    put(static_cast<char>('0' + number % 10));
  }

  char text_[160]{};  // A name of 31 quotes and the four longest numbers take 149.
  std::size_t size_ = 0;
};

}  // namespace detail

/// Calls `write(const char*)` with a header line and then one line for each section, newline included.
template <class Clock, std::size_t Sections, bool Enabled, class Write>
void write_csv(const timers<Clock, Sections, Enabled>& source, Write&& write) {
  write("section,count,mean_ms,p99_ms,worst_ms\n");
  source.each([&](const section_times& times) {
    detail::csv_line line(times.name);
    line.add_count(times.count);
    line.add_milliseconds(times.mean);
    line.add_milliseconds(times.p99);
    line.add_milliseconds(times.worst);
    write(line.finish());
  });
}

}  // namespace hail

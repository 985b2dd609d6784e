#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <string>
#include <vector>

#include <hailshot/math/random.hpp>
#include <hailshot/profile.hpp>

#include "support/misuse.hpp"

namespace {

template <class Ticks>
struct fake_clock {
  Ticks* now;
  Ticks operator()() const { return *now; }
};

template <class Timers>
std::vector<hail::section_times> times_of(const Timers& timers) {
  std::vector<hail::section_times> all;
  timers.each([&](hail::section_times times) { all.push_back(times); });
  return all;
}

template <class Timers>
std::string csv_of(const Timers& timers) {
  std::string csv;
  hail::write_csv(timers, [&](const char* line) { csv += line; });
  return csv;
}

int stopped_clock() { return 0; }

}  // namespace

TEST_CASE("the manual's timers") {
  const auto move_everything = [] {};
  std::string file;

  using std::chrono::steady_clock;
  hail::timers timers([] { return steady_clock::now().time_since_epoch().count(); },
                      steady_clock::period::den);
  for (int frame = 0; frame < 600; ++frame) {
    auto section = timers.time("move");  // Times the rest of the block.
    move_everything();
  }
  hail::write_csv(timers, [&](const char* line) { file += line; });

  CHECK(file.find("\"move\",600,") != std::string::npos);
}

TEST_CASE("nested sections give count, mean and worst, by name and in order of first use") {
  std::int64_t now = -5;
  hail::timers timers(fake_clock<std::int64_t>{&now}, 1000);
  for (const int length : {2, 4, 9}) {
    auto outer = timers.time(std::string("frame").c_str());
    now += 1;
    auto inner = timers.time("fr");
    now += length;
  }
  CHECK(csv_of(timers) ==
        "section,count,mean_ms,p99_ms,worst_ms\n"
        "\"frame\",3,6.000000,10.000000,10.000000\n"
        "\"fr\",3,5.000000,9.000000,9.000000\n");
  timers.reset();
  timers.add("fr", 1);
  CHECK(times_of(timers)[0].count == 0);
  CHECK(times_of(timers)[0].mean == 0);
  CHECK(times_of(timers)[1].worst == 1);
}

TEST_CASE("a narrow clock may wrap inside a section") {
  std::uint16_t now = 65530;
  hail::timers timers(fake_clock<std::uint16_t>{&now}, 1000);
  {
    auto section = timers.time("wrap");
    now = 4;
  }
  CHECK(times_of(timers)[0].worst == 10);
}

TEST_CASE("the 99th percentile is at most 1/32 above the true one, and never below") {
  hail::random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    hail::timers timers(stopped_clock, 1000);
    std::vector<std::uint32_t> all(1 + random.below(700U));
    const int shift = random.below(32);
    for (auto& duration : all) timers.add("s", duration = random.next() >> shift >> random.below(6));
    std::sort(all.begin(), all.end());
    const auto exact = static_cast<float>(all[(all.size() * 99 + 99) / 100 - 1]);
    const auto times = times_of(timers)[0];
    REQUIRE(times.p99 >= exact);
    REQUIRE(times.p99 <= exact * (1 + 1.001F / 32));
    REQUIRE(times.worst == static_cast<float>(all.back()));
  }
}

TEST_CASE("a stall of a minute on a nanosecond clock is kept whole") {
  hail::timers timers(stopped_clock, 1'000'000'000);
  timers.add("load", 60'000'000'000);
  CHECK(times_of(timers)[0].p99 == doctest::Approx(60'000));
  CHECK(times_of(timers)[0].mean == doctest::Approx(60'000));
}

TEST_CASE("names stay text in CSV, and the longest line fits") {
  hail::timers timers(stopped_clock, 1);
  timers.add("=1+1", 0);
  timers.add("a,\"b\"\nc", 0);
  timers.add(std::string(31, '"').c_str(), UINT64_MAX);
  const std::string csv = csv_of(timers);
  CHECK(csv.find("\n\"'=1+1\",1,") != std::string::npos);
  CHECK(csv.find("\n\"a,\"\"b\"\"\nc\",1,") != std::string::npos);
  CHECK(csv.find(std::string(64, '"') + ",1,") != std::string::npos);
}

TEST_CASE("misuse is reported, and spoils no other section") {
  hail::timers<int (*)(), 1> timers(stopped_clock, 1000);
  CHECK(test::reports("longer than 31", [&] { timers.add(std::string(32, 'n').c_str(), 1); }));
  timers.add("first", 3);
  CHECK(test::reports("too many sections", [&] { auto section = timers.time("second"); }));
  CHECK(times_of(timers).size() == 1);
  CHECK(times_of(timers)[0].mean == 3);
  CHECK(test::reports("above zero", [] { hail::timers none(stopped_clock, 0); }));
}

TEST_CASE("compiled out, timers are empty and never read the clock") {
  int reads = 0;
  const auto clock = [&] { return ++reads; };
  hail::timers<decltype(clock), 16, false> timers(clock, 1000);
  static_assert(std::is_empty_v<decltype(timers)>);
  {
    auto section = timers.time("gone");
  }
  CHECK(reads == 0);
  CHECK(csv_of(timers) == "section,count,mean_ms,p99_ms,worst_ms\n");
}

TEST_CASE("the mean is right when the sum passes 64 bits") {
  hail::timers timers(stopped_clock, 1000);
  for (int i = 0; i < 4; ++i) timers.add("long", std::uint64_t{1} << 63);
  CHECK(times_of(timers)[0].mean == 0x1p63F);
}

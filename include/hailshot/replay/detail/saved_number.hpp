// Converts a saved number to a field whose type has changed.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/math/fixed.hpp"
#include "hailshot/replay/detail/save_format.hpp"

namespace hail::detail::meta {

/// An integer must arrive exactly. A float, double or fixed is rounded to another of those three, and becomes
/// an integer only if it is whole. Nothing converts to a type whose range it is outside.
class saved_number {
 public:
  saved_number(node kind, const std::byte* at) : is_integer_(kind < node::f32) {
    if (is_integer_) {
      const std::size_t size = meta::number_size(kind);
      std::memcpy(&magnitude_, at, size);
      const bool negative = kind >= node::i8 && magnitude_ >> (8 * size - 1) != 0;
      if (negative) magnitude_ = (0 - magnitude_) & (~std::uint64_t{0} >> (64 - 8 * size));
      real_ = negative ? -static_cast<double>(magnitude_) : static_cast<double>(magnitude_);
      return;
    }
    real_ = kind == node::f64   ? meta::peek<double>(at)
            : kind == node::f32 ? static_cast<double>(meta::peek<float>(at))
                                : meta::peek<std::int32_t>(at) * 0x1p-16;
    // The exponent's bits tell infinity and NaN even under fast-math.
    is_finite_ = (std::bit_cast<std::uint64_t>(real_) >> 52 & 0x7FF) != 0x7FF;
    if (is_below(0x1p64)) magnitude_ = static_cast<std::uint64_t>(size());
    is_whole_ = is_below(0x1p64) && static_cast<double>(magnitude_) == size();
  }

  /// Writes it as a number of that kind, or gives false.
  bool convert(node kind, std::byte* to) const {
    if (kind < node::f32) return convert_to_integer(kind, to);
    if (kind == node::fixed) {
      if (!is_finite_ || real_ < -32768 || real_ >= 32768) return false;
      meta::poke(to, fixed{real_}.raw);
      return true;
    }
    const int digits = 64 - std::countl_zero(magnitude_) - std::countr_zero(magnitude_);
    if (is_integer_ && digits > (kind == node::f32 ? 24 : 53)) return false;
    if (kind == node::f64) {
      meta::poke(to, real_);
    } else {
      if (is_finite_ && size() > 0x1.FFFFFEp127) return false;
      meta::poke(to, static_cast<float>(real_));
    }
    return true;
  }

 private:
  [[nodiscard]] double size() const { return real_ < 0 ? -real_ : real_; }
  [[nodiscard]] bool is_below(double limit) const { return is_finite_ && size() < limit; }

  bool convert_to_integer(node kind, std::byte* to) const {
    const bool is_signed = kind >= node::i8, negative = real_ < 0;
    const std::size_t bits = kind == node::boolean ? 1 : 8 * meta::number_size(kind) - is_signed;
    const std::uint64_t highest = ~std::uint64_t{0} >> (64 - bits);
    if (!is_whole_ || (negative && !is_signed) || magnitude_ - negative > highest) return false;
    const std::uint64_t number = negative ? 0 - magnitude_ : magnitude_;
    std::memcpy(to, &number, meta::number_size(kind));
    return true;
  }

  bool is_integer_, is_whole_ = true, is_finite_ = true;
  std::uint64_t magnitude_ = 0;  // Of a whole number.
  double real_ = 0;
};

}  // namespace hail::detail::meta

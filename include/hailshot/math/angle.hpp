// Directions, which wrap, and amounts of turn, which do not.
#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "hailshot/math/fixed.hpp"

#include "hailshot/detail/macros.hpp"

#define HAILSHOT_BARE_NUMBER                                                                             \
  "hailshot: a bare number is no angle; write 90_deg or hail::degrees(x), or an unsigned number of raw " \
  "steps in braces"

namespace hail {
namespace detail {

/// An `angle` takes its steps through this, so an integer becomes one only in braces.
struct raw_steps {
  template <std::unsigned_integral N>
  HAILSHOT_INLINE constexpr raw_steps(N steps) : value(static_cast<std::uint32_t>(steps)) {}
  std::uint32_t value;
};

/// An `int` that looks like a number of degrees. As steps, it would be far too small a turn to see.
constexpr bool looks_like_degrees(int n) { return n < 0 || (n > 1 && n <= 720); }

/// It is not `constexpr`, so the compiler names it in its error.
inline void a_bare_number_is_no_angle_write_90_deg() {}

}  // namespace detail

/// A direction, in 2^32 steps to the circle. Zero is +x and a quarter turn is +y, so angles grow clockwise
/// on a screen whose y points down.
struct angle {
  std::uint32_t raw = 0;

  constexpr angle() = default;
  template <class = void>
  HAILSHOT_INLINE constexpr angle(detail::raw_steps steps) : raw(steps.value) {}

  // A constant `int` counts steps too, as in `angle{1 << 27}`. Clang's `consteval` is faulty before
  // version 17.
  // clang-format off
#if defined(__clang__)
  __extension__ template <class N, class = std::enable_if_t<std::is_same_v<N, int>>>
  constexpr angle(N steps) __attribute__((enable_if(!detail::looks_like_degrees(steps), ""))) : raw(static_cast<std::uint32_t>(steps)) {}
  template <class N, class = std::enable_if_t<std::is_same_v<N, int>>>
  angle(N /*degrees*/) { static_assert(sizeof(N) == 0, HAILSHOT_BARE_NUMBER); }
#else
  template <std::same_as<int> N>
  consteval angle(N steps) : raw(static_cast<std::uint32_t>(steps)) {
    if (detail::looks_like_degrees(steps)) detail::a_bare_number_is_no_angle_write_90_deg();
  }
#endif
  template <std::floating_point Real>
  angle(Real /*degrees*/) { static_assert(sizeof(Real) == 0, HAILSHOT_BARE_NUMBER); }
  // clang-format on

  /// The steps of the shorter way round from zero. Half a turn counts as negative.
  [[nodiscard]] HAILSHOT_INLINE constexpr std::int32_t signed_raw() const {
    return static_cast<std::int32_t>(raw);
  }

  HAILSHOT_INLINE constexpr angle& operator+=(const angle& other) {
    raw += other.raw;
    return *this;
  }
  HAILSHOT_INLINE constexpr angle& operator-=(const angle& other) {
    raw -= other.raw;
    return *this;
  }

  friend constexpr void hail_fields(std::type_identity<angle> /*type*/, auto field) {
    field("raw", &angle::raw);
  }
};

/// An arc, a rate or a literal such as `30_deg`. It keeps its sign and its whole turns until it is added to a
/// direction or converted to one, so `360_deg / 8` is 45 degrees.
struct turn_amount {
  std::uint32_t raw = 0;   ///< The `raw` of the direction that it reaches from zero.
  std::int32_t turns = 0;  ///< The whole turns to add to `signed_raw()`.

  constexpr turn_amount() = default;
  HAILSHOT_INLINE constexpr turn_amount(std::uint32_t direction, std::int32_t whole_turns)
      : raw(direction), turns(whole_turns) {}
  template <detail::operand N>
  turn_amount(N /*degrees*/) {
    static_assert(sizeof(N) == 0, HAILSHOT_BARE_NUMBER);
  }

  [[nodiscard]] HAILSHOT_INLINE constexpr std::int32_t signed_raw() const {
    return static_cast<std::int32_t>(raw);
  }

  /// The whole amount, with 2^32 steps to a turn.
  [[nodiscard]] constexpr std::int64_t steps() const {
    return static_cast<std::int64_t>(detail::join_words(turns, 0) + detail::to_long(signed_raw()));
  }
  [[nodiscard]] static constexpr turn_amount from_steps(std::integral auto steps) {
    return {detail::as_unsigned(steps), detail::word_at<32>(detail::to_long(steps) + (1U << 31))};
  }

  HAILSHOT_INLINE constexpr operator angle() const { return {raw}; }

  /// A direction counts as the shorter way round.
  template <std::same_as<angle> Angle>
  constexpr turn_amount& operator=(Angle direction) {
    return *this = turn_amount{direction.raw, 0};
  }
  constexpr turn_amount& operator+=(const auto& other) { return *this = *this + other; }
  constexpr turn_amount& operator-=(const auto& other) { return *this = *this - other; }

  friend constexpr void hail_fields(std::type_identity<turn_amount> /*type*/, auto field) {
    field("raw", &turn_amount::raw);
    field("turns", &turn_amount::turns);
  }
};

namespace detail {

template <class X>
concept amount = std::convertible_to<element<X>*, const turn_amount*>;

/// A plain or wide direction or amount.
template <class X>
concept angular = amount<X> || std::convertible_to<element<X>*, const angle*>;

/// What a function takes for a direction or an amount. A number counts, so that it gets a clear error.
template <class X>
concept angle_like = angular<X> || operand<X> || std::is_convertible_v<const X&, angle>;

template <class A, class B>
concept angle_operands = (angular<A> && angle_like<B>) || (angular<B> && angle_like<A>);

template <class X>
concept factor = integer<X> || numeric<X>;

template <angle_like X>
HAILSHOT_WIDE_INLINE constexpr std::conditional_t<angular<X>, const X&, angle> as_angular(const X& x) {
  static_assert(!operand<X>, HAILSHOT_BARE_NUMBER);
  if constexpr (operand<X>) {
    return {};
  } else {
    return x;
  }
}

HAILSHOT_WIDE_INLINE constexpr auto raw_of(const angle_like auto& a) { return detail::as_angular(a).raw; }

template <angle_like Turn>
HAILSHOT_WIDE_INLINE constexpr auto turns_of([[maybe_unused]] const Turn& a) {
  if constexpr (amount<Turn>) {
    return a.turns;
  } else {
    return std::int32_t{0};
  }
}

}  // namespace detail

template <class Isa>
struct wide<angle, Isa> {
  wide<std::uint32_t, Isa> raw;

  HAILSHOT_WIDE_INLINE wide() {}
  HAILSHOT_WIDE_INLINE explicit wide(const wide<std::uint32_t, Isa>& steps) : raw(steps) {}
  template <detail::angle_like Turn>
    requires(!detail::operand<Turn>)
  HAILSHOT_WIDE_INLINE wide(const Turn& from) : raw(detail::raw_of(from)) {}

  [[nodiscard]] HAILSHOT_WIDE_INLINE auto signed_raw() const { return detail::as_signed(raw); }
};

template <class Isa>
struct wide<turn_amount, Isa> {
  wide<std::uint32_t, Isa> raw;
  wide<std::int32_t, Isa> turns;

  HAILSHOT_WIDE_INLINE wide() {}
  HAILSHOT_WIDE_INLINE wide(const wide<std::uint32_t, Isa>& steps, const wide<std::int32_t, Isa>& whole_turns)
      : raw(steps), turns(whole_turns) {}
  template <detail::angular Turn>
  HAILSHOT_WIDE_INLINE wide(const Turn& from) : raw(from.raw), turns(detail::turns_of(from)) {}

  [[nodiscard]] HAILSHOT_WIDE_INLINE auto signed_raw() const { return detail::as_signed(raw); }
};

namespace detail {

template <>
struct wide_struct<angle> : raw_struct<angle> {};

template <>
struct wide_struct<turn_amount> {
  template <class Isa>
  using type = wide<turn_amount, Isa>;
  HAILSHOT_WIDE_INLINE static constexpr void zip(auto&& f, auto&... v) {
    f(v.raw...);
    f(v.turns...);
  }
};

template <integer Steps>
HAILSHOT_WIDE_INLINE constexpr auto angle_from(const Steps& steps) {
  return form_for<angle, Steps>{detail::as_unsigned(steps)};
}

/// The steps as a long integer. A direction counts as the shorter way round.
HAILSHOT_WIDE_INLINE constexpr auto long_steps(const angle_like auto& a) {
  const auto raw = detail::raw_of(a);
  return detail::join_words(detail::as_unsigned(detail::turns_of(a)) - (raw >> 31), raw);
}

/// The reverse of `long_steps`. It gives an amount if all of `Turn` are amounts, and otherwise a direction.
template <class... Turn, class Long>
HAILSHOT_WIDE_INLINE constexpr auto turn_from(const Long& steps) {
  const auto raw = detail::as_unsigned(detail::word_at<0>(steps));
  if constexpr ((amount<Turn> && ...)) {
    const auto turns = detail::as_signed(detail::as_unsigned(detail::word_at<32>(steps)) + (raw >> 31));
    return form_for<turn_amount, std::remove_const_t<decltype(raw)>>{raw, turns};
  } else {
    return detail::angle_from(raw);
  }
}

}  // namespace detail

inline constexpr turn_amount quarter_turn{1U << 30, 0};
inline constexpr turn_amount half_turn{1U << 31, 1};

// Amounts give amounts, and anything with a direction gives a direction. Either side may be plain or wide.

/// Compares the directions that the two reach.
template <class A, class B>
  requires detail::angle_operands<A, B>
HAILSHOT_WIDE_INLINE constexpr detail::form_for<bool, A, B> operator==(const A& a, const B& b) {
  return detail::raw_of(a) == detail::raw_of(b);
}
template <class A, class B>
  requires detail::angle_operands<A, B>
HAILSHOT_WIDE_INLINE constexpr auto operator!=(const A& a, const B& b) {
  return detail::raw_of(a) != detail::raw_of(b);
}
template <class A, class B>
  requires detail::angle_operands<A, B>
HAILSHOT_WIDE_INLINE constexpr auto operator+(const A& a, const B& b) {
  return detail::turn_from<A, B>(detail::long_steps(a) + detail::long_steps(b));
}
template <class A, class B>
  requires detail::angle_operands<A, B>
HAILSHOT_WIDE_INLINE constexpr auto operator-(const A& a, const B& b) {
  return detail::turn_from<A, B>(detail::long_steps(a) - detail::long_steps(b));
}
HAILSHOT_WIDE_INLINE constexpr auto operator-(const detail::angular auto& a) { return turn_amount{} - a; }

/// A product with an integer is exact. Any other factor counts to 31 binary places, and the product is
/// rounded toward zero. A direction scales the shorter way round.
template <detail::angular A, detail::factor N>
HAILSHOT_WIDE_INLINE constexpr auto operator*(const A& a, const N& n) {
  if constexpr (detail::integer<N>) {
    return detail::turn_from<A>(detail::long_steps(a) * detail::to_long(n));
  } else {
    detail::form_for<std::int32_t, N> whole{}, fraction{};
    if constexpr (detail::form_of<N, fixed>) {
      whole = hail::convert<std::int32_t>(n);
      fraction = (n.raw - (whole << 16)) << 15;
    } else {
      whole = detail::whole_part(n);
      fraction = detail::whole_part((n - hail::convert<float>(whole)) * 0x1p31F);
    }
    // The fraction's share is rounded down, and then up again if it is negative and was not whole.
    const auto fine = detail::long_product(a.signed_raw(), fraction);
    const auto coarse = detail::long_product(detail::turns_of(a), fraction);
    const auto share = coarse + coarse + detail::to_long(detail::word_at<31>(fine));
    const auto inexact = (detail::word_at<0>(fine) & INT32_MAX) != 0;
    return detail::turn_from<A>(detail::long_steps(a) * detail::to_long(whole) + share +
                                detail::to_long(detail::is_negative(share) && inexact));
  }
}
HAILSHOT_WIDE_INLINE constexpr auto operator*(const detail::factor auto& n, const detail::angular auto& a) {
  return a * n;
}

/// Rounds toward zero. A direction divides the shorter way round.
template <detail::angular A, class N>
HAILSHOT_WIDE_INLINE constexpr auto operator/(const A& a, const N& divisor) {
  static_assert(detail::integer<N>,
                "hailshot: an angle divides by an integer; multiply it by a fraction instead");
  if constexpr (!detail::integer<N>) {
    return a;
  } else if constexpr (detail::amount<A>) {
    // No back end divides 64-bit lanes.
    return detail::lane_by_lane(
        [](turn_amount whole, detail::element<N> n) HAILSHOT_WIDE_LAMBDA -> turn_amount {
          const auto by = static_cast<std::int64_t>(n);
          if (by == 0 || (by < 0 && n > 0)) return {};
          return by == -1 ? -whole : turn_amount::from_steps(whole.steps() / by);
        },
        a, divisor);
  } else {
    return detail::angle_from((fixed::from_raw(a.signed_raw()) / divisor).raw);
  }
}

namespace detail {

/// An amount as it is, or the arc from zero to a direction, going the way that angles grow.
template <angle_like Turn>
constexpr turn_amount as_arc(const Turn& a) {
  if constexpr (amount<Turn>) {
    return a;
  } else {
    return turn_amount::from_steps(detail::raw_of(a));
  }
}

/// The size of `rate` in steps, up to half a turn, which reaches every direction.
template <angle_like Turn>
HAILSHOT_WIDE_INLINE constexpr auto turn_limit(const Turn& rate) {
  if constexpr (amount<Turn>) {
    return hail::select(rate.turns == 0, detail::magnitude(rate.signed_raw()), half_turn.raw);
  } else {
    return hail::lesser(detail::raw_of(rate), half_turn.raw);
  }
}

}  // namespace detail

/// An integer, floating or fixed number of degrees. NaN and infinity give zero.
template <class Amount>
  requires(detail::factor<Amount> || detail::floating<Amount>)
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr detail::form_for<turn_amount, Amount> degrees(
    const Amount& amount) {
  // 45 degrees is exactly 2^29 steps. What is left over is scaled by a 16.16 factor, and rounded.
  if constexpr (detail::integer<Amount>) {
    const auto eighths = amount / 45;
    const auto rest = detail::as_signed(amount - eighths * 45);
    // A degree is 11,930,464 + 46,603/65,536 steps.
    return turn_amount{1U << 29, 0} * eighths +
           detail::turn_from(detail::to_long(rest * 11'930'464 + ((rest * 46'603 + 0x8000) >> 16)));
  } else if constexpr (detail::form_of<Amount, fixed>) {
    const auto whole = amount.raw / 45, rest = amount.raw - whole * 45;
    return turn_amount{1U << 13, 0} * whole +
           detail::turn_from(detail::to_long((rest * 11'930'465 + 0x8000) >> 16));
  } else {
    using Real = detail::element<Amount>;
    const auto whole = detail::whole_part(amount);
    const Amount steps = (amount - hail::convert<Real>(whole)) * static_cast<Real>(0x1p32 / 360);
    return hail::degrees(whole) + detail::turn_from(detail::to_long(detail::whole_part(steps)));
  }
}

[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto radians(const detail::number_like auto& amount) {
  const auto any_turns = hail::convert<float>(amount) * 0.1591549431F;
  const auto turns = hail::select(hail::abs(any_turns) < 0x1p23F, any_turns, 0.0F);
  const auto whole = detail::as_signed(turns);
  const auto half_steps = detail::to_long(detail::as_signed((turns - hail::convert<float>(whole)) * 0x1p31F));
  return detail::turn_from(detail::join_words(whole, 0) + half_steps + half_steps);
}

/// One of `parts` equal parts of a circle, or zero if there are none.
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto circle_over(const detail::operand auto& parts) {
  const auto count = detail::as_signed(parts);
  const auto divisor = detail::as_unsigned(hail::greater(count, 1));
  return detail::turn_from(detail::join_words(count == 1, (0U - divisor) / divisor + 1));
}

/// From 0 to just under 360.
template <number T = float, detail::angle_like Angle = angle>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto to_degrees(const Angle& a) {
  // Rounded to 24 bits first, so that a hair under a whole turn gives 0 and not 360.
  const auto steps = detail::as_signed((detail::raw_of(a) + 128) >> 8);
  if constexpr (std::is_same_v<T, fixed>) {
    return fixed::from_raw((steps * 45 + 16) >> 5);
  } else {
    return hail::convert<float>(steps) * (360 * 0x1p-24F);
  }
}

/// From 0 to just under two pi.
template <detail::angle_like Angle = angle>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto to_radians(const Angle& a) {
  return hail::to_degrees(a) * 0.01745329252F;
}

/// Which of `sectors` directions is nearest, counted from zero: the frame of a pre-rotated sprite.
template <detail::angle_like Angle = angle, detail::operand Count>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto sector(const Angle& a, const Count& sectors) {
  const auto count = hail::greater(detail::as_signed(sectors), 1);
  const auto nearest = detail::word_at<32>(
      detail::long_product(detail::raw_of(a), detail::as_unsigned(count)) + half_turn.raw);
  return hail::convert<int>(hail::select(nearest == count, 0, nearest));
}

/// `from` turned the shorter way toward `to`, by no more than the size of `rate`.
template <detail::angle_like From = angle, detail::angle_like To = angle, detail::angle_like Turn = angle>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto turn_toward(const From& from, const To& to,
                                                              const Turn& rate) {
  const auto most = detail::clamp_to_32(detail::turn_limit(rate));
  return from + detail::angle_from(
                    hail::clamp(detail::as_signed(detail::raw_of(to) - detail::raw_of(from)), -most, most));
}

// The wide forms get these from the SIMD layer.
// clang-format off
template <detail::angular A, class N> requires(!detail::is_wide<A>) constexpr A& operator*=(A& a, const N& n) { return a = a * n; }
template <detail::angular A, class N> requires(!detail::is_wide<A>) constexpr A& operator/=(A& a, const N& n) { return a = a / n; }
// clang-format on

inline namespace literals {
HAILSHOT_CONSTEVAL turn_amount operator""_deg(long double amount) {
  return degrees(static_cast<double>(amount));
}
HAILSHOT_CONSTEVAL turn_amount operator""_deg(unsigned long long amount) { return degrees(amount); }
}  // namespace literals

}  // namespace hail

#undef HAILSHOT_BARE_NUMBER

#include "hailshot/detail/undefine_macros.hpp"

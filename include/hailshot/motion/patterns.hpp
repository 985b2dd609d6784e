// A pattern turns one shot into several. `outer | inner` gives each shot of `outer` to `inner`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/math/body.hpp"
#include "hailshot/math/random.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// Where a bullet starts, and its course. It is a body, so the movers work on it.
template <number T>
struct shot {
  T x{}, y{};
  angle heading{};
  T speed{};
};

/// `count` shots for each one given: `change(shot, i)` makes a copy of it into number `i`.
template <class Change>
struct pattern {
  int count;
  Change change;

  [[nodiscard]] constexpr std::uint64_t size() const {
    return static_cast<std::uint64_t>(hail::greater(count, 0));
  }

  /// Calls `take(shot)` for each shot, in order.
  template <class T, class Take>
  constexpr void each(const shot<T>& from, Take&& take) const {
    static_assert(!std::is_invocable_v<const Change&, shot<T>, int>,
                  "hailshot: a pattern's function must take the shot as auto&, to change it");
    for (int i = 0; i < count; ++i) {
      shot<T> changed = from;
      change(changed, i);
      take(changed);
    }
  }
};

template <class Change>
pattern(int, Change) -> pattern<Change>;

namespace detail {

/// Below this, a float divides a shot's number exactly, even by way of a reciprocal.
inline constexpr std::size_t longest_wide_volley = 1 << 20;

/// What `outer | inner` makes.
template <class Outer, class Inner>
struct nested {
  Outer outer;
  Inner inner;

  /// It stops growing above any pool's capacity, so it cannot overflow.
  [[nodiscard]] constexpr std::uint64_t size() const {
    return hail::lesser(outer.size() * inner.size(), INT32_MAX);
  }

  template <class T, class Take>
  constexpr void each(const shot<T>& from, Take&& take) const {
    outer.each(from, [&](const shot<T>& middle) { inner.each(middle, take); });
  }

  /// Makes `s` into shot number `i`, if both patterns are pure. `s` and `i` may be wide.
  template <class Shot, class Index>
  HAILSHOT_WIDE_INLINE constexpr void change(Shot& s, const Index& i) const {
    const auto each = static_cast<int>(inner.size());
    Index group{};
    if constexpr (is_wide<Index>) {
      group = detail::as_signed((i + 0.5F) * (1 / static_cast<float>(each)));
    } else {
      group = i / each;
    }
    outer.change(s, group);
    inner.change(s, i - group * each);
  }
};

template <class T>
inline constexpr bool is_pattern = false;
template <class Change>
inline constexpr bool is_pattern<pattern<Change>> = true;
template <class Outer, class Inner>
inline constexpr bool is_pattern<nested<Outer, Inner>> = true;

/// A change that affects only its shot and also takes a wide one, so shots can be made in any order.
template <class Change>
struct pure : Change {};

template <class T>
inline constexpr bool is_pure = false;
template <class Change>
inline constexpr bool is_pure<pattern<pure<Change>>> = true;
template <class Outer, class Inner>
inline constexpr bool is_pure<nested<Outer, Inner>> = is_pure<Outer> && is_pure<Inner>;

template <class Change>
constexpr pattern<pure<Change>> pure_pattern(int count, Change change) {
  return {count, {change}};
}

/// Patterns learn their number type only from the shot, so they take lengths and speeds of any type.
template <class Shot, class Amount>
HAILSHOT_WIDE_INLINE constexpr auto in_numbers_of(const Shot& /*s*/, Amount amount) {
  return static_cast<body_number<Shot>>(amount);
}

}  // namespace detail

template <class Outer, class Inner>
  requires(detail::is_pattern<Outer> && detail::is_pattern<Inner>)
[[nodiscard]] constexpr detail::nested<Outer, Inner> operator|(const Outer& outer, const Inner& inner) {
  return {outer, inner};
}

/// The shot as it is.
[[nodiscard]] constexpr auto single() {
  return detail::pure_pattern(1, [](auto& /*shot*/, const auto& /*i*/) HAILSHOT_WIDE_LAMBDA {});
}

/// The shot, turned.
[[nodiscard]] constexpr auto turned(angle by) {
  return detail::pure_pattern(1, [by](auto& s, const auto& /*i*/) HAILSHOT_WIDE_LAMBDA { s.heading += by; });
}

/// Evenly round the circle, starting with the shot's own heading.
[[nodiscard]] constexpr auto ring(int count) {
  return detail::pure_pattern(count, [step = angle{circle_over(count)}](auto& s, const auto& i)
                                         HAILSHOT_WIDE_LAMBDA { s.heading += step * i; });
}

/// Evenly from one edge of `arc` to the other, centred on the heading. A negative arc runs the other way. If
/// the arc is whole turns, its edges meet, and the fan is a ring.
template <detail::angle_like Turn = angle>
[[nodiscard]] constexpr auto fan(int count, Turn arc) {
  constexpr std::uint32_t rounding = 1 << 12;  // Covers that of `radians(2 * pi)` and of `30_deg * 12`.
  const turn_amount whole = detail::as_arc(arc);
  const int gaps = hail::greater(count, 1) - 1;
  const angle half_step = whole / 2 / hail::greater(gaps, 1);
  angle first = half_step * -gaps, step = half_step * 2;
  if (whole.turns != 0 && whole.raw + rounding < 2 * rounding) {
    first = {};
    step = hail::circle_over(count) * (whole.turns < 0 ? -1 : 1);
  }
  return detail::pure_pattern(
      count, [first, step](auto& s, const auto& i) HAILSHOT_WIDE_LAMBDA { s.heading += first + step * i; });
}

/// A ring of `arms` that has turned by `step` for each volley so far.
[[nodiscard]] constexpr auto spiral(int arms, angle step, int volley) {
  return hail::turned(step * volley) | hail::ring(arms);
}

/// One behind another: each is `gain` faster than the last.
template <class Amount>
[[nodiscard]] constexpr auto stack(int count, Amount gain) {
  return detail::pure_pattern(count, [gain](auto& s, const auto& i) HAILSHOT_WIDE_LAMBDA {
    // A fixed takes an integer factor as it is, which may be too big to convert.
    using factor = std::conditional_t<detail::form_of<decltype(s.x), fixed>, int, float>;
    s.speed += detail::in_numbers_of(s, gain) * hail::convert<factor>(i);
  });
}

/// The shot, started `distance` along its heading.
template <class Amount>
[[nodiscard]] constexpr auto ahead(Amount distance) {
  return detail::pure_pattern(1, [distance](auto& s, const auto& /*i*/) HAILSHOT_WIDE_LAMBDA {
    hail::set_position(s, hail::position_of(s) + hail::polar(s.heading, detail::in_numbers_of(s, distance)));
  });
}

/// The shot, pointed at where `target`, anything with `x` and `y`, is now. On top of it, the heading holds.
template <class Point>
[[nodiscard]] constexpr auto aimed(const Point& target) {
  return detail::pure_pattern(
      1, [place = hail::position_of(target)](auto& s, const auto& /*i*/) HAILSHOT_WIDE_LAMBDA {
        const auto at = detail::as_vec2<detail::element<decltype(s.x)>>(place);
        s.heading = hail::select(s.x == at.x && s.y == at.y, s.heading, hail::aim(s, at));
      });
}

/// At random, up to `stray` to either side of the heading and `speed_stray` to either side of the speed.
/// A stray of 180 degrees gives every direction. The pattern points at `source`, and draws when it is fired.
template <class Amount = int, detail::angle_like Turn = angle>
[[nodiscard]] constexpr auto spread(random& source, int count, Turn stray, Amount speed_stray = 0) {
  return pattern{count, [source = &source, stray, speed_stray](auto& s, int /*i*/) {
                   s.heading += source->stray(stray);
                   const auto most = detail::in_numbers_of(s, speed_stray);
                   s.speed += source->between(-most, most);
                 }};
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"

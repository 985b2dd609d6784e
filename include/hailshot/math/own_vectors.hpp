// A game's own vector type, which is any struct of just two numbers `x` and `y`, in wide loops and in the
// functions of vectors.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/math/roots.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

template <class X>
concept own_vector = xy_pair<element<X>> && !is_vec2<element<X>>;

/// Anything with `x` and `y` that is not a `vec2`, so that a row or a vector in three dimensions gets a clear
/// error.
template <class X>
concept other_vector = own_vector<X> || (requires(X v) { v.x + v.y; } &&
                                         !std::is_base_of_v<vec2<std::remove_cvref_t<decltype(X::x)>>, X>);

/// A game's own vector as a `vec2`, and what is no vector as it is.
template <class X>
HAILSHOT_WIDE_INLINE constexpr auto as_library_type(const X& x) {
  if constexpr (other_vector<X>) {
    static_assert(own_vector<X>,
                  "hailshot: a vector is a struct of just x and y, in float or hail::fixed; for a row or any "
                  "other point, write hail::position_of(p) or hail::velocity_of(p)");
    return vec2{x.x, x.y};
  } else {
    return x;
  }
}

}  // namespace detail

template <detail::own_vector P, class Isa>
struct wide<P, Isa> {
  using number_form = detail::wide_of<decltype(P::x), Isa>;
  number_form x, y;

  HAILSHOT_WIDE_INLINE wide() {}
  HAILSHOT_WIDE_INLINE wide(const number_form& any_x, const number_form& any_y) : x(any_x), y(any_y) {}
  template <class V>
    requires(detail::xy_pair<detail::element<V>>)
  HAILSHOT_WIDE_INLINE wide(const V& v) : x(v.x), y(v.y) {}

  /// Exists only to name the mistake.
  operator P() const {
    static_assert(sizeof(P) == 0,
                  "hailshot: a wide vector holds several rows' vectors, so it cannot become a plain one. "
                  "Declare variables and parameters auto, or use hail::length and its kin");
    return {};
  }
};

// The operands reach the game's operator through templates, where even a constant would be warned of.
#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#endif

namespace detail {

/// Gives `op` of the operands' x and of their y as a `P`. An operand that is a number stands for both.
template <class P, class Op, class... X>
HAILSHOT_WIDE_INLINE auto on_each_axis(const Op& op, const X&... x) {
  const auto both = []<class Y>(const Y& y) HAILSHOT_WIDE_LAMBDA {
    if constexpr (xy_pair<element<Y>>)
      return vec2{y.x, y.y};
    else
      return vec2{y, y};
  };
  return vec2{hail::convert<decltype(P::x)>(op(both(x).x...)),
              hail::convert<decltype(P::x)>(op(both(x).y...))};
}

/// Gives each row what the game's operator `own` gives it. Most work as `op` does on each axis, which can be
/// done in vectors, so the two are compared row by row. Where they are the same code, the optimiser removes
/// the comparison.
template <class Own, class Op, class... X>
HAILSHOT_WIDE_INLINE auto own_operation(const Own& own, const Op& op, const X&... x) {
  using Result = decltype(own(element<X>{}...));
  if constexpr (xy_pair<Result>) {
    bool same = true;
    const auto compare = [&same]<class T>(const T& a, const T& b) HAILSHOT_WIDE_LAMBDA {
      same &= std::bit_cast<unsigned_of_size<sizeof(T)>>(a) == std::bit_cast<unsigned_of_size<sizeof(T)>>(b);
    };
    detail::each_lane(
        [&](std::size_t /*lane*/, const auto&... row) HAILSHOT_WIDE_LAMBDA {
          Result exact = own(row...);
          auto quick = detail::on_each_axis<Result>(op, row...);
          detail::zip_numbers<Result>(compare, exact, quick);
        },
        x...);
    if (same) return form_for<Result, X...>(detail::on_each_axis<Result>(op, x...));
  }
  return detail::lane_by_lane(own, x...);
}

template <class A, class B>
concept own_operands = (is_wide<A> || is_wide<B>) && (own_vector<A> || own_vector<B>);

}  // namespace detail

// A wide vector has those of these operators that the game's type has.
// clang-format off
#define HAILSHOT_OWN_BINARY(op)                                                                            \
  template <class A, class B>                                                                              \
  requires detail::own_operands<A, B> && requires(detail::element<A> p, detail::element<B> q) { p op q; }  \
  HAILSHOT_WIDE_INLINE auto operator op(const A& a, const B& b) {                                          \
    const auto apply = [](const auto& p, const auto& q) HAILSHOT_WIDE_LAMBDA { return p op q; };           \
    return detail::own_operation(apply, apply, a, b);                                                      \
  }
#define HAILSHOT_OWN_ARITHMETIC(op)                                                                        \
  HAILSHOT_OWN_BINARY(op)                                                                                  \
  template <class P, class Isa, class B> requires detail::own_vector<P>                                    \
  HAILSHOT_WIDE_INLINE wide<P, Isa>& operator op##=(wide<P, Isa>& a, const B& b) {                         \
    return a = detail::own_operation([](P p, const auto& q) HAILSHOT_WIDE_LAMBDA { p op##= q; return p; }, \
                                     [](const auto& p, const auto& q) HAILSHOT_WIDE_LAMBDA { return p op q; }, a, b); \
  }
HAILSHOT_OWN_ARITHMETIC(+) HAILSHOT_OWN_ARITHMETIC(-) HAILSHOT_OWN_ARITHMETIC(*) HAILSHOT_OWN_ARITHMETIC(/)
HAILSHOT_OWN_BINARY(==) HAILSHOT_OWN_BINARY(!=)
#undef HAILSHOT_OWN_ARITHMETIC
#undef HAILSHOT_OWN_BINARY

template <detail::own_vector P, class Isa>
HAILSHOT_WIDE_INLINE auto operator-(const wide<P, Isa>& a) {
  const auto apply = [](const auto& p) HAILSHOT_WIDE_LAMBDA { return -p; };
  return detail::own_operation(apply, apply, a);
}

// These take a game's own vector where they take a `vec2`, and still give a `vec2`.
#define HAILSHOT_FOR_OWN_VECTORS(name)                                                       \
  template <class... X> requires(detail::other_vector<X> || ...)                             \
  [[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto name(const X&... x) {                    \
    static_assert(requires { hail::name(detail::as_library_type(x)...); },                   \
                  "hailshot: " #name " needs its vectors in one number type, float or hail::fixed"); \
    return hail::name(detail::as_library_type(x)...);                                        \
  }
HAILSHOT_FOR_OWN_VECTORS(dot) HAILSHOT_FOR_OWN_VECTORS(cross) HAILSHOT_FOR_OWN_VECTORS(length_squared)
HAILSHOT_FOR_OWN_VECTORS(length) HAILSHOT_FOR_OWN_VECTORS(unit) HAILSHOT_FOR_OWN_VECTORS(limited)
HAILSHOT_FOR_OWN_VECTORS(perpendicular) HAILSHOT_FOR_OWN_VECTORS(rotated) HAILSHOT_FOR_OWN_VECTORS(angle_of)
#undef HAILSHOT_FOR_OWN_VECTORS
// clang-format on

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"

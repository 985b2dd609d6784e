// What passes between a game and its scripts in a tick.
#pragma once

#include <cstddef>
#include <optional>

#include "hailshot/math/points.hpp"
#include "hailshot/script/program.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// A `vec2` that can be made from any point.
template <number T>
struct any_point : vec2<T> {
  constexpr any_point(T any_x = {}, T any_y = {}) : vec2<T>{any_x, any_y} {}
  template <point Point>
  constexpr any_point(const Point& p) : vec2<T>(detail::as_vec2<T>(p)) {}
};

}  // namespace detail

/// What scripts can see of the game.
template <number T>
struct script_input {
  detail::any_point<T> target{};  ///< {x, y}, or anything with `x` and `y`.
  double rank = 0.5;
  std::optional<double> rand{};  ///< If set, every random number is this.
};

/// Where a new bullet comes from.
struct script_shot {
  bullet_label label{};
  std::size_t script = 0;  ///< Its script's place in the list.
  bool acts = false;       ///< It has actions of its own.
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"

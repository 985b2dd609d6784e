// The entity and helpers that the collision tests share.
#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <hailshot/collision.hpp>
#include <hailshot/pool.hpp>
#include <vector>

namespace test {

template <class T>
struct in {
  template <template <class> class F>
  struct Body {
    F<T> x{}, y{}, radius{}, vx{}, vy{};
    F<int> id{};
    F<hail::mask> hit_mask{};
  };
};

template <class T, std::size_t N = 16>
using bodies = hail::pool<in<T>::template Body, N>;

using ids = std::vector<int>;

template <class T>
double exact(T value) {
  return static_cast<double>(value);
}

template <class T>
bool close_to(T value, double expected, double tolerance = 1e-4) {
  return std::abs(exact(value) - expected) <= tolerance;
}

template <class T>
bool close_to(hail::vec2<T> value, double x, double y, double tolerance = 1e-4) {
  return close_to(value.x, x, tolerance) && close_to(value.y, y, tolerance);
}

}  // namespace test

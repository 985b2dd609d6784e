#pragma once

#include <doctest/doctest.h>

#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include "hailshot/math.hpp"
#include "hailshot/motion.hpp"
#include "hailshot/pool.hpp"
#include "support/misuse.hpp"

using namespace hail::literals;
using hail::angle;
using hail::fixed;
using hail::vec2;

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

template <class T>
struct world {
  template <template <class> class F>
  struct Thing {
    F<T> x{}, y{}, vx{}, vy{}, radius = 2;
    F<std::uint16_t> kind{}, fuse{};
  };
  using value = hail::value<Thing>;
  using pool = hail::pool<Thing, 1500>;
};

template <class T>
struct by_velocity {
  T x{}, y{}, vx{}, vy{};
};
template <class T>
struct by_heading {
  T x{}, y{};
  angle heading{};
  T speed{};
};
template <class T>
struct by_both {
  T x{}, y{}, vx{}, vy{};
  angle heading{};
};

template <class T>
double real(T v) {
  return static_cast<double>(v);
}

template <class Point>
bool is_at(const Point& p, double x, double y, double tolerance = 0.002) {
  return std::abs(real(p.x) - x) <= tolerance && std::abs(real(p.y) - y) <= tolerance;
}

inline bool points(angle a, double degrees, double tolerance = 0.01) {
  return std::abs((a - hail::degrees(degrees)).signed_raw() * (360 / 0x1p32)) <= tolerance;
}

// The entity and the scenes of the drawing surveys.
#pragma once

#include <hailshot/draw.hpp>
#include <hailshot/math.hpp>

#include "support/stores.hpp"

namespace bench {

template <class T>
struct autumn {
  template <template <class> class F>
  struct Leaf {
    F<T> x{}, y{};
    F<hail::last_position<T>> last{};
    F<std::uint8_t> kind{};
    F<hail::angle> heading{};
    F<T> weight{};
    F<std::uint32_t> tint{}, tree{};
  };
};

/// Leaves all over a field.
template <class Store>
std::shared_ptr<Store> garden(std::size_t count, hail::vec2<float> field, std::uint32_t kinds) {
  using T = decltype(Store::value_type::x);
  hail::random random{4};
  std::vector<typename Store::value_type> leaves(count);
  for (auto& l : leaves) {
    l = {.x = T{random.between(0, field.x)},
         .y = T{random.between(0, field.y)},
         .kind = static_cast<std::uint8_t>(random.below(kinds)),
         .heading = random.heading(),
         .tint = random.next()};
    l.last = {l.x + random.between(T{-2}, 2), l.y - 1};
  }
  return filled<Store>(leaves);
}

}  // namespace bench

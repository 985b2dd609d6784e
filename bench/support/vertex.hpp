// The vertex that every contest which builds quads writes.
#pragma once

#include <cstdint>

#include <hailshot/draw/buffers.hpp>

namespace bench {

struct vertex {
  float x, y;
  std::uint32_t tint;
  float u, v;
};

struct to_vertex {
  vertex operator()(hail::corner c) const { return {c.x, c.y, c.tint, c.u, c.v}; }
};

}  // namespace bench

#include <hailshot/draw.hpp>

struct vertex {
  float x, y;
};

void misuse_the_buffers() {
  [[maybe_unused]] vertex vertices[4];
  [[maybe_unused]] int indices[6];
#ifdef DRAW_WRONG_VERTEX  // error: the vertex function must take a hail::corner
  hail::quad_buffer buffer(vertices, indices, [](hail::corner c) { return c.x; });
#endif
#ifdef DRAW_NO_RECORD_FUNCTION  // error: the record function must take a hail::instance
  hail::instance_buffer buffer(vertices);
#endif
}

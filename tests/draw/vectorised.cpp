// Only compiled: the test reads the assembly, and the compiler's report of the loops that it vectorised.
#include <hailshot/draw.hpp>
#include <hailshot/pool.hpp>

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, radians{};
  F<std::uint8_t> kind{};
  F<hail::last_position<>> last{};
};

struct Color {
  std::uint8_t r, g, b, a;
};
struct Record {
  hail::vec2<float> origin;
  Color color;
  float uv[2];
};

void submit(hail::instance_batch<Record> batch);

void draw(const hail::ordered_pool<Bullet, 9999>& bullets, std::span<Record> records,
          hail::sprite_view sprites, float fraction) {
  const auto to_record = [](const hail::instance& i) {
    return Record{i.origin, std::bit_cast<Color>(i.tint), {i.area.x, i.area.y}};
  };
  const auto look = [fraction](auto b) {
    return hail::look{hail::between(b, fraction), b.kind, hail::radians(b.radians)};
  };
  hail::draw(hail::instance_buffer(records, to_record), sprites, {640, 480}, submit,
             hail::drawn(bullets, look));
}

// Only compiled: the test reads the assembly, and the compiler's report of which loops it vectorised.
#include <hailshot/draw.hpp>
#include <hailshot/pool.hpp>

template <template <class> class F>
struct Bullet {
  F<float> x{}, y{}, radians{};
  F<std::uint8_t> kind{};
  F<hail::last_position<>> last{};
};

void submit(hail::instance_batch<hail::instance> batch);

void draw(const hail::ordered_pool<Bullet, 9999>& bullets, std::span<hail::instance> buffer,
          hail::sprite_view sprites, float fraction) {
  const auto look = [fraction](auto b) {
    return hail::look{hail::between(b, fraction), b.kind, hail::radians(b.radians)};
  };
  hail::draw(hail::instance_buffer(buffer), sprites, {640, 480}, submit, hail::drawn(bullets, look));
}

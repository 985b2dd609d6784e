// Bodies, bullets and rays among tiles, and bodies on slopes.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "level.hpp"

namespace bench {
namespace {

template <template <class> class F>
struct Crate {
  F<float> x{}, y{}, half_width{}, half_height{}, vx{}, vy{};
};
using crate = hail::value<Crate>;

/// Goes up to the first wall on its path, and spends the rest of the tick on the way back.
void bounce(crate& b) {
  for (float left_of_tick = 1; left_of_tick > 0;) {
    const float dx = b.vx * left_of_tick, dy = b.vy * left_of_tick;
    const int left = std::max(level::line_at(b.x - b.half_width + std::min(dx, 0.0F)), 0);
    const int top = std::max(level::line_at(b.y - b.half_width + std::min(dy, 0.0F)), 0);
    const int right = std::min(level::line_at(b.x + b.half_width + std::max(dx, 0.0F)), level::columns - 1);
    const int bottom = std::min(level::line_at(b.y + b.half_width + std::max(dy, 0.0F)), level::rows - 1);
    const bool open = ((right - left) | (bottom - top)) <= 1 &&
                      (int{map.solid(left, top)} | int{map.solid(right, top)} | int{map.solid(left, bottom)} |
                       int{map.solid(right, bottom)}) == 0;
    float first = 1;
    bool sideways = false;
    for (int row = top; !open && row <= bottom; ++row) {
      for (int column = left; column <= right; ++column) {
        if (!map.solid(column, row)) continue;
        const float to_x = (static_cast<float>(column) + 0.5F) * level::tile - b.x,
                    reach = level::tile / 2 + b.half_width;
        const float to_y = (static_cast<float>(row) + 0.5F) * level::tile - b.y;
        const float in_x = (to_x - std::copysign(reach, dx)) / dx,
                    out_x = (to_x + std::copysign(reach, dx)) / dx;
        const float in_y = (to_y - std::copysign(reach, dy)) / dy,
                    out_y = (to_y + std::copysign(reach, dy)) / dy;
        const float time = std::max(in_x, in_y);
        if (time > -0.01F && time < std::min({out_x, out_y, first})) {
          first = time;
          sideways = in_x > in_y;
        }
      }
    }
    b.x += dx * first;
    b.y += dy * first;
    if (first == 1) return;
    (sideways ? b.vx : b.vy) *= -1;
    left_of_tick *= 1 - std::max(first, 0.01F);
  }
}

/// The paths differ with rounding, so the checksum is whether the first body is in a wall.
void add_bouncing() {
  constexpr std::size_t count = 8000;
  std::vector<crate> crates;
  for (const ball& b : map.scatter(count, 6, 2)) crates.push_back({b.x, b.y, b.radius, b.radius, b.vx, b.vy});
  const auto is_stuck = [](auto& all) -> std::uint64_t {
    return map.blocks((*all.begin()).x, (*all.begin()).y, 0);
  };
  contest("bounce among tiles", std::to_string(count), count)
      .peer("swept by hand", on_structs(crates,
                                        [=](auto& all) {
                                          for (crate& b : all) bounce(b);
                                          return is_stuck(all);
                                        }))
      .entry("hail::move_all_among", 2,
             on_pool<Crate, count>(crates,
                                   [=](auto& all) {
                                     hail::move_all_among(all, map.walls(), hail::at_wall::bounce);
                                     return is_stuck(all);
                                   }))
      .entry("the same with solid(column, row)", 0,
             on_pool<Crate, count>(crates,
                                   [=](auto& all) {
                                     hail::move_all_among(all, map.walls_by_place(), hail::at_wall::bounce);
                                     return is_stuck(all);
                                   }))
      .entry("hail::move_among in each", 0, on_pool<Crate, count>(crates, [=](auto& all) {
               all.each([walls = map.walls()](auto b) { hail::move_among(b, walls, hail::at_wall::bounce); });
               return is_stuck(all);
             }));
}

/// Bullets fly, die in walls, and are replaced.
void add_culling() {
  constexpr std::size_t count = 8000;
  const std::vector<ball> bullets = map.scatter(count, 2, 4);
  contest("cull bullets in tiles", std::to_string(count), count)
      .peer("loop over structs", on_structs(bullets,
                                            [=, next = std::size_t{0}](auto& all) mutable {
                                              for (std::size_t i = 0; i < all.size();) {
                                                ball& b = all[i];
                                                b.x += b.vx;
                                                b.y += b.vy;
                                                const auto column =
                                                               static_cast<unsigned>(level::line_at(b.x)),
                                                           row = static_cast<unsigned>(level::line_at(b.y));
                                                if (column < level::columns && row < level::rows &&
                                                    map.tiles[row * level::columns + column]) {
                                                  b = all.back();
                                                  all.pop_back();
                                                } else {
                                                  ++i;
                                                }
                                              }
                                              while (all.size() < count)
                                                all.push_back(bullets[next++ % count]);
                                              return std::uint64_t{next};
                                            }))
      .entry("tile_map::contains in step_wide", 2,
             on_pool<Ball, count>(bullets, [=, next = std::size_t{0}](auto& all) mutable {
               all.step_wide([walls = map.walls()](auto b) {
                 b.x += b.vx;
                 b.y += b.vy;
                 return !walls.contains(b);
               });
               while (all.size() < count) all.spawn(bullets[next++ % count]);
               return std::uint64_t{next};
             }));
}

/// There are so many rays that no branch predictor learns them.
void add_rays() {
  constexpr std::size_t count = 30000;
  const std::vector<ball> rays = map.scatter(count, 0, 1000);
  const auto counting = [&](auto first_contact) {
    return on_structs(rays, [=](auto& all) {
      std::uint64_t hits = 0;
      for (const ball& b : all) {
        const hail::contact<float> at = first_contact(b);
        benchmark::DoNotOptimize(at);
        hits += std::uint64_t{at.hit};
      }
      return hits;
    });
  };
  contest("a ray among tiles", std::to_string(count), count)
      .peer("DDA by hand", counting([](const ball& b) { return trace(b); }))
      .entry("tile_map::ray", 2, counting([](const ball& b) { return map.walls().ray(b, {b.vx, b.vy}); }));
}

/// A convex wall as a game would keep it: its bounds, and the normal of each side.
struct ramp {
  hail::box<float> bounds;
  std::array<hail::vec2<float>, 3> corners, normals;
};

/// Sweeps a ball at the sides and corners of the ramps that its path's bounds meet, and mirrors it at the
/// first.
void bounce(ball& b, const std::vector<ramp>& ramps) {
  for (float left_of_tick = 1; left_of_tick > 0;) {
    const hail::vec2 at{b.x, b.y}, by = hail::vec2{b.vx, b.vy} * left_of_tick;
    const float reach_x = b.radius + std::abs(by.x), reach_y = b.radius + std::abs(by.y);
    float first = 1;
    hail::vec2<float> normal;
    for (const ramp& r : ramps) {
      if (b.x + reach_x < r.bounds.left || b.x - reach_x > r.bounds.right || b.y + reach_y < r.bounds.top ||
          b.y - reach_y > r.bounds.bottom)
        continue;
      for (std::size_t i = 0; i < 3; ++i) {
        const hail::vec2 to = at - r.corners[i], edge = r.corners[(i + 1) % 3] - r.corners[i];
        const float closing = -dot(by, r.normals[i]), gap = dot(to, r.normals[i]) - b.radius;
        if (closing > 0 && gap > -0.01F && gap < closing * first) {
          if (const float along = dot(to + by * (gap / closing), edge);
              along >= 0 && along <= length_squared(edge)) {
            first = gap / closing;
            normal = r.normals[i];
          }
        }
        const float toward = -dot(to, by);
        const float inside =
            toward * toward - length_squared(by) * (length_squared(to) - b.radius * b.radius);
        if (toward <= 0 || inside <= 0) continue;
        if (const float time = (toward - std::sqrt(inside)) / length_squared(by); time < first) {
          first = time;
          normal = (to + by * time) / b.radius;
        }
      }
    }
    b.x += by.x * first;
    b.y += by.y * first;
    if (first == 1) return;
    hail::set_velocity(
        b, hail::velocity_of(b) - normal * (2 * dot(hail::velocity_of(b), normal) / length_squared(normal)));
    left_of_tick *= 1 - std::max(first, 0.01F);
  }
}

/// Balls among 24 ramps. Each round starts them afresh from another scene, so that they stay on the screen.
void add_slopes() {
  constexpr std::size_t count = 2000, scenes = 16;
  std::vector<hail::polygon<float>> slopes;
  std::vector<ramp> ramps;
  for (int i = 0; i < 24; ++i) {
    const int column = i % 6, row = i / 6;
    const auto& added = slopes.emplace_back(hail::polygon{{-40, 20}, {40, 20}, {40, -20}}.at(
        static_cast<float>(160 + 320 * column), static_cast<float>(140 + 270 * row), hail::degrees(37 * i)));
    ramp& r = ramps.emplace_back(ramp{bounds_of(added), {}, {}});
    std::ranges::copy(added.corners(), r.corners.begin());
    for (std::size_t side = 0; side < 3; ++side)
      r.normals[side] = -perpendicular(unit(r.corners[(side + 1) % 3] - r.corners[side]));
  }
  std::vector<ball> starts = map.scatter(2 * count * scenes, 6, 2);
  std::erase_if(starts, [&](const ball& b) {
    return std::ranges::any_of(slopes, [&](const auto& slope) { return overlaps(hail::shape_of(b), slope); });
  });
  const auto from_next_scene = [&](auto play) {
    return [=, next = std::size_t{0}](auto& all) mutable {
      std::size_t i = ++next % scenes * count;
      for (auto&& b : all) {
        hail::set_position(b, starts[i]);
        hail::set_velocity(b, hail::velocity_of(starts[i++]));
      }
      play(all);
      return static_cast<std::uint64_t>(std::ranges::count_if(slopes, [&](const auto& slope) {
        return overlaps(hail::circle{(*all.begin()).x, (*all.begin()).y, 5}, slope);
      }));
    };
  };
  const std::vector<ball> balls(starts.begin(), starts.begin() + count);
  contest("bounce among slopes", std::to_string(count), count)
      .peer("swept by hand", on_structs(balls, from_next_scene([=](auto& all) {
                                          for (ball& b : all) bounce(b, ramps);
                                        })))
      .entry("hail::move_all_among", 2, on_pool<Ball, count>(balls, from_next_scene([=](auto& all) {
                                                               hail::move_all_among(all, slopes,
                                                                                    hail::at_wall::bounce);
                                                             })));
}

}  // namespace

void add_wall_contests() {
  add_bouncing();
  add_culling();
  add_rays();
  add_slopes();
}

}  // namespace bench

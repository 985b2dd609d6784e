// One query for each shot of a scene, on an index that is rebuilt in every round.
#include <array>
#include <cmath>
#include <hailshot/collision.hpp>

#include "hand_grid.hpp"

namespace bench {
namespace {

constexpr float splash_radius = 60;
constexpr float ray_ticks = 32;

/// Searches rings of cells outward, until the next ring is farther than the `K`th best.
template <std::size_t K>
struct hand_nearest : hand_grid<> {
  using hand_grid::hand_grid;
  std::uint64_t operator()(scene& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (const body& shot : now.shots) {
      std::array<std::uint64_t, K> best;
      best.fill(std::uint64_t{0x7F000000} << 32);
      const auto test = [&](int left, int right, int row) {
        if (row < 0 || row >= rows || right < 0 || left >= columns) return;
        for (const disc& target : run(std::max(left, 0), std::min(right, columns - 1), row)) {
          const float dx = target.x - shot.x, dy = target.y - shot.y;
          std::uint64_t key =
              std::uint64_t{std::bit_cast<std::uint32_t>(dx * dx + dy * dy)} << 32 | target.index;
          for (std::uint64_t& kept : best) {
            const std::uint64_t larger = std::max(kept, key);
            kept = std::min(kept, key);
            key = larger;
          }
        }
      };
      const int column = column_at(shot.x), row = row_at(shot.y);
      const float in_x = shot.x - static_cast<float>(column) * cell,
                  in_y = shot.y - static_cast<float>(row) * cell;
      float cleared = cell + std::min({in_x, cell - in_x, in_y, cell - in_y});
      for (int step = -1; step <= 1; ++step) test(column - 1, column + 1, row + step);
      for (int ring = 2;
           std::bit_cast<float>(static_cast<std::uint32_t>(best.back() >> 32)) >= cleared * cleared;
           ++ring, cleared += cell) {
        for (const int side : {-ring, ring}) {
          test(column - ring, column + ring, row + side);
          for (int step = 1 - ring; step < ring; ++step) test(column + side, column + side, row + step);
        }
      }
      for (const std::uint64_t key : best) sum += now.targets[static_cast<std::uint32_t>(key)].id;
    }
    return sum;
  }
};

struct hand_area : hand_grid<> {
  using hand_grid::hand_grid;
  std::uint64_t operator()(scene& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (const body& shot : now.shots) {
      const disc blast{shot.x, shot.y, splash_radius, 0};
      const area cells = around(shot.x, shot.y, splash_radius + 14);
      for (int row = cells.top; row <= cells.bottom; ++row) {
        for (const disc& target : run(cells.left, cells.right, row)) {
          if (circles_overlap(blast, target))
            score(sum, shot.id, now.targets[target.index].id, now.targets[target.index].hits);
        }
      }
    }
    return sum;
  }
};

/// Steps from cell to cell along the ray, until it has a hit before the end of a cell.
struct hand_ray : hand_grid<true> {
  using hand_grid::hand_grid;
  std::uint64_t operator()(scene& now) {
    sort_by_reach(now.targets, 0);
    std::uint64_t sum = 0;
    for (const body& shot : now.shots) {
      const float vx = shot.vx * ray_ticks, vy = shot.vy * ray_ticks, a = vx * vx + vy * vy;
      int column = column_at(shot.x), row = row_at(shot.y);
      float next_x = vx == 0 ? 2 : (static_cast<float>(column + (vx > 0)) * cell - shot.x) / vx;
      float next_y = vy == 0 ? 2 : (static_cast<float>(row + (vy > 0)) * cell - shot.y) / vy;
      const float step_x = cell / std::abs(vx), step_y = cell / std::abs(vy);
      float best = 1;
      while (true) {
        for (const disc& target : run(std::max(column, 0), std::max(column, 0), std::max(row, 0))) {
          const float dx = target.x - shot.x, dy = target.y - shot.y, across = dx * vy - dy * vx,
                      along = dx * vx + dy * vy;
          const float discriminant = a * target.radius * target.radius - across * across;
          if (dx * dx + dy * dy < target.radius * target.radius) best = 0;
          if (discriminant > 0 && along > 0)
            best = std::min(best, std::max((along - std::sqrt(discriminant)) / a, 0.0F));
        }
        if (best <= std::min(next_x, next_y)) break;
        if (next_x < next_y) {
          column += vx > 0 ? 1 : -1;
          next_x += step_x;
        } else {
          row += vy > 0 ? 1 : -1;
          next_y += step_y;
        }
      }
      sum += best < 1 ? shot.id : 0;
    }
    return sum;
  }
};

hail::grid<10000> grid;

constexpr auto nearest_one = [](auto& now) {
  std::uint64_t sum = 0;
  const auto built = grid.build(now.targets);
  now.shots.each([&](auto shot) { sum += now.targets.get(built.nearest({shot.x, shot.y}))->id; });
  return sum;
};

constexpr auto nearest_four = [](auto& now) {
  std::uint64_t sum = 0;
  const auto built = grid.build(now.targets);
  now.shots.each([&](auto shot) {
    std::array<hail::handle<in<float>::Body>, 4> found;
    built.nearest(found, {shot.x, shot.y});
    for (const auto each : found) sum += now.targets.get(each)->id;
  });
  return sum;
};

constexpr auto splash = [](auto& now) {
  std::uint64_t sum = 0;
  const auto built = grid.build(now.targets);
  now.shots.each([&](auto shot) {
    built.query(hail::circle{shot.x, shot.y, splash_radius},
                [&](auto target) { score(sum, shot.id, target.id, target.hits); });
  });
  return sum;
};

constexpr auto first_on_ray = [](auto& now) {
  std::uint64_t sum = 0;
  const auto built = grid.build(now.targets);
  now.shots.each([&](auto shot) {
    built.ray({shot.x, shot.y}, {shot.vx * ray_ticks, shot.vy * ray_ticks}, [&](auto, auto) {
      sum += shot.id;
      return hail::search::stop;
    });
  });
  return sum;
};

template <class Peer, class Pooled, class Play>
void add(const std::string& job, const recipe& wanted, Play play) {
  contest(job, wanted.name(), wanted.shots)
      .peer("hand-written grid", tuned<Peer>(wanted))
      .entry("hail::grid", 2, in_pools<Pooled>(wanted, play));
}

}  // namespace

void add_query_contests() {
  using screen_pools = pooled<5000, 1000>;
  add<hand_nearest<1>, pooled<300, 60>>("nearest", small_field, nearest_one);
  add<hand_nearest<1>, screen_pools>("nearest", screen, nearest_one);
  add<hand_nearest<1>, pooled<100000, 10000>>("nearest", wide_field, nearest_one);
  add<hand_nearest<1>, pooled<100000, 10000>>("nearest in a horde", {20000, 10000, 2700, 1520}, nearest_one);
  add<hand_nearest<4>, screen_pools>("nearest four", screen, nearest_four);
  add<hand_area, screen_pools>("area query", screen, splash);
  add<hand_ray, screen_pools>("first on a ray", screen, first_on_ray);
}

}  // namespace bench

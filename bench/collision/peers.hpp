// Each job on a grid, as a game would write it by hand. The index is rebuilt in every round.
#pragma once

#include <benchmark/benchmark.h>

#include <array>
#include <cmath>
#include <hailshot/math/shapes.hpp>

#include "hand_grid.hpp"

namespace bench {

/// The time at which two moving bodies meet, or at least 1.
struct circles_meet {
  float operator()(const auto& shot, const auto& target) const {
    const float dx = target.x - shot.x, dy = target.y - shot.y, reach = shot.radius + target.radius;
    const float vx = shot.vx - target.vx, vy = shot.vy - target.vy;
    const float a = vx * vx + vy * vy, b = dx * vx + dy * vy, c = dx * dx + dy * dy - reach * reach;
    const float across = dx * vy - dy * vx;
    const float discriminant = a * reach * reach - across * across;
    if (discriminant <= 0 && c >= 0) return 1;
    return c < 0 ? 0 : b > 0 ? (b - std::sqrt(discriminant)) / a : 1;
  }
};

bool laser_overlaps(const hail::capsule<float>& laser, const auto& b) {
  const float ax = laser.x1 - laser.x0, ay = laser.y1 - laser.y0, px = b.x - laser.x0, py = b.y - laser.y0;
  const float across = px * ay - py * ax, reach = laser.radius + b.radius;
  if (across * across >= reach * reach * (ax * ax + ay * ay)) return false;
  const float along = std::clamp((px * ax + py * ay) * (1 / (ax * ax + ay * ay)), 0.0F, 1.0F);
  const float dx = px - ax * along, dy = py - ay * along;
  return dx * dx + dy * dy < reach * reach;
}

/// Each shot reads the rows of cells that it can reach.
struct by_centre : hand_grid<> {
  using hand_grid::hand_grid;
  std::uint64_t operator()(auto& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (const auto& shot : now.shots) {
      const area cells = around(shot.x, shot.y, shot.radius + largest_target);
      for (int row = cells.top; row <= cells.bottom; ++row) {
        for (const disc& target : run(cells.left, cells.right, row)) {
          if (circles_overlap(shot, target))
            score(sum, shot.id, now.targets[target.index].id, now.targets[target.index].hits);
        }
      }
    }
    return sum;
  }
};

/// Each shot reads one cell.
template <bool Wraps = false>
struct by_reach : hand_grid<Wraps> {
  using hand_grid<Wraps>::hand_grid;
  std::uint64_t operator()(auto& now) {
    this->sort_by_reach(now.targets, this->largest_shot);
    std::uint64_t sum = 0;
    for (auto& shot : now.shots) {
      const int column = this->column_at(shot.x);
      for (const disc& target : this->run(column, column, this->row_at(shot.y))) {
        if (circles_overlap(shot, target))
          score(sum, shot.id, now.targets[target.index].id, now.targets[target.index].hits);
      }
    }
    return sum;
  }
};

struct hand_sweep : hand_grid<> {
  using hand_grid::hand_grid;
  std::vector<std::pair<float, std::uint32_t>> met;

  std::uint64_t operator()(auto& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (const auto& shot : now.shots) {
      const float reach = shot.radius + largest_target + 2;
      const int left = column_at(shot.x + std::min(shot.vx, 0.0F) - reach);
      const int right = column_at(shot.x + std::max(shot.vx, 0.0F) + reach);
      const int bottom = row_at(shot.y + std::max(shot.vy, 0.0F) + reach);
      met.clear();
      for (int row = row_at(shot.y + std::min(shot.vy, 0.0F) - reach); row <= bottom; ++row) {
        for (const disc& target : run(left, right, row)) note(shot, now.targets[target.index], target.index);
      }
      if (met.size() > 1) std::sort(met.begin(), met.end());
      for (const auto& [time, index] : met) {
        score(sum, shot.id, now.targets[index].id, now.targets[index].hits);
        benchmark::DoNotOptimize(time);
      }
    }
    return sum;
  }

  void note(const auto& shot, const auto& target, std::uint32_t index) {
    if (const float time = circles_meet{}(shot, target); time < 1) met.emplace_back(time, index);
  }
};

/// Each body is tested against the rest of its row and the rows below.
struct hand_pairs : hand_grid<> {
  using hand_grid::hand_grid;
  std::uint64_t operator()(auto& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (int row = 0; row < rows; ++row) {
      for (const disc& a : run(0, columns - 1, row)) {
        const auto test = [&](std::span<const disc> others) {
          for (const disc& b : others) {
            if (circles_overlap(a, b))
              score(sum, now.targets[a.index].id, now.targets[b.index].id, now.targets[b.index].hits);
          }
        };
        const area cells = around(a.x, a.y, a.radius + largest_target);
        test({&a + 1, std::to_address(run(cells.right, cells.right, row).end())});
        for (int below = row + 1; below <= cells.bottom; ++below) test(run(cells.left, cells.right, below));
      }
    }
    return sum;
  }
};

/// Searches rings of cells outward, until the next ring is farther than the `K`th best.
template <std::size_t K>
struct hand_nearest : hand_grid<> {
  using hand_grid::hand_grid;
  std::uint64_t operator()(auto& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (const auto& shot : now.shots) {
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
  std::uint64_t operator()(auto& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (const auto& shot : now.shots) {
      const disc blast{shot.x, shot.y, splash_radius, 0};
      const area cells = around(shot.x, shot.y, splash_radius + largest_target);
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
  std::uint64_t operator()(auto& now) {
    sort_by_reach(now.targets, 0);
    std::uint64_t sum = 0;
    for (const auto& shot : now.shots) {
      const float vx = shot.vx * ray_ticks, vy = shot.vy * ray_ticks, a = vx * vx + vy * vy;
      int column = column_at(shot.x), row = row_at(shot.y);
      float next_x = vx == 0 ? 2 : (static_cast<float>(column + (vx > 0)) * cell - shot.x) / vx;
      float next_y = vy == 0 ? 2 : (static_cast<float>(row + (vy > 0)) * cell - shot.y) / vy;
      const float step_x = cell / std::abs(vx), step_y = cell / std::abs(vy);
      float best = 1;
      const disc* struck = nullptr;
      while (true) {
        for (const disc& target : run(std::max(column, 0), std::max(column, 0), std::max(row, 0))) {
          const float dx = target.x - shot.x, dy = target.y - shot.y, across = dx * vy - dy * vx,
                      along = dx * vx + dy * vy;
          const float discriminant = a * target.radius * target.radius - across * across;
          const auto note = [&](float time) {
            if (time < best) struck = &target;
            best = std::min(best, time);
          };
          if (dx * dx + dy * dy < target.radius * target.radius) note(0);
          if (discriminant > 0 && along > 0) note(std::max((along - std::sqrt(discriminant)) / a, 0.0F));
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
      if (struck == nullptr) continue;
      const hail::vec2 point{shot.x + vx * best, shot.y + vy * best};
      const hail::vec2 out = point - hail::vec2{struck->x, struck->y};
      use(now.targets[struck->index].id, point, out * (1 / std::sqrt(length_squared(out))));
    }
    return sum;
  }
};

// peers.cpp compiles these, with the auto-vectoriser's help.
extern template setup tuned<by_centre>(const recipe&);
extern template setup tuned<by_reach<false>>(const recipe&);
extern template setup tuned<by_reach<true>>(const recipe&);
extern template setup tuned<hand_sweep>(const recipe&);
extern template setup tuned<hand_pairs>(const recipe&);
extern template setup tuned<hand_nearest<1>>(const recipe&);
extern template setup tuned<hand_nearest<4>>(const recipe&);
extern template setup tuned<hand_area>(const recipe&);
extern template setup tuned<hand_ray>(const recipe&);

}  // namespace bench

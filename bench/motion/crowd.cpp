// Crowd separation against a hand-written grid.
#include "motion/common.hpp"
#include "support/survey.hpp"

namespace bench {
namespace {

template <class T>
struct types {
  template <template <class> class F>
  struct Enemy {
    F<T> x{}, y{}, vx{}, vy{}, radius{}, health{};
  };
};
using plain_enemy = hail::value<types<float>::Enemy>;

constexpr float widest = 8;

/// A counting-sort grid over sorted copies, which meets each pair once. It works in float.
struct grid_by_hand {
  struct entry {
    float x, y, radius, push_x, push_y;
    std::uint32_t index;
  };
  std::vector<entry> sorted;
  std::vector<std::uint32_t> cell_of, starts;

  void separate(auto& enemies) {
    const std::uint32_t columns = sort(enemies);
    for (std::uint32_t i = 0; i < sorted.size(); ++i) {
      entry a = sorted[i];
      const std::uint32_t cell = cell_of[a.index];
      meet(a, i + 1, starts[cell + 2]);
      meet(a, starts[cell + columns - 1], starts[cell + columns + 2]);
      enemies[a.index].x += std::clamp(a.push_x, -a.radius, a.radius);
      enemies[a.index].y += std::clamp(a.push_y, -a.radius, a.radius);
    }
  }

  std::uint32_t sort(const auto& enemies) {
    const std::size_t count = enemies.size();
    sorted.resize(count);
    cell_of.resize(count);
    vec2<float> low{1e9F, 1e9F}, high = -low;
    for (std::size_t i = 0; i < count; ++i) {
      low = {std::min(low.x, enemies[i].x), std::min(low.y, enemies[i].y)};
      high = {std::max(high.x, enemies[i].x), std::max(high.y, enemies[i].y)};
    }
    const auto cell = [](float offset) { return static_cast<std::uint32_t>(offset * (0.5F / widest)) + 1; };
    const std::uint32_t columns = cell(high.x - low.x) + 2;
    starts.assign(std::size_t{columns} * (cell(high.y - low.y) + 2) + 1, 0);
    for (std::size_t i = 0; i < count; ++i) {
      ++starts[cell_of[i] = cell(enemies[i].y - low.y) * columns + cell(enemies[i].x - low.x)];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t i = 0; i < count; ++i) {
      sorted[--starts[cell_of[i]]] = {enemies[i].x, enemies[i].y, enemies[i].radius, 0, 0, i};
    }
    return columns;
  }

  void meet(entry& a, std::uint32_t from, std::uint32_t to) {
    for (entry* b = sorted.data() + from; b < sorted.data() + to; ++b) {
      const float dx = a.x - b->x, dy = a.y - b->y, reach = a.radius + b->radius;
      const float square = dx * dx + dy * dy;
      if (square >= reach * reach || square == 0) continue;
      const float share = (reach / std::sqrt(square) - 1) / 4;
      a.push_x += dx * share;
      a.push_y += dy * share;
      b->push_x -= dx * share;
      b->push_y -= dy * share;
    }
  }
};

/// One round takes a new horde, of so many that no branch predictor can learn them, and separates it.
template <class Store>
struct separating {
  using T = decltype(Store::value_type::x);
  std::vector<std::vector<typename Store::value_type>> hordes;
  std::shared_ptr<Store> enemies;
  std::conditional_t<is_pool<Store>, hail::crowd<survey_capacity>, grid_by_hand> crowd;
  std::size_t turn = 0;

  /// Discs cover `cover` of a round field.
  explicit separating(std::size_t count, float cover = 0.4F) : hordes(1 + 20'000 / count) {
    hail::random random{3};
    for (auto& horde : hordes) {
      while (horde.size() < count) {
        const vec2 at = random.in_circle(6.5F * std::sqrt(static_cast<float>(count) / cover));
        horde.push_back({.x = T{at.x}, .y = T{at.y}, .radius = T{random.between(5, widest)}});
      }
    }
    enemies = filled<Store>(hordes[0]);
  }

  std::uint64_t operator()() {
    const auto& horde = hordes[turn++ % hordes.size()];
    auto renew = [next = horde.data()](auto&& e) mutable {
      hail::set_position(e, hail::position_of(*next));
      e.radius = next++->radius;
    };
    if constexpr (is_pool<Store>) {
      enemies->each(renew);
    } else {
      for (std::size_t i = 0; i < horde.size(); ++i) renew((*enemies)[i]);
    }
    crowd.separate(*enemies);

    std::uint64_t sum = 0;  // Which of the first few went right or down.
    for (std::size_t i = 0; i < 8; ++i) {
      const vec2<T> moved = hail::position_of(nth(*enemies, i)) - hail::position_of(horde[i]);
      sum = sum * 4 + (moved.x * 2 > 1) + std::uint64_t{2} * (moved.y * 2 > 1);
    }
    return sum;
  }
};

void add_crowd(std::size_t count, const std::string& density, float cover) {
  contest("Crowd separation", std::to_string(count) + ", " + density, count)
      .peer("Hand-written grid", with<separating<std::vector<plain_enemy>>>(count, cover))
      .entry("hailshot, float", 2,
             with<separating<hail::pool<types<float>::Enemy, survey_capacity>>>(count, cover))
      .entry("hailshot, fixed", 0,
             with<separating<hail::pool<types<fixed>::Enemy, survey_capacity>>>(count, cover));
}

}  // namespace

void add_crowd_contests() {
  add_crowd(50, "sparse", 0.1F);
  add_crowd(500, "packed", 0.9F);
  add_crowd(20'000, "sparse", 0.1F);
  add_crowd(20'000, "packed", 0.9F);
  add_crowd(20'000, "crushed", 3);
  survey_pools<separating, types<float>::Enemy>("separate");
}

}  // namespace bench

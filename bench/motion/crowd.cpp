// Crowd separation against a hand-written grid.
#include "motion/common.hpp"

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

constexpr std::size_t most = 20'000;
constexpr float widest = 8;

/// Enough different hordes that no branch predictor can learn them. Discs cover `cover` of a round field.
std::vector<std::vector<plain_enemy>> hordes(std::size_t count, float cover) {
  hail::random random{2};
  std::vector<std::vector<plain_enemy>> all(2 * most / count, std::vector<plain_enemy>(count));
  for (auto& horde : all) {
    for (plain_enemy& e : horde) {
      hail::set_position(e, random.in_circle(6.5F * std::sqrt(static_cast<float>(count) / cover)));
      e.radius = random.between(5, widest);
    }
  }
  return all;
}

/// How many of the first few enemies went right or down.
template <class Moved>
std::uint64_t directions(const std::vector<plain_enemy>& before, const Moved& after) {
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < 8; ++i) {
    sum = sum * 4 + (static_cast<float>(after[i].x) > before[i].x + 0.5F) +
          std::uint64_t{2} * (static_cast<float>(after[i].y) > before[i].y + 0.5F);
  }
  return sum;
}

/// A counting-sort grid over sorted copies, which meets each pair once.
struct grid_by_hand {
  struct entry {
    float x, y, radius, push_x, push_y;
    std::uint32_t index;
  };
  std::vector<std::vector<plain_enemy>> scenes;
  std::vector<plain_enemy> enemies;
  std::vector<entry> sorted;
  std::vector<std::uint32_t> cell_of, starts;
  std::size_t turn = 0;

  grid_by_hand(std::size_t count, float cover)
      : scenes(hordes(count, cover)), enemies(scenes[0]), sorted(count), cell_of(count) {}

  std::uint64_t operator()() {
    const auto& scene = scenes[turn++ % scenes.size()];
    for (std::size_t i = 0; i < scene.size(); ++i) enemies[i] = scene[i];
    const std::uint32_t columns = sort();
    for (std::uint32_t i = 0; i < sorted.size(); ++i) {
      entry a = sorted[i];
      const std::uint32_t cell = cell_of[a.index];
      meet(a, i + 1, starts[cell + 2]);
      meet(a, starts[cell + columns - 1], starts[cell + columns + 2]);
      enemies[a.index].x += std::clamp(a.push_x, -a.radius, a.radius);
      enemies[a.index].y += std::clamp(a.push_y, -a.radius, a.radius);
    }
    return directions(scene, enemies);
  }

  std::uint32_t sort() {
    vec2<float> low{1e9F, 1e9F}, high = -low;
    for (const plain_enemy& e : enemies) {
      low = {std::min(low.x, e.x), std::min(low.y, e.y)};
      high = {std::max(high.x, e.x), std::max(high.y, e.y)};
    }
    const auto cell = [](float offset) { return static_cast<std::uint32_t>(offset * (0.5F / widest)) + 1; };
    const std::uint32_t columns = cell(high.x - low.x) + 2;
    starts.assign(std::size_t{columns} * (cell(high.y - low.y) + 2) + 1, 0);
    for (std::size_t i = 0; i < enemies.size(); ++i) {
      ++starts[cell_of[i] = cell(enemies[i].y - low.y) * columns + cell(enemies[i].x - low.x)];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (std::uint32_t i = 0; i < enemies.size(); ++i) {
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

template <class T>
struct crowd_in_pool {
  using pool = hail::pool<types<T>::template Enemy, most>;
  std::vector<std::vector<plain_enemy>> scenes;
  std::vector<std::vector<typename pool::value_type>> converted;
  pool enemies;
  hail::crowd<most> crowd;
  std::size_t turn = 0;

  crowd_in_pool(std::size_t count, float cover) : scenes(hordes(count, cover)) {
    for (const auto& scene : scenes) {
      converted.emplace_back();
      for (const plain_enemy& e : scene)
        converted.back().push_back({.x = T{e.x}, .y = T{e.y}, .radius = T{e.radius}});
    }
    enemies.spawn_many(converted[0]);
  }

  std::uint64_t operator()() {
    const std::size_t scene = turn++ % scenes.size();
    const auto* next = converted[scene].data();
    enemies.each([&](auto e) {
      hail::set_position(e, hail::position_of(*next));
      e.radius = next++->radius;
    });
    crowd.separate(enemies);
    return directions(scenes[scene], enemies.loop());
  }
};

void add_crowd(std::size_t count, const std::string& density, float cover) {
  contest("Crowd separation", std::to_string(count) + ", " + density, count)
      .peer("Hand-written grid", with<grid_by_hand>(count, cover))
      .entry("hailshot, float", 2, with<crowd_in_pool<float>>(count, cover))
      .entry("hailshot, fixed", 0, with<crowd_in_pool<fixed>>(count, cover));
}

}  // namespace

void add_crowd_contests() {
  add_crowd(500, "packed", 0.9F);
  add_crowd(most, "sparse", 0.1F);
  add_crowd(most, "packed", 0.9F);
  add_crowd(most, "crushed", 3);
}

}  // namespace bench

// Formations against separate entities, and crowd separation against a hand-written grid.
#include "motion/common.hpp"

namespace bench {
namespace {

constexpr int members = 16;
constexpr std::size_t groups = 64;

/// A member on its own: it keeps a position, and what it needs to move itself.
struct loner {
  float x, y, vx, vy, anchor_x, anchor_y, phase;
  int ticks;
};

/// Where each formation is tested in each round, made ahead of the timing: at a player who flies about, or
/// at more scattered points than a branch predictor can learn.
class probes {
 public:
  explicit probes(bool scattered) {
    hail::random random{3};
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const angle time = hail::circle_over(4096) * (i / groups);
      points_[i] = scattered ? vec2{random.between(0, 400.0F), random.between(0, 240.0F)}
                             : vec2{200 + 190 * hail::sin(time * 5), 120 + 110 * hail::sin(time * 7)};
    }
  }
  std::span<const vec2<float>> next() { return std::span(points_).subspan(turn_++ % 4096 * groups, groups); }

 private:
  std::vector<vec2<float>> points_{4096 * groups};
  std::size_t turn_ = 0;
};

/// One round moves each formation and tests it against a circle somewhere on a 400 x 240 screen.
template <class Track, class Prepare, class Move>
void add_formation(const std::string& name, Track track, Prepare prepare, Move move) {
  hail::random placing{1};
  std::vector<hail::formation<Track>> formations;
  std::vector<loner> loners;
  for (std::size_t i = 0; i < groups; ++i) {
    const auto& made = formations.emplace_back(
        hail::formation<Track>{placing.between(60, 200.0F), placing.between(60, 140.0F), 3, members, track});
    for (int member = 0; member < members; ++member) {
      prepare(loners.emplace_back(loner{made.at(member).x, made.at(member).y, 0, 0, made.x, made.y, 0, 0}),
              static_cast<float>(member));
    }
  }
  for (const bool scattered : {false, true}) {
    contest("Formation of 16: " + name, scattered ? "scattered points" : "a player", groups)
        .peer("16 separate structs",
              [=]() -> round {
                return [=, all = loners, source = probes{scattered}]() mutable {
                  const auto points = source.next();
                  std::uint64_t hits = 0;
                  for (std::size_t i = 0; i < groups; ++i) {
                    const vec2<float> probe = points[i];
                    bool hit = false;
                    for (loner& e : std::span(all).subspan(i * members, members)) {
                      move(e);
                      hit |= (e.x - probe.x) * (e.x - probe.x) + (e.y - probe.y) * (e.y - probe.y) < 36;
                    }
                    hits = hits * 3 + hit;
                  }
                  return hits;
                };
              })
        .entry("hailshot", 4, [=]() -> round {
          return [all = formations, source = probes{scattered}]() mutable {
            const auto points = source.next();
            std::uint64_t hits = 0;
            for (std::size_t i = 0; i < groups; ++i) {
              all[i].advance();
              hits = hits * 3 + (all[i].hit(points[i], 3) >= 0);
            }
            return hits;
          };
        });
  }
}

void add_formations() {
  add_formation(
      "row", hail::row_track<float>{{12, 0}, {0, 1}, 40}, [](loner& e, float /*i*/) { e.vy = 1; },
      [](loner& e) {
        e.x += e.vx;
        e.y += e.vy;
        if (++e.ticks == 40) e = {e.x, e.y, -e.vx, -e.vy, 0, 0, 0, 0};
      });
  add_formation(
      "conveyor", hail::conveyor_track<float>{.length = 192, .speed = 0.5F},
      [](loner& e, float i) {
        e.phase = 12 * i;
        e.vx = 1;
      },
      [](loner& e) {
        e.phase += 0.5F;
        if (e.phase >= 192) e.phase -= 192;
        e.x = e.anchor_x + e.vx * e.phase;
        e.y = e.anchor_y + e.vy * e.phase;
      });
  add_formation(
      "patrol", hail::patrol_track<float>{.size = {120, 80}, .speed = 1},
      [](loner& e, float i) {
        const int place = 25 * static_cast<int>(i), back = place % 200;
        const float sign = place < 200 ? 1 : -1;
        (back < 80 ? e.vy : e.vx) = sign;
        e.ticks = (back < 80 ? 80 : 200) - back;
      },
      [](loner& e) {
        e.x += e.vx;
        e.y += e.vy;
        if (--e.ticks == 0) e = {e.x, e.y, e.vy, -e.vx, 0, 0, 0, e.vx == 0 ? 120 : 80};
      });
  add_formation(
      "ring", hail::ring_track<float>{50, 2_deg}, [](loner& e, float i) { e.phase = i * pi / 8; },
      [](loner& e) {
        e.phase += pi / 90;
        if (e.phase > pi) e.phase -= 2 * pi;
        e.x = e.anchor_x + 50 * std::cos(e.phase);
        e.y = e.anchor_y + 50 * std::sin(e.phase);
      });
}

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

void add_group_contests() {
  add_formations();
  add_crowd(500, "packed", 0.9F);
  add_crowd(most, "sparse", 0.1F);
  add_crowd(most, "packed", 0.9F);
  add_crowd(most, "crushed", 3);
}

}  // namespace bench

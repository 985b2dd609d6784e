// Formations against separate entities.
#include "motion/common.hpp"

#include <array>
#include <span>

#include "support/stores.hpp"

namespace bench {
namespace {

constexpr int members = 16;
constexpr std::size_t groups = 64;

/// A member on its own: it keeps a position, and what it needs to move itself.
struct loner {
  float x, y, vx, vy, anchor_x, anchor_y, phase;
  int ticks;
};

/// Where each formation is tested in each round, made ahead of the timing: at a player who flies about.
template <class T>
class probes {
 public:
  probes() {
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const angle time = hail::circle_over(4096) * (i / groups);
      const vec2 point{200 + 190 * hail::sin(time * 5), 120 + 110 * hail::sin(time * 7)};
      points_[i] = {T{point.x}, T{point.y}};
    }
  }
  std::span<const vec2<T>> next() { return std::span(points_).subspan(turn_++ % 4096 * groups, groups); }

 private:
  std::vector<vec2<T>> points_{4096 * groups};
  std::size_t turn_ = 0;
};

/// `track(T{})` gives the track in `T`.
template <class T>
auto placed(auto track) {
  hail::random random{1};
  std::vector<hail::formation<decltype(track(T{}))>> all;
  while (all.size() < groups)
    all.push_back({T{random.between(60, 200.0F)}, T{random.between(60, 140.0F)}, 3, members, track(T{})});
  return all;
}

template <class T>
setup as_one(const auto& formations) {
  return [=]() -> round {
    return [all = formations, source = probes<T>{}]() mutable {
      const auto points = source.next();
      std::uint64_t hits = 0;
      for (std::size_t i = 0; i < groups; ++i) {
        all[i].advance();
        hits = hits * 3 + (all[i].hit(points[i], 3) >= 0);
      }
      return hits;
    };
  };
}

/// One round moves each formation and tests it against a circle somewhere on a 400 x 240 screen.
template <class Track, class Prepare, class Move>
void add_formation(const std::string& name, Track track, Prepare prepare, Move move) {
  const auto formations = placed<float>(track);
  std::vector<loner> loners;
  for (const auto& made : formations) {
    for (int member = 0; member < members; ++member) {
      prepare(loners.emplace_back(loner{made.at(member).x, made.at(member).y, 0, 0, made.x, made.y, 0, 0}),
              static_cast<float>(member));
    }
  }
  contest("Formation of 16: " + name, "a player", groups)
      .peer("16 separate structs",
            [=]() -> round {
              return [=, all = loners, source = probes<float>{}]() mutable {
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
      .entry("hailshot, float", 2, as_one<float>(formations))
      .entry("hailshot, fixed", 2, as_one<fixed>(placed<fixed>(track)));
}

void add_formations() {
  add_formation(
      "row", []<class T>(T) { return hail::row_track<T>{{12, 0}, {0, 1}, 40}; },
      [](loner& e, float /*i*/) { e.vy = 1; },
      [](loner& e) {
        e.x += e.vx;
        e.y += e.vy;
        if (++e.ticks == 40) e = {e.x, e.y, -e.vx, -e.vy, 0, 0, 0, 0};
      });
  add_formation(
      "ring", []<class T>(T) { return hail::ring_track<T>{50, 2_deg}; },
      [](loner& e, float i) { e.phase = i * pi / 8; },
      [](loner& e) {
        e.phase += pi / 90;
        if (e.phase > pi) e.phase -= 2 * pi;
        e.x = e.anchor_x + 50 * std::cos(e.phase);
        e.y = e.anchor_y + 50 * std::sin(e.phase);
      });
}

template <template <class> class F>
struct Shot {
  F<float> x{}, y{}, vx{}, vy{}, radius = 2;
  F<std::int32_t> damage = 1;
};

/// A turning ring of guards against every shot. The peer places them once, and tests the shots near the ring.
template <class Store>
struct guarding {
  hail::ring_formation<> guards{200, 120, 4, members, {.radius = 50, .spin = 1.37_deg}};
  std::shared_ptr<Store> shots;

  explicit guarding(std::size_t count) {
    hail::random random{11};
    std::vector<hail::value<Shot>> all(count);
    for (auto& b : all) b = {.x = random.between(0, 400.0F), .y = random.between(0, 240.0F)};
    shots = filled<Store>(all);
  }

  std::uint64_t operator()() {
    guards.advance();
    std::uint64_t damage = 0;
    const auto on_hit = [&](const auto& b, auto member) {
      damage += static_cast<std::uint64_t>(b.damage + member);
    };
    if constexpr (is_pool<Store>) {
      guards.collide(*shots, on_hit);
    } else {
      std::array<vec2<float>, members> places;
      guards.each([&](int member, vec2<float> at) { places[static_cast<std::size_t>(member)] = at; });
      const auto within = [](const auto& a, const auto& b, float reach) {
        return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) < reach * reach;
      };
      for (const auto& b : *shots) {
        const float reach = guards.radius + b.radius;
        if (!within(b, guards, guards.track.radius + reach) || within(b, guards, guards.track.radius - reach))
          continue;
        const auto hit =
            std::find_if(places.begin(), places.end(), [&](vec2<float> at) { return within(b, at, reach); });
        if (hit != places.end()) on_hit(b, hit - places.begin());
      }
    }
    return damage;
  }
};

}  // namespace

void add_group_contests() {
  add_formations();
  constexpr std::size_t count = 5000;
  sized("Formation against a pool", count)
      .peer("Array of structs", with<guarding<std::vector<hail::value<Shot>>>>(count))
      .entry("hailshot", 2, with<guarding<hail::pool<Shot, count>>>(count));
}

}  // namespace bench

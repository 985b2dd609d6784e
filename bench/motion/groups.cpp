// Formations against separate entities.
#include "motion/survey.hpp"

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
template <class T>
class probes {
 public:
  explicit probes(bool scattered) {
    hail::random random{3};
    for (std::size_t i = 0; i < points_.size(); ++i) {
      const angle time = hail::circle_over(4096) * (i / groups);
      const vec2 point = scattered ? vec2{random.between(0, 400.0F), random.between(0, 240.0F)}
                                   : vec2{200 + 190 * hail::sin(time * 5), 120 + 110 * hail::sin(time * 7)};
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
setup as_one(const auto& formations, bool scattered) {
  return [=]() -> round {
    return [all = formations, source = probes<T>{scattered}]() mutable {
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
  for (const bool scattered : {false, true}) {
    contest("Formation of 16: " + name, scattered ? "scattered points" : "a player", groups)
        .peer("16 separate structs",
              [=]() -> round {
                return [=, all = loners, source = probes<float>{scattered}]() mutable {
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
        .entry("hailshot, float", 4, as_one<float>(formations, scattered))
        .entry("hailshot, fixed", 4, as_one<fixed>(placed<fixed>(track), scattered));
  }
}

void add_formations() {
  add_formation(
      "row",
      []<class T>(T) {
        return hail::row_track<T>{{12, 0}, {0, 1}, 40};
      },
      [](loner& e, float /*i*/) { e.vy = 1; },
      [](loner& e) {
        e.x += e.vx;
        e.y += e.vy;
        if (++e.ticks == 40) e = {e.x, e.y, -e.vx, -e.vy, 0, 0, 0, 0};
      });
  add_formation(
      "conveyor", []<class T>(T) { return hail::conveyor_track<T>{.length = 192, .speed = T{0.5F}}; },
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
      "patrol",
      []<class T>(T) {
        return hail::patrol_track<T>{.size = {120, 80}, .speed = 1};
      },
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
      "ring",
      []<class T>(T) {
        return hail::ring_track<T>{50, 2_deg};
      },
      [](loner& e, float i) { e.phase = i * pi / 8; },
      [](loner& e) {
        e.phase += pi / 90;
        if (e.phase > pi) e.phase -= 2 * pi;
        e.x = e.anchor_x + 50 * std::cos(e.phase);
        e.y = e.anchor_y + 50 * std::sin(e.phase);
      });
}

/// A ring of guards against every entity. The peer places them once, and tests those entities near the ring.
template <class T>
struct guarding {
  static inline hail::ring_formation<T> guards{200, 120, 4, members, {.radius = 50}};

  static void by_hand(auto& all, std::size_t /*count*/) {
    std::array<vec2<T>, members> places;
    guards.each([&](int member, vec2<T> at) { places[static_cast<std::size_t>(member)] = at; });
    all.step([&](auto& w) {
      const T reach = guards.radius + w.radius;
      if (!hail::within(w, guards, guards.track.radius + reach) ||
          hail::within(w, guards, guards.track.radius - reach))
        return;
      const auto hit =
          std::find_if(places.begin(), places.end(), [&](vec2<T> at) { return hail::within(w, at, reach); });
      if (hit != places.end()) w.fuse = static_cast<std::uint16_t>(hit - places.begin());
    });
  }
  static void with_hailshot(auto& all, std::size_t /*count*/) {
    guards.collide(all, [](auto w, int member) { w.fuse = static_cast<std::uint16_t>(member); });
  }
};

}  // namespace

void add_group_contests() {
  add_formations();
  survey::add_job<guarding<float>, float, survey::spread::soa_and_slots>("formation's collide", 2,
                                                                         {50, 5000});
  survey::add_job<guarding<fixed>, fixed, survey::spread::soa_and_slots>("formation's collide", 2,
                                                                         {50, 5000});
}

}  // namespace bench

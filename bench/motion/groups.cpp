// Formations against separate entities.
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

}  // namespace

void add_group_contests() {
  add_formations();
}

}  // namespace bench

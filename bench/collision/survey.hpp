// The survey's entity, scenes and contests. Grid peers work in floats on a plain array, whatever the entry
// uses, as nothing is quicker by hand.
#pragma once

#include <algorithm>

#include "jobs.hpp"
#include "peers.hpp"
#include "walls.hpp"

namespace bench::survey {

template <class T>
struct in {
  template <template <class> class F>
  struct Unit {
    F<T> y{}, x{}, radius{};
    F<std::uint8_t> team{};
    F<T> vx{}, vy{};
    F<std::uint32_t> id{}, hits{};
    F<hail::lifetime> life{};
    F<hail::grace> grace{};
    F<hail::hit_timer> burn{};
  };
};
template <class T>
using unit = hail::value<in<T>::template Unit>;

/// A kind of pool, and what a game would use in its place.
template <class Pool, class ByHand, int Percent = 100>
struct kind {
  using pools = scene_of<Pool>;
  using by_hand = scene_of<ByHand>;
  using number = decltype(typename Pool::value_type{}.x);
  static constexpr double target = Percent / 100.0;
  std::string name;
  std::vector<std::size_t> sizes;

  [[nodiscard]] std::string title(const std::string& job) const {
    return "survey: " + job + ", " + name + (std::is_same_v<number, float> ? ", float" : ", fixed");
  }
};
template <class T, std::size_t N, class Layout = hail::soa>
using swapping = kind<hail::pool<in<T>::template Unit, N, Layout>, std::vector<unit<T>>,
                      Layout::column_count == 0 ? 80 : 100>;
template <class T, std::size_t N>
using ordered = kind<hail::ordered_pool<in<T>::template Unit, N>, listed<unit<T>>>;
template <class T, std::size_t N>
using slotted = kind<hail::slot_pool<in<T>::template Unit, N>, listed<unit<T>>>;

inline recipe arena(std::size_t shots, std::size_t targets) {
  const float side = std::max(std::round(44 * std::sqrt(static_cast<float>(targets))), 300.0F);
  return {shots, targets, side, side, spread::even, 7, 19, 0x1p-8F};
}

/// As many scenes as fit in 64 MB, and at least one.
template <class Pools>
std::vector<scene> scenes_for(const recipe& wanted) {
  std::vector<scene> all = wanted.scenes();
  all.resize(std::clamp<std::size_t>((64 << 20) / sizeof(Pools), 1, all.size()));
  return all;
}

/// `shots` is 0 for a job within one pool.
template <class Peer, class Kind>
void on_grid(const std::string& job, const Kind& pool, auto play, bool has_shots = true) {
  for (const std::size_t size : pool.sizes) {
    const recipe wanted = has_shots ? arena(size, size / 5) : arena(0, size);
    const auto scenes = [wanted] { return scenes_for<typename Kind::pools>(wanted); };
    contest(pool.title(job), wanted.name(), size)
        .peer("hand-written grid",
              [=] {
                const auto all = copies_of<scene_of<std::vector<unit<float>>>>(scenes());
                return with_best_cell([&](float cell) { return in_turn(all, Peer{wanted, cell}); });
              })
        .entry("hail::grid", Kind::target, [=] { return in_pools<typename Kind::pools>(scenes(), play); });
  }
}

/// Both jobs take the bodies and a player, who is elsewhere in each round.
template <class Kind>
void on_all(const std::string& job, const Kind& pool, auto by_hand, auto play) {
  using T = typename Kind::number;
  for (const std::size_t size : pool.sizes) {
    const auto with = [size]<class Scene>(std::type_identity<Scene> /*unused*/, auto does) -> setup {
      return [=] {
        const recipe wanted = arena(0, size);
        const auto side = static_cast<unsigned>(wanted.width);
        return in_pools<Scene>(std::vector{wanted.scenes()[0]}, [=, dice = std::uint64_t{1}](
                                                                    Scene& now) mutable {
          const auto place = [&] { return T(((dice = dice * 0x5851F42D4C957F2D + 1) >> 32) * side >> 32); };
          const unit<T> player{.y = place(), .x = place(), .radius = 9, .vx = 90, .vy = -55};
          std::uint64_t sum = 0;
          does(now.targets, player, sum);
          return sum;
        });
      };
    };
    contest(pool.title(job), std::to_string(size), size)
        .peer("hand-written loop", with(std::type_identity<typename Kind::by_hand>{}, by_hand))
        .entry("hailshot", Kind::target, with(std::type_identity<typename Kind::pools>{}, play));
  }
}

// ---- Shapes and rules ----

struct squares : circles {
  static bool overlap(const auto& a, const auto& b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)) < a.radius + b.radius;
  }
};

struct squares_meet {
  float operator()(const auto& shot, const auto& target) const {
    const float dx = target.x - shot.x, dy = target.y - shot.y, reach = shot.radius + target.radius;
    const float vx = shot.vx - target.vx, vy = shot.vy - target.vy;
    const float x0 = (dx - reach) / vx, x1 = (dx + reach) / vx, y0 = (dy - reach) / vy,
                y1 = (dy + reach) / vy;
    const float from = std::max({std::min(x0, x1), std::min(y0, y1), 0.0F});
    const bool grazes = (vx == 0 && std::abs(dx) == reach) || (vy == 0 && std::abs(dy) == reach);
    return from < std::min(std::max(x0, x1), std::max(y0, y1)) && !grazes ? from : 1;
  }
};

inline constexpr auto layer_of = [](const auto& b) { return 1U << (b.id % 2); };

/// Two layers, and a timer on each target that lets every hit through.
struct layered : circles {
  static void hit(std::uint64_t& sum, auto& shot, auto& target) {
    if ((layer_of(shot) & layer_of(target)) != 0 && target.burn.every(shot.id, 0))
      circles::hit(sum, shot, target);
  }
};

/// Each shot is a bolt as long as its velocity.
struct bolts : hand_grid<> {
  using hand_grid::hand_grid;
  std::uint64_t operator()(auto& now) {
    sort_by_centre(now.targets);
    std::uint64_t sum = 0;
    for (auto& shot : now.shots) {
      const float reach = shot.radius + largest_target, x1 = shot.x + shot.vx, y1 = shot.y + shot.vy;
      const int left = column_at(std::min(shot.x, x1) - reach),
                right = column_at(std::max(shot.x, x1) + reach);
      const int bottom = row_at(std::max(shot.y, y1) + reach);
      for (int row = row_at(std::min(shot.y, y1) - reach); row <= bottom; ++row) {
        for (const disc& target : run(left, right, row)) {
          if (laser_overlaps({shot.x, shot.y, x1, y1, shot.radius}, target))
            circles::hit(sum, shot, now.targets[target.index]);
        }
      }
    }
    return sum;
  }
};

inline constexpr auto bolt_of = [](auto b) {
  return hail::capsule{b.x, b.y, b.x + b.vx, b.y + b.vy, b.radius};
};

/// `grid.collide`, or with `Sweeps` `grid.sweep`, of shots and targets seen through projections.
template <bool Sweeps = false>
auto through(auto shot_shape, auto target_shape, auto... mask) {
  return [=](auto& now) {
    std::uint64_t sum = 0;
    const auto shots = hail::shaped(now.shots, shot_shape, mask...);
    const auto targets = hail::shaped(now.targets, target_shape, mask...);
    const auto hit = [&](auto shot, auto target, auto... at) {
      if (sizeof...(mask) == 0 || target.burn.every(shot.id, 0)) circles::hit(sum, shot, target);
      (benchmark::DoNotOptimize(at.time), ...);
    };
    if constexpr (Sweeps) {
      grid_for(now).sweep(shots, targets, hit);
    } else {
      grid_for(now).collide(shots, targets, hit);
    }
    return sum;
  };
}

inline constexpr auto as_circle = [](auto b) { return hail::shape_of(b); };

void collide(const auto& pool) { on_grid<by_reach<>>("collide", pool, collide_all); }
void sweep(const auto& pool) { on_grid<hand_sweep<>>("sweep", pool, sweep_all); }
void pairs(const auto& pool) { on_grid<hand_pairs>("pairs", pool, pair_all, false); }
void area(const auto& pool) { on_grid<hand_area>("area query", pool, splash); }
void ray(const auto& pool) { on_grid<hand_ray<>>("first on a ray", pool, first_on_ray); }
void nearest(const auto& pool) {
  on_grid<hand_nearest<1>>("nearest", pool, nearest_one);
  on_grid<hand_nearest<4>>("nearest four", pool, nearest_four);
}
void shapes(const auto& pool) {
  on_grid<by_reach<false, squares>>("collide boxes", pool, through(as_square, as_square));
  on_grid<bolts>("collide capsules", pool, through(bolt_of, as_circle));
  on_grid<by_reach<false, layered>>("collide in layers", pool, through(as_circle, as_circle, layer_of));
  on_grid<hand_sweep<squares_meet>>("sweep boxes", pool, through<true>(as_square, as_square));
}

// ---- With no grid ----

inline bool discs_overlap(const unit<float>& a, const unit<float>& b) { return circles_overlap(a, b); }
inline bool discs_overlap(const unit<hail::fixed>& a, const unit<hail::fixed>& b) {
  const std::int64_t dx = a.x.raw - b.x.raw, dy = a.y.raw - b.y.raw, reach = a.radius.raw + b.radius.raw;
  return dx * dx + dy * dy < reach * reach;
}

body in_floats(const auto& b) {
  return {static_cast<float>(b.x), static_cast<float>(b.y), static_cast<float>(b.radius),
          static_cast<float>(b.vx), static_cast<float>(b.vy)};
}

void one_against_many(const auto& pool) {
  on_all(
      "one against many", pool,
      [](auto& all, const auto& player, std::uint64_t& sum) {
        for_all(all, [&](auto& b) {
          if (discs_overlap(player, b)) score(sum, 0, b.id, b.hits);
        });
      },
      [](auto& all, const auto& player, std::uint64_t& sum) {
        hail::collide(player, all, [&](auto b) { score(sum, 0, b.id, b.hits); });
      });
}

void laser(const auto& pool) {
  on_all(
      "laser against many", pool,
      [](auto& all, const auto& player, std::uint64_t& sum) {
        const auto beam = bolt_of(in_floats(player));
        for_all(all, [&](auto& b) {
          if (laser_overlaps(beam, in_floats(b))) score(sum, 0, b.id, b.hits);
        });
      },
      [](auto& all, const auto& player, std::uint64_t& sum) {
        hail::collide(bolt_of(player), all, [&](auto b) { score(sum, 0, b.id, b.hits); });
      });
}

void sweep_one(const auto& pool) {
  on_all(
      "sweep one against many", pool,
      []<class Unit>(auto& all, const Unit& player, std::uint64_t& sum) {
        static std::vector<std::pair<float, Unit*>> met;
        met.clear();
        for_all(all, [&](auto& b) {
          if (const float time = circles_meet{}(in_floats(player), in_floats(b)); time < 1)
            met.emplace_back(time, &b);
        });
        std::sort(met.begin(), met.end());
        for (const auto& [time, b] : met) {
          score(sum, 0, b->id, b->hits);
          const body one = in_floats(player), other = in_floats(*b);
          const hail::vec2 at{one.x + one.vx * time, one.y + one.vy * time};
          const hail::vec2 out = at - hail::vec2{other.x + other.vx * time, other.y + other.vy * time};
          const hail::vec2 normal = out * (1 / std::sqrt(length_squared(out)));
          use(b->id, at - normal * one.radius, normal);
        }
      },
      [](auto& all, const auto& player, std::uint64_t& sum) {
        hail::sweep(player, all, [&](auto b, auto at) {
          score(sum, 0, b.id, b.hits);
          use(b.id, at.point, at.normal);
        });
      });
}

template <class Kind>
void bounce(const Kind& pool) {
  using in_floats = std::conditional_t<decltype(Kind::pools::targets)::keeps_order, listed<unit<float>>,
                                       std::vector<unit<float>>>;
  for (const std::size_t size : pool.sizes) {
    add_bouncing<24, scene_of<in_floats>, typename Kind::pools>(pool.title("bounce among tiles"), size, 5,
                                                                Kind::target, swept_by_hand, "swept by hand");
  }
}

/// Nothing dies, so that each round is alike.
template <class Kind>
void cull(const Kind& pool) {
  using T = typename Kind::number;
  const hail::box<T> field{0, 0, 32000, 32000};
  on_all(
      "lifetime and culling", pool,
      [field](auto& all, const auto& /*player*/, std::uint64_t& sum) {
        for_all(all, [&](auto& b) {
          const bool seen = b.x + 16 >= field.left && b.x - 16 <= field.right && b.y + 16 >= field.top &&
                            b.y - 16 <= field.bottom;
          if (seen) b.grace.ticks_left = 0;
          const bool lost = !seen && (b.grace.ticks_left == 0 || --b.grace.ticks_left == 0);
          if (--b.life.ticks_left == 0 || lost) benchmark::DoNotOptimize(++sum);
        });
      },
      [field](auto& all, const auto& /*player*/, std::uint64_t& sum) {
        sum = all.size();
        all.step([field](auto b) -> bool {
          return b.life.tick() & int{b.grace.keep(in_view(field, b.x, b.y, 16))};
        });
        sum -= all.size();
      });
}

}  // namespace bench::survey

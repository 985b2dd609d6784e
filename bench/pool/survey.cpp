// Every pool and layout on another entity, in float and fixed point, at awkward sizes and in awkward frames.
#include <hailshot/math/fixed.hpp>
#include <memory>
#include <random>
#include <string>

#include "pool/sparks.hpp"
#include "support/contest.hpp"

namespace bench {
namespace {

constexpr auto fall = [](auto&& s) {
  using T = std::remove_cvref_t<decltype(s.x)>;
  s.vy += T(0.125F);
  s.x += s.vx;
  s.y += s.vy;
  return --s.life > 0;
};

// One capacity serves every size, so the small sizes are nearly empty big pools.
constexpr std::size_t capacity = 500'000;

enum class job { frame, all_die, burst, each, range_for, kill, snapshot, sort_by_y, sort_by_colour };

template <job Job, class T, class Container>
class trial {
 public:
  explicit trial(std::size_t count) : count_(count) {
    constexpr bool brief = Job == job::all_die || Job == job::burst;
    std::mt19937 random(3);
    for (auto& spark : supply_) {
      spark = {.y = T(static_cast<int>(random() % 1000)),
               .vx = T(static_cast<int>(random() % 5)),
               .life = static_cast<std::int16_t>(brief ? 1 : 1 + random() % 120),
               .colour = static_cast<std::uint8_t>(random())};
    }
    for (int i = 0; i < (brief ? 2 : 120); ++i) frame();
  }

  std::uint64_t operator()() {
    std::uint64_t sum = 0;
    const auto read = [&](auto&& spark) { sum += std::uint64_t{spark.colour} * (spark.x < T(40)); };
    if constexpr (Job == job::burst) {
      all_->step(fall);
      while (all_->size() < count_)
        all_->spawn_many(std::span(supply_).first(std::min(supply_.size(), count_ - all_->size())));
      sum = all_->size();
    } else if constexpr (Job == job::range_for && is_pool) {
      for (auto spark : *all_) read(spark);
    } else if constexpr (Job == job::each || Job == job::range_for) {
      all_->each(read);
    } else if constexpr (Job == job::kill && is_pool) {
      all_->each([&pool = *all_](auto spark) {
        if (!fall(spark)) pool.kill(spark);
      });
      sum = refill();
    } else if constexpr (Job == job::snapshot) {
      saved_->assign(*all_);
      sum = saved_->size();
    } else {
      sum = frame();
      if constexpr (Job == job::sort_by_y) all_->sort_by([](auto&& spark) { return spark.y; });
      if constexpr (Job == job::sort_by_colour) all_->sort_by([](auto&& spark) { return spark.colour; });
    }
    return sum;
  }

 private:
  static constexpr bool is_pool = std::is_default_constructible_v<Container>;

  static std::unique_ptr<Container> make() {
    if constexpr (is_pool) {
      return std::make_unique<Container>();
    } else {
      return std::make_unique<Container>(capacity);
    }
  }

  std::uint64_t frame() {
    all_->step(fall);
    return refill();
  }

  std::uint64_t refill() {
    Container& all = *all_;
    const std::span supply(supply_);
    const std::size_t missing = count_ - all.size();
    std::size_t cursor = cursor_;
    for (std::size_t i = 0; i < missing; ++i) {
      if (++cursor == supply.size()) cursor = 0;
      all.spawn(supply[cursor]);
    }
    cursor_ = cursor;
    return missing;
  }

  std::size_t count_, cursor_ = 0;
  std::unique_ptr<Container> all_ = make(), saved_ = Job == job::snapshot ? make() : nullptr;
  std::vector<typename sparks<T>::value> supply_{10'007};
};

template <job Job, class T, template <HAILSHOT_ENTITY, std::size_t, class, class...> class Pool, class Layout>
setup pooled(std::size_t count) {
  return with<trial<Job, T, Pool<sparks<T>::template Spark, capacity, Layout>>>(count);
}

/// A frame is timed on every layout, and the other jobs on each pool's own and on one of the other kind.
template <job Job, class T = float>
void add_survey(const std::string& name) {
  using hybrid = hail::hybrid<5>;
  for (const std::size_t count : {50U, 5000U, 500'000U}) {
    contest any_order(name, std::to_string(count), count),
        in_order(name + ", in order", std::to_string(count), count);
    any_order.peer("structs, swap-remove", with<trial<Job, T, hand_swapped<T>>>(count))
        .entry("pool, soa", 1, pooled<Job, T, hail::pool, hail::soa>(count))
        .entry("pool, aos", 0.8, pooled<Job, T, hail::pool, hail::aos>(count));
    in_order.peer("free and active lists", with<trial<Job, T, hand_listed<T>>>(count))
        .entry("ordered_pool, soa", 1, pooled<Job, T, hail::ordered_pool, hail::soa>(count))
        .entry("slot_pool, aos", 0.8, pooled<Job, T, hail::slot_pool, hail::aos>(count));
    if constexpr (Job == job::frame) {
      any_order.entry("pool, hybrid<5>", 1, pooled<Job, T, hail::pool, hybrid>(count));
      in_order.entry("ordered_pool, hybrid<5>", 1, pooled<Job, T, hail::ordered_pool, hybrid>(count))
          .entry("ordered_pool, aos", 0.8, pooled<Job, T, hail::ordered_pool, hail::aos>(count))
          .entry("slot_pool, hybrid<5>", 1, pooled<Job, T, hail::slot_pool, hybrid>(count))
          .entry("slot_pool, soa", 1, pooled<Job, T, hail::slot_pool, hail::soa>(count));
    }
  }
}

}  // namespace

void add_contests() {
  add_survey<job::frame>("sparks");
  add_survey<job::frame, hail::fixed>("fixed-point sparks");
  add_survey<job::all_die>("all die and respawn singly");
  add_survey<job::burst>("all die and respawn at once");
  add_survey<job::each>("read with each");
  add_survey<job::range_for>("read with range-for");
  add_survey<job::kill>("kill inside each");
  add_survey<job::snapshot>("snapshot");
  add_survey<job::sort_by_y>("frame and sort by y");
  add_survey<job::sort_by_colour>("frame and sort by colour");
}

}  // namespace bench

// One job on each sort of pool, from a few entities in a nearly empty pool to a full one.
#pragma once

#include <string>
#include <vector>

#include "support/contest.hpp"
#include "support/stores.hpp"

namespace bench {

inline constexpr std::size_t survey_capacity = 500'000;

/// `Job<Store>{count}` is a contestant. It works by hand unless `Store` is a pool.
template <template <class> class Job, HAILSHOT_ENTITY Entity>
void survey_pools(const std::string& job) {
  using value = hail::value<Entity>;
  constexpr std::size_t most = survey_capacity;
  for (const std::size_t count : {std::size_t{50}, std::size_t{5000}, most}) {
    contest("Survey: " + job, std::to_string(count), count)
        .peer("Array of structs", with<Job<std::vector<value>>>(count))
        .entry("pool, soa", 1, with<Job<hail::pool<Entity, most>>>(count))
        .entry("pool, aos", 0.8, with<Job<hail::pool<Entity, most, hail::aos>>>(count))
        .entry("ordered_pool, hybrid", 1,
               with<Job<hail::ordered_pool<Entity, most, hail::hybrid<2>>>>(count));
    contest("Survey: " + job + ", in slots", std::to_string(count), count)
        .peer("Active list", with<Job<active_list<value>>>(count))
        .entry("slot_pool", 1, with<Job<hail::slot_pool<Entity, most>>>(count));
  }
}

}  // namespace bench

// Holds the hits that a game's job system finds until the calling thread delivers them in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "hailshot/collision/detail/snapshot.hpp"
#include "hailshot/storage/detail/uninitialised_array.hpp"

namespace hail {

/// Holds the hits of a parallel `collide`, at eight bytes each. Each job has an even part of
/// it, and shots whose hits do not fit are searched on the calling thread, so the size affects only the
/// speed.
template <std::size_t N>
class hit_buffer {
  static_assert(N > 0 && N <= 0x7FFFFFFF, "hailshot: a hit_buffer's capacity must be from 1 to 2^31 - 1");

 public:
  constexpr hit_buffer() {}

  /// Hashes and snapshots of a struct that holds a buffer pass over it.
  void assign(const hit_buffer& /*other*/) {}
  friend constexpr void hail_fields(std::type_identity<hit_buffer> /*scratch*/, auto /*field*/) {}

 private:
  template <class Shaped>
  friend class built_grid;

  /// Jobs have at least this many shots, so that each is worth starting.
  static constexpr std::uint32_t most_jobs = 64, least_shots = 8 * detail::block_shots;

  /// Does what `search(0, shots, visit)` would. That calls `visit(shot, target)` for the hits of a range of
  /// shots, and a shot is done if it gives false.
  template <class ParallelFor, class Search, class Visit>
  void search_in_jobs(ParallelFor& parallel_for, std::uint32_t shots, const Search& search,
                      const Visit& visit) {
    if (in_use_) return search(0, shots, visit);
    const struct loan {
      bool& in_use;
      ~loan() { in_use = false; }
    } held{in_use_ = true};
    const std::uint32_t each = (shots / (most_jobs * least_shots) + 1) * least_shots,
                        jobs = (shots + each - 1) / each;
    const std::size_t room = N / hail::greater(jobs, 1);
    const auto end_of = [&](std::size_t job) {
      return hail::lesser(static_cast<std::uint32_t>(job + 1) * each, shots);
    };

    parallel_for(std::size_t{jobs}, [&](std::size_t job) {
      progress done{static_cast<std::uint32_t>(job) * each, 0};
      std::size_t size = 0;
      const auto keep = [&](std::uint32_t shot, std::uint32_t target) {
        if (size < room) hits_.items[job * room + size] = {shot, target};
        return ++size <= room;
      };
      while (done.next_shot < end_of(job)) {
        const std::uint32_t block_end = hail::lesser(done.next_shot + detail::block_shots, end_of(job));
        search(done.next_shot, block_end, keep);
        if (size > room) break;
        done = {block_end, size};
      }
      jobs_.items[job] = done;
    });
    for (std::uint32_t job = 0, stopped = shots; job < jobs; ++job) {
      for (const auto [shot, target] : std::span(hits_.items + job * room, jobs_.items[job].hits)) {
        if (shot != stopped && !visit(shot, target)) stopped = shot;
      }
      search(jobs_.items[job].next_shot, end_of(job), visit);
    }
  }

  struct hit {
    std::uint32_t shot, target;
  };
  /// A job searches whole blocks of shots, as far as their hits fit.
  struct progress {
    std::uint32_t next_shot;
    std::size_t hits;
  };

  bool in_use_ = false;
  detail::uninitialised_array<progress, most_jobs> jobs_;
  detail::uninitialised_array<hit, N> hits_;
};

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"

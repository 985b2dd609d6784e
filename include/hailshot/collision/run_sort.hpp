// Sorts short lists by counting, with no branch on any key.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/collision/columns.hpp"

namespace hail::detail {

/// How far a list is from being in order.
enum class disorder : std::uint8_t { none, shuffled, repeats };

/// Of sorted keys that agree above bit `Shift`, keeps the first. Gives how many remain.
template <int Shift, class Key>
HAILSHOT_ABSORBED std::uint32_t drop_repeats(Key* keys, std::uint32_t count) {
  std::uint32_t kept = 0;
  Key previous = -1;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Key next = keys[i];
    keys[kept] = next;
    kept += (next >> Shift) != previous;
    previous = next >> Shift;
  }
  return kept;
}

/// `Key` is a signed integer, and no key is negative.
template <class Key, std::uint32_t Room>
class run_sorter {
 public:
  /// Where to write the keys.
  HAILSHOT_ABSORBED Key* keys() { return padded_keys_ + lane_group; }

  /// Writes the first `count` keys to `out` in order, with padding after them, and gives how many there are
  /// without repeats: keys that agree above bit `SameShift`. Unless `RunShift` is 0, they are in order
  /// already above that bit, and the time goes by the longest run of keys that agree there.
  template <int RunShift, int SameShift>
  HAILSHOT_ABSORBED std::uint32_t sort(std::uint32_t count, disorder state, Key* out) {
    Key* const key = keys();
    if (count < 2 || state == disorder::none) {
      for (std::uint32_t i = 0; i < count; ++i) out[i] = key[i];
      return count;
    }
    for (std::size_t i = 0; i < lane_group; ++i) key[count + i] = above_all;
    Key places[Room + lane_group];
    if constexpr (RunShift == 0) {
      place_among_all(count, places);
    } else {
      place_within_runs<RunShift>(count, places);
    }
    constexpr std::size_t at_once = HAILSHOT_HAS_VECTORS ? 8 : 1;
    for (std::size_t first = 0, end = padded(count); first < end; first += at_once) {
      HAILSHOT_UNROLL_8
      for (std::size_t i = 0; i < at_once; ++i) out[places[first + i]] = key[first + i];
      HAILSHOT_STAY_SCALAR();
    }
    return state == disorder::repeats ? drop_repeats<SameShift>(out, count) : count;
  }

 private:
  static constexpr auto above_all = static_cast<Key>(~std::make_unsigned_t<Key>{0} >> 2 << 1);

  HAILSHOT_ABSORBED void place_among_all(std::uint32_t count, Key* places) {
    const Key* const key = keys();
    for (std::size_t first = 0; first < count; first += lane_group) {
      Key before[lane_group]{};
      for (std::size_t other = 0; other < count; ++other) {
        const Key ahead = static_cast<Key>(other) - static_cast<Key>(first);
        for (Key i = 0; i < Key{lane_group}; ++i) before[i] += key[other] < (key + first)[i] + (ahead < i);
      }
      for (std::size_t i = 0; i < lane_group; ++i) places[first + i] = before[i];
    }
  }

  /// A key moves up one place for each later one that is smaller, and down one for each earlier one that is
  /// larger.
  template <int RunShift>
  HAILSHOT_ABSORBED void place_within_runs(std::uint32_t count, Key* places) {
    const Key* const key = keys();
    for (std::size_t i = 0; i < lane_group; ++i) padded_keys_[i] = 0;
    HAILSHOT_SHORT_VECTOR_LOOP
    for (Key i = 0; i < static_cast<Key>(padded(count)); ++i) places[i] = i;
    for (std::uint32_t apart = 1; apart < count; ++apart) {
      Key in_one_run = 0;
      const Key* const later = key + apart;
      const std::size_t with_later = padded(count - apart);
      HAILSHOT_SHORT_VECTOR_LOOP
      for (std::size_t i = 0; i < with_later; ++i) {
        places[i] += later[i] < key[i];
        in_one_run |= all(((later[i] ^ key[i]) >> RunShift) == 0, later[i] != above_all);
      }
      if (in_one_run == 0) break;
      const std::size_t skipped = apart - apart % lane_group;
      const Key* const earlier = key + skipped - apart;
      const std::size_t with_earlier = padded(count - static_cast<std::uint32_t>(skipped));
      HAILSHOT_SHORT_VECTOR_LOOP
      for (std::size_t i = 0; i < with_earlier; ++i) places[skipped + i] -= earlier[i] > key[skipped + i];
    }
  }

  Key padded_keys_[Room + 2 * lane_group];
};

}  // namespace hail::detail

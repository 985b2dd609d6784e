// Sorts a short list whose keys are out of order only within runs, with no branch on any key.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/collision/columns.hpp"

namespace hail::detail {

/// `Key` is a signed integer, and no key is negative. Keys are in one run if they agree above bit `RunShift`.
template <class Key, std::uint32_t Room, int RunShift>
class run_sorter {
 public:
  /// Where to write the keys.
  HAILSHOT_ABSORBED Key* keys() { return padded_keys_ + lane_group; }

  /// Writes the first `count` keys to `out` in order. Of those that agree above bit `SameShift` it keeps one.
  /// Gives how many it kept.
  template <int SameShift>
  HAILSHOT_ABSORBED std::uint32_t sort(std::uint32_t count, Key* out) {
    constexpr auto above_all = static_cast<Key>(~std::make_unsigned_t<Key>{0} >> 1);
    Key* const key = keys();
    for (std::size_t i = 0; i < lane_group; ++i) {
      padded_keys_[i] = 0;
      key[count + i] = above_all;
    }
    // A key moves up one place for each later one that is smaller, and down one for each earlier one that is
    // larger.
    Key moves[Room + lane_group];
    const std::size_t end = padded(count);
    for (std::size_t i = 0; i < end; ++i) moves[i] = 0;
    for (std::uint32_t apart = 1; apart < count; ++apart) {
      Key in_one_run = 0;
      const Key* const later = key + apart;
      const std::size_t with_later = padded(count - apart);
      for (std::size_t i = 0; i < with_later; ++i) {
        moves[i] += later[i] < key[i];
        in_one_run |= all(((later[i] ^ key[i]) >> RunShift) == 0, later[i] != above_all);
      }
      if (in_one_run == 0) break;
      const std::size_t skipped = apart / lane_group * lane_group;
      const Key* const earlier = key + skipped - apart;
      const std::size_t with_earlier = padded(count - static_cast<std::uint32_t>(skipped));
      for (std::size_t i = 0; i < with_earlier; ++i) moves[skipped + i] -= earlier[i] > key[skipped + i];
    }
    for (std::uint32_t i = 0; i < count; ++i) out[static_cast<Key>(i) + moves[i]] = key[i];

    std::uint32_t kept = 0;
    Key previous = -1;
    for (std::uint32_t i = 0; i < count; ++i) {
      const Key next = out[i];
      out[kept] = next;
      kept += (next >> SameShift) != previous;
      previous = next >> SameShift;
    }
    return kept;
  }

 private:
  Key padded_keys_[Room + 2 * lane_group];
};

}  // namespace hail::detail

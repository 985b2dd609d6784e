// A stable sort in linear time with no scratch memory: a radix sort of a linked list, whose links borrow the
// half of the pool's two-way index that can be rebuilt from the other.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "hailshot/pool/detail/core.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// An unsigned number that orders as `key` does. NaNs come last, and -0 equals 0.
template <class Key>
HAILSHOT_INLINE auto sort_bits(Key key) {
  using bits = std::conditional_t<(sizeof(Key) > 4), std::uint64_t, std::uint32_t>;
  constexpr bits sign = bits{1} << (8 * sizeof(bits) - 1);
  if constexpr (std::is_enum_v<Key>) {
    return sort_bits(static_cast<std::underlying_type_t<Key>>(key));
  } else if constexpr (std::is_same_v<Key, float> || std::is_same_v<Key, double>) {
    const bits raw = std::bit_cast<bits>(key);
    return key != key ? ~bits{0} : (raw & sign) != 0 ? bits{0} - raw : raw | sign;
  } else if constexpr (std::is_integral_v<Key>) {
    return std::is_signed_v<Key> ? static_cast<bits>(key) ^ sign : static_cast<bits>(key);
  } else if constexpr (requires { key.raw; }) {
    return sort_bits(key.raw);
  } else {
    static_assert(sizeof(Key) == 0,
                  "hailshot: a sort key must be an integer, an enum, a float or a hail::fixed");
    return bits{};
  }
}

/// Sorts the `count` nodes linked by `next(node)` from `head`, on the bits of `key_of(node)` that are set in
/// `varying`. Gives the new head.
template <class Index, class Bits, class Next, class KeyOf>
Index sort_list(Index head, std::uint32_t count, Bits varying, Next next, KeyOf key_of) {
  using link = std::remove_reference_t<decltype(next(head))>;
  const int digit_bits = count < 128 ? 5 : 8;
  const Bits digit_mask = (Bits{1} << digit_bits) - 1;
  for (int shift = 0; varying != 0; varying >>= digit_bits, shift += digit_bits) {
    for (; (varying & 1U) == 0; varying >>= 1) ++shift;
    const auto buckets =
        static_cast<std::size_t>(varying < digit_mask ? std::bit_ceil(varying + 1) : digit_mask + 1);
    link first[256];
    link* last[256];
    for (std::size_t b = 0; b < buckets; ++b) last[b] = &first[b];
    Index node = head;
    for (std::uint32_t i = 0; i < count; ++i) {
      link*& end = last[static_cast<std::size_t>(key_of(node) >> shift) & (buckets - 1)];
      *end = node;
      end = &next(node);
      node = static_cast<Index>(*end);
    }
    link joined = head;
    for (std::size_t b = buckets; b-- > 0;) {
      *last[b] = joined;
      joined = first[b];
    }
    head = static_cast<Index>(joined);
  }
  return head;
}

/// Sends the row at each position to `destination[position]`, following each cycle once.
template <class Rows, class Index>
void permute(Rows& rows, Index* destination, std::uint32_t count) {
  for (std::uint32_t start = 0; start < count; ++start) {
    if (destination[start] == start) continue;
    auto carried = value_of(rows[start]);
    for (std::uint32_t at = start; destination[at] != at;) {
      const Index to = destination[at];
      const auto displaced = value_of(rows[to]);
      rows.store(to, carried);
      carried = displaced;
      destination[at] = static_cast<Index>(at);
      at = to;
    }
  }
}

/// Up to this many rows are sorted in 12 KB of stack, except on processors too small to have vectors.
inline constexpr std::uint32_t few_rows = 512;

/// An insertion sort, which is quickest for what was in order a frame ago. It gives up, with false, after 16
/// moves an item.
inline bool sort_nearly_sorted(std::uint64_t* items, std::uint32_t count) {
  std::size_t moves = 0;
  for (std::size_t i = 1; i < count; ++i) {
    const std::uint64_t item = items[i];
    std::size_t at = i;
    for (; at != 0 && items[at - 1] > item; --at) items[at] = items[at - 1];
    items[at] = item;
    moves += i - at;
    if (moves > std::size_t{16} * count) return false;
  }
  return true;
}

/// Gives each element of an array the value of the one that the low half of its `order` names.
template <class T>
void gather_array(T* array, const std::uint64_t* order, std::uint32_t count) {
  constexpr std::size_t piece = (sizeof(T) | 16) & (0 - (sizeof(T) | 16));
  unsigned char gathered[few_rows][piece];
  for (std::size_t offset = 0; offset < sizeof(T); offset += piece) {
    const auto at = [&](std::size_t i) { return reinterpret_cast<unsigned char*>(array + i) + offset; };
    for (std::size_t i = 0; i < count; ++i)
      std::memcpy(gathered[i], at(static_cast<std::uint32_t>(order[i])), piece);
    if constexpr (piece == sizeof(T)) {
      std::memcpy(at(0), gathered, count * piece);
    } else {
      for (std::size_t i = 0; i < count; ++i) std::memcpy(at(i), gathered[i], piece);
    }
  }
}

/// False, with nothing changed, if the rows are far out of order.
template <class Core, class KeyOf>
bool sort_few_rows(Core& core, KeyOf key_of) {
  const std::uint32_t count = core.extent;
  std::uint64_t order[few_rows];
  std::uint32_t position = 0;
  do {
    order[position] = std::uint64_t{key_of(core.row_at(position))} << 32 | position;
  } while (++position < count);
  if (!sort_nearly_sorted(order, count)) return false;
  const auto gather = [&](auto*... arrays) { (gather_array(arrays, order, count), ...); };
  gather(core.slot_at.items);
  if constexpr (Core::rows_move) core.rows.with_arrays(gather);
  core.renumber(count);
  return true;
}

/// The pool must have no gaps. Nothing has changed if `key` throws on its first call for any row.
template <class Core, class Key>
void sort_rows(Core& core, Key& key) {
  using index = typename Core::index;
  const std::uint32_t count = core.extent;
  const auto key_of = [&](std::size_t at) {
    auto viewed = static_cast<const Core&>(core).rows[at];
    return sort_bits(key(viewed));
  };
  if (count == 0) return;
  auto previous = key_of(core.row_at(0));
  decltype(previous) varying = 0;
  bool sorted = true;
  for (std::uint32_t position = 1; position < count; ++position) {
    const auto bits = key_of(core.row_at(position));
    varying |= bits ^ previous;
    sorted &= previous <= bits;
    previous = bits;
  }
  if (sorted) return;

  core.moves = plus(core.moves, 1);
  if constexpr (has_simd && sizeof previous == 4) {
    if (count <= few_rows && sort_few_rows(core, key_of)) return;
  }
  const auto key_again = [&](index at) noexcept { return key_of(at); };
  index* const list = core.slot_at.items;
  if constexpr (Core::rows_move) {
    if constexpr (Core::keeps_order) core.renumber(count);
    for (std::uint32_t position = 0; position < count; ++position)
      list[position] = static_cast<index>(position + 1);
    index node =
        sort_list(index{0}, count, varying, [list](index at) -> index& { return list[at]; }, key_again);
    for (std::uint32_t rank = 0; rank < count; ++rank)
      node = std::exchange(list[node], static_cast<index>(rank));
    const auto each_slot = [&](auto f) {
      for (std::uint32_t slot = 0, end = core.slots.touched(); slot < end; ++slot) {
        if (core.in_use(slot)) f(slot, core.slots.place(slot));
      }
    };
    each_slot([&](std::uint32_t /*slot*/, std::uint32_t& place) { place = list[place]; });
    permute(core.rows, list, count);
    each_slot([&](std::uint32_t slot, std::uint32_t place) { list[place] = static_cast<index>(slot); });
  } else {
    const auto next = [&](index slot) -> std::uint32_t& { return core.slots.place(slot); };
    for (std::uint32_t position = 1; position < count; ++position) next(list[position - 1]) = list[position];
    index slot = sort_list(list[0], count, varying, next, key_again);
    for (std::uint32_t rank = 0; rank < count; ++rank) {
      list[rank] = slot;
      slot = static_cast<index>(std::exchange(next(slot), rank));
    }
    core.remap.restart(count);
  }
}

}  // namespace hail::detail

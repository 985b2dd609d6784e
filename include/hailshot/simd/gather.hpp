// Table look-ups by a wide index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

#include "hailshot/simd/detail/arithmetic.hpp"
#include "hailshot/simd/detail/memory.hpp"
#include "hailshot/simd/select.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {
namespace detail {

/// Looks up one number of a table that is short enough to be held in a register.
template <class Isa, class Entry, class Number>
HAILSHOT_WIDE_INLINE typename Isa::ints look_up(std::span<const Entry> table, const Number& first,
                                                const typename Isa::ints& index) {
  if constexpr (sizeof(Entry) == 4 && sizeof(Number) == 4) {
    return Isa::permute(Isa::load_first(&first, static_cast<int>(table.size())), index);
  } else {
    const auto entry = [&](std::size_t i) HAILSHOT_WIDE_LAMBDA {
      return i < table.size() ? detail::read_word<sizeof(Number)>(reinterpret_cast<const char*>(&first) +
                                                                  i * sizeof(Entry))
                              : 0;
    };
    return Isa::permute(detail::build_words<Isa>(entry, std::make_index_sequence<Isa::lanes>{}), index);
  }
}

/// Gives `part(table[index])`, where `part` gives a reference to the entry or to a member of it.
template <class Entry, class Index, class Part, class Isa = isa_of<Index>>
HAILSHOT_WIDE_INLINE constexpr auto gather_part(std::span<const Entry> table, const Index& index,
                                                const Part& part) {
  using T = std::remove_cvref_t<decltype(part(table[0]))>;
  static_assert(std::is_integral_v<underlying<element<Index>>>,
                "hailshot: gather's index must be an integer or an enum");
  static_assert(
      Isa::lanes == 1 || lane_type<T> || has_wide_struct<T>,
      "hailshot: this type has no wide form; gather one member, as in gather(table, index, &Kind::drag)");
  if (table.empty()) return wide_of<T, Isa>{};
  if constexpr (Isa::lanes == 1) {
    return part(table[detail::minimum(static_cast<std::size_t>(index), table.size() - 1)]);
  } else {
    // A negative index must count as too big, but signed comparisons are the quicker ones.
    using Wider =
        std::conditional_t<sizeof(element<Index>) < 4 && std::is_unsigned_v<underlying<element<Index>>>, int,
                           unsigned>;
    const auto at = detail::minimum(hail::convert<Wider>(index), static_cast<Wider>(table.size() - 1));
    wide_of<T, Isa> result;
    if (Isa::lanes == 4 || table.size() > Isa::lanes) {
      std::uint32_t indices[Isa::lanes];
      Isa::store32(indices, at.lanes);
      result = detail::load_member<Isa>(table.data(), part(table[0]), &indices[0]);
    } else if constexpr (Isa::lanes > 4) {
      detail::zip_numbers<T>(
          [&]<class Number>(wide<Number, Isa>& to, const Number& first) HAILSHOT_WIDE_LAMBDA {
            to.lanes = detail::from_words<Number, Isa>(detail::look_up<Isa>(table, first, at.lanes));
          },
          result, part(table[0]));
    }
    detail::zip_numbers<T>([&](auto& number) HAILSHOT_WIDE_LAMBDA { number.idle = at.idle; }, result);
    return result;
  }
}

template <class Table>
HAILSHOT_WIDE_INLINE constexpr auto entries_of(const Table& table) {
  return std::span<const std::remove_cvref_t<decltype(table[0])>>(table);
}

}  // namespace detail

/// `table[index]` for each row, from any array, vector or span. An index outside the table gives its last
/// entry, and an empty table gives zero.
template <class Table, class Index>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto gather(const Table& table, const Index& index) {
  return detail::gather_part(detail::entries_of(table), index,
                             [](const auto& entry) HAILSHOT_WIDE_LAMBDA -> auto& { return entry; });
}

/// `table[index].*member`, for a table of structs.
template <class Table, class Index, class Entry, class T>
[[nodiscard]] HAILSHOT_WIDE_INLINE constexpr auto gather(const Table& table, const Index& index,
                                                         T Entry::* member) {
  return detail::gather_part(detail::entries_of(table), index,
                             [member](const Entry& entry)
                                 HAILSHOT_WIDE_LAMBDA -> const T& { return entry.*member; });
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"

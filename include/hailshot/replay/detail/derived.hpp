// Finds the bases and members of an aggregate that has a base class, which structured bindings cannot reach.
// The types come from friend injection. The offsets follow from them, and are checked against the struct's
// end.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "hailshot/replay/detail/aggregate.hpp"
#include "hailshot/storage/fields.hpp"

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wnon-template-friend"
#endif
#endif

namespace hail::detail::meta {

template <class... Bases>
struct extended : Bases... {
  char next;
};

/// Where a class derived from these would put its first byte. That may be inside their padding, so `sizeof`
/// cannot tell whether a class adds data to its base.
template <class... Bases>
constexpr std::size_t data_end() {
  using probe = extended<Bases...>;
  return offsetof(probe, next);
}

/// T is Base, or derives from it and adds no data.
template <class T, class Base>
concept same_data = std::is_same_v<T, Base> || (std::is_base_of_v<Base, T> && !std::is_final_v<T> &&
                                                meta::data_end<T>() == meta::data_end<Base>());

// ---- The type of each element: converting `type_recorder` to it defines `recorded_type`. ----

template <class T, std::size_t I>
struct element_key {
  friend auto recorded_type(element_key);
};

template <class Key, class U, bool AlreadyRecorded>
struct type_record {};
template <class Key, class U>
struct type_record<Key, U, false> {
  friend auto recorded_type(Key /*key*/) { return std::type_identity<U>{}; }
};

template <class Key>
struct type_recorder {
  template <class U, class K = Key, class = decltype(recorded_type(K{}))>
  static std::true_type recorded(int);
  template <class U>
  static std::false_type recorded(...);

  template <class U, class = std::enable_if_t<!std::is_array_v<U>>,
            std::size_t = sizeof(type_record<Key, U, decltype(recorded<U>(0))::value>)>
  operator U() const&;
};

/// Confirms a recorded type. A constructor template, such as std::optional's, can record its argument's
/// instead.
template <class U>
struct only_type {
  operator U() &&;
  template <class Other>
  operator Other() && = delete;
};

template <class T, std::size_t I>
using element_type = typename decltype(recorded_type(element_key<T, I>{}))::type;

/// The first condition records the types, and the second confirms them.
template <class T, std::size_t... I>
  requires(around<T, 0>::template fit<type_recorder<element_key<T, I>>...>) &&
          (around<T, 0>::template fit<only_type<element_type<T, I>>...>)
constexpr auto element_types(std::index_sequence<I...> /*elements*/) {
  return type_list<element_type<T, I>...>{};
}
template <class T>
constexpr type_list<> element_types(...) {
  return {};
}

// ---- Their places ----

constexpr std::size_t round_up(std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; }

template <class T, class Bases, class Members>
struct derived_layout;

template <class T, class... Bases, class... Members>
struct derived_layout<T, type_list<Bases...>, type_list<Members...>> {
  using bases = type_list<Bases...>;
  using own_members = type_list<Members...>;
  static constexpr std::size_t base_count = sizeof...(Bases), member_count = sizeof...(Members);
  static constexpr bool bases_are_empty = (std::is_empty_v<Bases> && ...);

  /// The offset of member `index`. One past the last gives the end of the data.
  static constexpr std::size_t offset(std::size_t index) {
    constexpr std::size_t sizes[] = {sizeof(Members)..., 0}, alignments[] = {alignof(Members)..., 1};
    std::size_t at = meta::data_end<Bases...>();
    for (std::size_t i = 0; i < index; ++i) at = meta::round_up(at, alignments[i]) + sizes[i];
    return meta::round_up(at, alignments[index]);
  }

  /// False if the types are unknown, or if bit-fields or `alignas` have moved the members.
  static constexpr bool is_known() {
    constexpr std::size_t end = offset(member_count);
    if constexpr (base_count == 0 || meta::round_up(end, alignof(T)) != sizeof(T)) {
      return false;
    } else if constexpr (std::is_final_v<T>) {
      return true;
    } else {
      return meta::data_end<T>() == end || meta::data_end<T>() == sizeof(T);  // MSVC reuses no padding.
    }
  }
};

template <class T, class Bases>
constexpr derived_layout<T, Bases, type_list<>> split_bases(Bases /*bases*/, type_list<> /*elements*/) {
  return {};
}

/// Moves the leading bases from the second list to the first. A member may have the type of a base.
template <class T, class... Bases, class First, class... Rest>
constexpr auto split_bases(type_list<Bases...> /*bases*/, type_list<First, Rest...> /*elements*/) {
  if constexpr (!std::is_base_of_v<First, T> || (std::is_base_of_v<First, Bases> || ...)) {
    return derived_layout<T, type_list<Bases...>, type_list<First, Rest...>>{};
  } else {
    return meta::split_bases<T>(type_list<Bases..., First>{}, type_list<Rest...>{});
  }
}

template <class T>
using layout_of = decltype(meta::split_bases<T>(
    type_list<>{}, meta::element_types<T>(std::make_index_sequence<meta::count_elements<T>()>{})));

}  // namespace hail::detail::meta

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic pop
#endif

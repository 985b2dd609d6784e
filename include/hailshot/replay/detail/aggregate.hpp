// Counts the members of an aggregate, by asking which initialiser lists it accepts.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "hailshot/replay/detail/signature.hpp"
#include "hailshot/storage/detail/members.hpp"

namespace hail::detail::meta {

// ---- Probes: initialisers that convert to some types only. They are never evaluated. ----

/// `const&` lets a constructor template, such as std::optional's, win instead of being ambiguous.
struct any_type {
  template <class U>
  operator U() const&;
};
template <std::size_t>
using any_type_at = any_type;

struct no_type {};

template <class T>
struct any_base_of {
  template <class U>
    requires(std::is_base_of_v<U, T> && !std::is_same_v<U, T>)
  operator U() const&;
};

struct any_without_default {
  template <class U>
    requires(!requires(void (*take)(U)) { take({}); })
  operator U() const&;
};

/// The deleted conversion keeps brace elision from trying the members of a member.
struct any_unnamed_union {
  template <class U>
  operator U() const& = delete;
  template <class U>
    requires(std::is_union_v<U> && meta::is_unnamed<U>())
  operator U() &&;
};

// ---- Elements: the bases, then the members, with a C array counted as its items (brace elision). ----

template <class T, class Before, class After>
struct initialisers;
template <class T, std::size_t... Before, std::size_t... After>
struct initialisers<T, std::index_sequence<Before...>, std::index_sequence<After...>> {
  template <class... Probe>
  static constexpr bool fit = requires { T{any_type_at<Before>{}..., Probe{}..., any_type_at<After>{}...}; };
  template <class U = T>
  static constexpr bool fit_braces = requires { U{any_type_at<Before>{}..., {}, any_type_at<After>{}...}; };
};

/// The initialiser lists of T with `Before` and `After` elements of any type around a probe.
template <class T, std::size_t Before, std::size_t After = 0>
using around = initialisers<T, std::make_index_sequence<Before>, std::make_index_sequence<After>>;

/// Counting takes quadratic time, so it stops here.
inline constexpr std::size_t most_elements = 256;

/// The number of elements, or 0 if it is unknown. Short lists fail too, where a member has no default.
template <class T, std::size_t Count = 1>
constexpr std::size_t count_elements() {
  if constexpr (Count > most_elements) {
    return 0;
  } else if constexpr (around<T, Count>::template fit<> && !around<T, Count + 1>::template fit<>) {
    return Count;
  } else {
    return meta::count_elements<T, Count + 1>();
  }
}

template <class T, class Probe>
constexpr bool first_element_takes() {
  if constexpr (requires { T{}; }) {
    return around<T, 0>::template fit<Probe>;
  } else {
    constexpr std::size_t count = meta::count_elements<T>();
    return around<T, 0, (count > 0 ? count - 1 : 0)>::template fit<Probe>;
  }
}

/// The second test rules out a first member that can be made from anything, such as std::any.
template <class T>
concept has_base = meta::first_element_takes<T, any_base_of<T>>() && !meta::first_element_takes<T, no_type>();

// ---- Members ----

/// How many times `{}` fits. It takes a whole C array, but stops at a member with no default constructor.
template <class T, std::size_t Count = 0>
constexpr std::size_t count_braces() {
  if constexpr (Count < most_members) {
    if constexpr (members<Count + 1>::template fit<T>) return meta::count_braces<T, Count + 1>();
  }
  return Count;
}

/// Whether something follows the first `Count` members: one more, or a short array of those with no default.
template <class T, std::size_t Count, class... Next>
constexpr bool has_more() {
  if constexpr (Count == 0) {
    return true;
  } else if constexpr (sizeof...(Next) == 4) {
    return false;
  } else {
    return members<Count>::template fit<T, any_type, Next...> ||
           meta::has_more<T, Count, any_type, Next...>();
  }
}

/// False if element I of `Count` may be the start of a C array.
template <class T, std::size_t Count, std::size_t I>
constexpr bool is_whole_member() {
  using alone = around<T, I, Count - I - 1>;
  using with_next = around<T, I, (I + 1 < Count ? Count - I - 2 : 0)>;
  return alone::template fit_braces<> || (alone::template fit<any_without_default> &&
                                          !with_next::template fit<any_type, any_without_default>);
}

/// The number of bases and members of an aggregate, or 0 if it cannot be known for certain.
template <class T>
constexpr std::size_t count_members() {
  if constexpr (constexpr std::size_t braces = meta::count_braces<T>(); !meta::has_more<T, braces>()) {
    return braces;
  } else if constexpr (meta::count_elements<T>() > most_members) {
    return 0;
  } else {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (meta::is_whole_member<T, sizeof...(I), I>() && ...) ? sizeof...(I) : 0;
    }(std::make_index_sequence<meta::count_elements<T>()>{});
  }
}

/// True if a member may be an anonymous union, which a structured binding refuses.
template <class T, std::size_t Before = meta::count_braces<T>()>
constexpr bool has_unnamed_union() {
  if constexpr (Before == 0) {
    return around<T, 0>::template fit<any_unnamed_union>;
  } else {
    return members<Before>::template fit<T, any_unnamed_union> || meta::has_unnamed_union<T, Before - 1>();
  }
}

}  // namespace hail::detail::meta

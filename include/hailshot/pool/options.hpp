// The options that may follow a pool's capacity, in any order.
#pragma once

#include <cstdint>
#include <type_traits>

#include "hailshot/storage/layout.hpp"

namespace hail {

/// Gives the pool `handle<Entity, Tag>`, which compiles against no other pool.
template <class Tag>
struct tag {};

/// A spawn into a full pool kills the oldest entity instead of failing.
struct evict_oldest {};

/// Four-byte handles. A dead one can come back to life at the 65,535th reuse of its slot.
struct short_handles {};

namespace detail {

/// Reads a list of options, starting from `Defaults`.
template <class Defaults, class... Options>
struct with_options : Defaults {};

template <class Layout>
struct default_options {
  using layout_type = Layout;
  using tag_type = void;
  using handle_half = std::uint32_t;
  static constexpr bool evicts = false;
};

template <class Defaults, class Option, class... Rest>
struct with_options<Defaults, Option, Rest...> : with_options<Defaults, Rest...> {
  static_assert(layout<Option>,
                "hailshot: a pool's options are soa, aos, hybrid<K>, tag<T>, evict_oldest and short_handles");
  using layout_type = std::conditional_t<layout<Option>, Option, soa>;
};

template <class Defaults, class Tag, class... Rest>
struct with_options<Defaults, tag<Tag>, Rest...> : with_options<Defaults, Rest...> {
  using tag_type = Tag;
};

template <class Defaults, class... Rest>
struct with_options<Defaults, evict_oldest, Rest...> : with_options<Defaults, Rest...> {
  static constexpr bool evicts = true;
};

template <class Defaults, class... Rest>
struct with_options<Defaults, short_handles, Rest...> : with_options<Defaults, Rest...> {
  using handle_half = std::uint16_t;
};

}  // namespace detail
}  // namespace hail

// Names the first place where two states differ.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <iosfwd>

#include "hailshot/replay/detail/names.hpp"
#include "hailshot/replay/hash.hpp"
#include "hailshot/replay/text.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

/// It tests true if the states differ, and prints as its `message`.
struct difference {
  short_text path;           ///< Such as "bullets[17].vx". A pool's rows are numbered in loop order.
  short_text first, second;  ///< The value in each state.
  short_text message;        ///< Such as "bullets[17].vx: 1.5 and 1.25".

  explicit operator bool() const { return !first.empty(); }
  [[nodiscard]] const char* c_str() const { return message.c_str(); }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const difference& found) {
    return out << found.message;
  }
};

namespace detail::meta {

/// Each `differs` that gives true has set both values, and the path from its own arguments down.
struct difference_finder {
  hail::difference& found;

  template <class T>
  bool differs(const T& a, const T& b) const {
    constexpr form kind = has_hash_hook<T> ? form::opaque : reads_as_number<T> ? form::bytes : form_of<T>;
    if constexpr (kind == form::array || kind == form::container) {
      return (differs(std::size(a), std::size(b)) && at("size()")) || elements_differ(a, std::begin(b));
    } else if constexpr (kind == form::optional) {
      return a.has_value() && b.has_value() ? differs(*a, *b)
                                            : a.has_value() != b.has_value() && report(a, b);
    } else if constexpr (kind == form::record) {
      bool any = false;
      meta::each_named([&](const char* name, const auto& in_a,
                           const auto& in_b) { any = any || (this->differs(in_a, in_b) && at(name)); },
                       a, b);
      return any;
    } else if constexpr (kind == form::number) {
      return meta::portable_bits(a) != meta::portable_bits(b) && report(a, b);
    } else if constexpr (kind == form::bytes) {
      return std::memcmp(&a, &b, sizeof a) != 0 && report(a, b);
    } else {
      return hail::hash(a) != hail::hash(b) && report(a, b);
    }
  }

  template <class Range, class Iterator>
  HAILSHOT_FLATTEN bool elements_differ(const Range& a, Iterator in_b) const {
    std::size_t index = 0;
    for (const auto& element : a) {
      if (differs(element, *in_b)) return at(index);
      ++in_b;
      ++index;
    }
    return false;
  }

  template <class T>
  HAILSHOT_NOINLINE bool report(const T& a, const T& b) const {
    found.first = hail::text_of(a);
    found.second = hail::text_of(b);
    return true;
  }

  HAILSHOT_NOINLINE bool at(std::size_t index) const {
    return at(short_text{}.append("[").append(hail::text_of(index).c_str()).append("]").c_str());
  }

  HAILSHOT_NOINLINE bool at(const char* step) const {
    meta::prepend_step(found.path, step);
    return true;
  }
};

}  // namespace detail::meta

/// Compares what `hash` covers, in the same order, so it finds a difference whenever the hashes differ.
template <class State>
[[nodiscard]] difference first_difference(const State& a, const State& b) {
  difference found;
  if (detail::meta::difference_finder{found}.differs(a, b)) {
    found.message.append(found.path.c_str()).append(found.path.empty() ? "" : ": ");
    found.message.append(found.first.c_str()).append(" and ").append(found.second.c_str());
  }
  return found;
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"

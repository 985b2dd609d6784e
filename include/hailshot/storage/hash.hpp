// Checksums of game state that are the same on every platform.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/storage/fields.hpp"

namespace hail {

/// Hashes what things mean, not their bytes: padding, unused room and addresses do not count, and all NaNs
/// are alike. It sees into pools, tables, arrays, optionals and plain structs. For another class, write `void
/// hail_hash(hail::hasher&, const YourType&)` beside it. Not for secrets.
class hasher {
 public:
  template <class... T>
  constexpr hasher& add(const T&... things) {
    (add_one(things), ...);
    return *this;
  }

  [[nodiscard]] constexpr std::uint64_t value() const { return scramble(scramble(state_)); }

 private:
  // One-to-one, so states that differ in a single field never collide.
  static constexpr std::uint64_t scramble(std::uint64_t x) {
    x *= 0x9E3779B97F4A7C15;
    return x ^ (x >> 29);
  }
  constexpr void mix(std::uint64_t word) { state_ = scramble(state_ + word + 1); }

  template <class T>
  constexpr void add_one(const T& thing) {
    if constexpr (requires { hail_hash(*this, thing); }) {
      hail_hash(*this, thing);
    } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
      using bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
      mix(thing == thing ? std::bit_cast<bits>(thing) : ~bits{0});
    } else if constexpr (std::is_same_v<T, char>) {
      mix(static_cast<unsigned char>(thing));  // Its sign differs between processors.
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      mix(static_cast<std::uint64_t>(thing));
    } else if constexpr (std::is_pointer_v<T> || std::is_member_pointer_v<T>) {
      mix(thing != nullptr);
    } else if constexpr (std::is_array_v<T> || requires { thing.begin() != thing.end(); }) {
      add_elements(thing);
    } else if constexpr (requires { thing.has_value(), *thing; }) {
      mix(thing.has_value());
      if (thing.has_value()) add_one(*thing);
    } else if constexpr (!std::is_empty_v<T>) {
      add_members(thing);
    }
  }

  // Each element has a chain of its own, so that the processor works on several at once.
  template <class Range>
  constexpr void add_elements(const Range& range) {
    std::uint64_t count = 0;
    for (const auto& element : range) {
      mix(hasher{}.add(element).state_);
      ++count;
    }
    mix(count);
  }

  template <class T>
  constexpr void add_members(const T& thing) {
    constexpr std::size_t count = count_members<T>();
    if constexpr (count > 0) {
      detail::members<count>::apply(thing, [this](const auto&... member) { this->add(member...); });
    } else {
      static_assert(
          std::has_unique_object_representations_v<T>,
          "hailshot: cannot see into this type; write void hail_hash(hail::hasher&, const T&) beside it");
      struct bytes {
        unsigned char each[sizeof(T)];
      };
      for (const unsigned char byte : std::bit_cast<bytes>(thing).each) mix(byte);
    }
  }

  template <class T>
  static constexpr std::size_t count_members() {
    if constexpr (detail::row_field_count < T >> 0) {
      return detail::row_field_count<T>;
    } else if constexpr (std::is_aggregate_v<T> && !std::is_union_v<T>) {
      return detail::count_members<T>();
    } else {
      return 0;
    }
  }

  std::uint64_t state_ = 0;
};

/// The hash of one thing or several. For a pool it covers the live entities' fields, in loop order.
template <class... T>
[[nodiscard]] constexpr std::uint64_t hash(const T&... things) {
  return hasher{}.add(things...).value();
}

}  // namespace hail

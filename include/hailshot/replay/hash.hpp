// Checksums of game state that are the same on every platform.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "hailshot/replay/detail/walk.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail {

class hasher;

namespace detail::meta::hash_hook {

/// It beats any `hail_hash` that needs a conversion, such as a base class's, and loses to a type's own.
struct none {};
template <class T>
none hail_hash(hasher& to, const T& thing);

template <class T>
concept own = !requires(hasher& to, const T& thing, none result) { result = hail_hash(to, thing); };

}  // namespace detail::meta::hash_hook

namespace detail::meta {

/// Converts to a base of T that holds all of T's data.
template <class T>
struct whole_base {
  template <class Base>
    requires same_data<T, Base>
  operator const Base&() const;
};

template <class T>
concept has_hash_hook = requires(hasher& to, const T& thing) { hail_hash(to, thing); } &&
                        (hash_hook::own<T> || requires(hasher& to) { hail_hash(to, whole_base<T>{}); });

template <class Range>
concept has_small_rows =
    row_field_count<typename Range::const_row_type> != 0 && sizeof(typename Range::value_type) <= 64;

/// A number's value as 64 bits that are the same on every platform.
template <class T>
HAILSHOT_INLINE constexpr std::uint64_t portable_bits(T number) {
  if constexpr (std::is_enum_v<T>) {
    return meta::portable_bits(static_cast<std::underlying_type_t<T>>(number));
  } else if constexpr (std::is_floating_point_v<T>) {
    // All NaNs are alike. They are told by their bits, which fast-math cannot optimise away.
    using bits_type = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    constexpr bits_type infinity = ~bits_type{0} << (sizeof(T) == 4 ? 24 : 53);  // With the sign shifted out.
    const auto bits = std::bit_cast<bits_type>(number);
    return bits << 1 > infinity ? ~bits_type{0} : bits;
  } else if constexpr (std::is_same_v<T, char>) {
    return static_cast<unsigned char>(number);  // Its sign differs between processors.
  } else {
    static_assert(sizeof(T) <= 8, "hailshot: an integer in a state has at most 64 bits");
    return static_cast<std::uint64_t>(number);
  }
}

}  // namespace detail::meta

/// Hashes what things mean, not their bytes: padding, unused room and addresses do not count, and all NaNs
/// are alike. It sees into pools, tables, arrays, optionals, standard containers and plain structs. For
/// another class, write `hail_fields` or `void hail_hash(hail::hasher&, const YourType&)`. Not for secrets.
class hasher {
 public:
  template <class... T>
  constexpr hasher& add(const T&... things) {
    (add_side_by_side<T>(this, things), ...);
    return *this;
  }

  [[nodiscard]] constexpr std::uint64_t value() const { return scramble(scramble(state_)); }

 private:
  // One-to-one, so states that differ in a single field never collide. The factor is 2^64 over the golden
  // ratio.
  static constexpr std::uint64_t scramble(std::uint64_t x) {
    x *= 0x9E3779B97F4A7C15;
    return x ^ (x >> 29);
  }
  constexpr void mix(std::uint64_t word) { state_ = scramble(state_ + word + 1); }

  /// Adds the first thing to `to[0]`, the second to `to[1]` and so on. Each step of a chain waits for the one
  /// before, so the processor is kept busy only if several chains take turns.
  template <class T, class... Things>
  HAILSHOT_WIDE_INLINE static constexpr void add_side_by_side(hasher* to, const Things&... things) {
    using detail::meta::form, detail::meta::form_of;
    if constexpr (detail::meta::has_hash_hook<T>) {
      (static_cast<void>(hail_hash(*to++, things)), ...);
    } else if constexpr (form_of<T> == form::number) {
      (to++->mix(detail::meta::portable_bits(things)), ...);
    } else if constexpr (form_of<T> == form::pointer) {
      (to++->mix(things != nullptr), ...);
    } else if constexpr (form_of<T> == form::array || form_of<T> == form::container) {
      (to++->add_elements(things), ...);
    } else if constexpr (form_of<T> == form::optional) {
      ((things.has_value() ? to++->add(true, *things) : to++->add(false)), ...);
    } else if constexpr (form_of<T> == form::record) {
      const auto add_members = [to]<class Member>(auto /*label*/, const Member& first, const auto&... rest)
                                   HAILSHOT_WIDE_LAMBDA { add_side_by_side<Member>(to, first, rest...); };
      detail::meta::each_member(add_members, things...);
    } else if constexpr (form_of<T> == form::bytes) {
      const auto add_bytes = [to](const auto&... bytes) HAILSHOT_WIDE_LAMBDA {
        HAILSHOT_UNROLL_8
        for (std::size_t i = 0; i < sizeof(T); ++i) add_side_by_side<unsigned char>(to, bytes.each[i]...);
      };
      add_bytes(std::bit_cast<detail::meta::byte_array<sizeof(T)>>(things)...);
    } else {
      static_assert(sizeof(T) == 0,
                    "hailshot: cannot see all of this type; list its members in hail_fields, or write void "
                    "hail_hash(hail::hasher&, const T&) beside it");
    }
  }

  /// Each element has a chain of its own. Small rows go four at a time on a 64-bit processor, which has the
  /// registers for it. That halves the time in fixed point, where each byte is a step.
  template <class Range>
  constexpr void add_elements(const Range& range) {
    std::size_t count = 0;
    if constexpr (sizeof(void*) == 8 && detail::meta::has_small_rows<Range>) {
      auto next = range.begin();
      for (; count + 4 <= range.size(); count += 4, ++next) {
        const auto a = *next, b = *++next, c = *++next, d = *++next;
        hasher chains[4];
        add_side_by_side<typename Range::const_row_type>(chains, a, b, c, d);
        mix(chains[0].state_), mix(chains[1].state_), mix(chains[2].state_), mix(chains[3].state_);
      }
      for (; count < range.size(); ++count, ++next) mix(hasher{}.add(*next).state_);
    } else {
      for (const auto& element : range) {
        mix(hasher{}.add(element).state_);
        ++count;
      }
    }
    mix(count);
  }

  std::uint64_t state_ = 0;
};

/// The hash of one thing or several. For a pool it covers the live entities' fields, in loop order.
template <class... T>
[[nodiscard]] constexpr std::uint64_t hash(const T&... things) {
  return hasher{}.add(things...).value();
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"

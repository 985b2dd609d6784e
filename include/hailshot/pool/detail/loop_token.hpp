// Says whether a pool is inside one of its loops, in a way that survives a copy of the pool's bytes.
//
// A game may copy its state in a callback, and assign the copy back after the loop has ended. The pool's
// bytes are then exactly what they were inside the loop, so only something outside them can tell the two
// apart. That is this table of the pools whose loops are open, which is the library's only static variable
// that changes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hailshot/simd/detail/backends.hpp"

#include "hailshot/detail/macros.hpp"

#if !HAILSHOT_GNU
#include <atomic>
#endif

namespace hail::detail {

class loop_token {
 public:
  /// Takes a free entry of the table. If there is none, the token simply claims to be open until it is
  /// closed.
  HAILSHOT_NOINLINE static loop_token open(void* pool) {
    // Pools on different threads start at different entries, so they seldom share a cache line.
    const std::size_t start = reinterpret_cast<std::uintptr_t>(pool) / 64 % 61;
    for (std::size_t i = 0; i < entries; ++i) {
      void** const entry = &pools_[(start + i) % entries];
      if (claim(*entry, pool)) return loop_token(entry);
    }
    return loop_token(static_cast<void**>(pool));
  }

  HAILSHOT_INLINE void close() const {
    if (is_in_table()) write(*entry_, nullptr);
  }

  constexpr loop_token() = default;
  friend bool operator==(loop_token, loop_token) = default;

  /// True inside a loop, and in a copy that was made inside one.
  HAILSHOT_INLINE explicit operator bool() const { return entry_ != nullptr; }

  /// True if `pool` has this token only because it was copied. Another shared library may have a table of its
  /// own, whose tokens are taken at their word.
  HAILSHOT_INLINE bool is_stale(const void* pool) const { return is_in_table() && read(*entry_) != pool; }

  /// Whether a pool that lies in the given bytes is in a loop.
  static bool is_open_in(const void* object, std::size_t size) {
    for (void*& entry : pools_) {
      if (reinterpret_cast<std::uintptr_t>(read(entry)) - reinterpret_cast<std::uintptr_t>(object) < size)
        return true;
    }
    return false;
  }

 private:
  static constexpr std::size_t entries = has_simd ? 64 : 8;
  static inline void* pools_[entries];

  explicit loop_token(void** entry) : entry_(entry) {}

  HAILSHOT_INLINE bool is_in_table() const {
    return reinterpret_cast<std::uintptr_t>(entry_) - reinterpret_cast<std::uintptr_t>(&pools_) <
           sizeof pools_;
  }

  // The built-ins save including <atomic>, which takes a fifth of a second.
  // clang-format off
#if HAILSHOT_GNU
  HAILSHOT_INLINE static void* read(void*& entry) { return __atomic_load_n(&entry, __ATOMIC_RELAXED); }
  HAILSHOT_INLINE static void write(void*& entry, void* pool) { __atomic_store_n(&entry, pool, __ATOMIC_RELAXED); }
  static bool claim(void*& entry, void* pool, void* none = nullptr) { return __atomic_compare_exchange_n(&entry, &none, pool, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); }
#else
  static void* read(void*& entry) { return std::atomic_ref(entry).load(std::memory_order_relaxed); }
  static void write(void*& entry, void* pool) { std::atomic_ref(entry).store(pool, std::memory_order_relaxed); }
  static bool claim(void*& entry, void* pool, void* none = nullptr) { return std::atomic_ref(entry).compare_exchange_strong(none, pool, std::memory_order_relaxed); }
#endif
  // clang-format on

  void** entry_ = nullptr;
};

}  // namespace hail::detail

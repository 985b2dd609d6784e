// The listings in three rows of cells, which `nearest` and `cast` read a vector at a time.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "hailshot/collision/buckets.hpp"

namespace hail::detail {

/// A range that takes in everything.
template <class T>
inline constexpr T unlimited = std::bit_cast<T>(std::is_same_v<T, float> ? 0x7F800000 : INT32_MAX);

/// Farther from the origin, rounding could put a target more than a step or two from its place.
inline constexpr std::int32_t precise_steps = 1 << 22;

/// Goes through its listings in the order of a rough measure. Each has a key, which is that measure with the
/// target's position for its lowest bits, so the least key tells both, and no target comes twice. Keys are
/// compared as floats, as every kind of vector has a minimum for those.
class window {
 public:
  /// Takes every listing of a table that has no cells.
  HAILSHOT_ABSORBED void open_on_all(const bucket_table& table) {
    static_assert(3 * lanes == most_unsorted);
    at_[0] = 0;
    at_[1] = lesser(std::size_t{table.starts[1]}, lanes);
    at_[2] = lesser(std::size_t{table.starts[1]}, 2 * lanes);
  }

  /// False if a row holds too many. Other listings may come along too.
  HAILSHOT_ABSORBED bool open_on(const bucket_table& table, std::int32_t left, std::int32_t top,
                                 std::size_t columns) {
    std::size_t bucket = table.plan.bucket_of(left, top), sizes = 0;
    HAILSHOT_UNROLL_8
    for (std::size_t& at : at_) {
      at = table.starts[bucket];
      sizes |= table.starts[bucket + columns] - at;
      bucket = (bucket + table.plan.row_step) & table.plan.bucket_mask;
    }
    return sizes < lanes;
  }

  /// Goes to the target with the least `measure(listing)`, which must be at least `least_measure`. One that
  /// is not finite never has its turn.
  template <class Measure>
  HAILSHOT_ABSORBED void start(const bucket_table& table, const Measure& measure) {
    const std::uint32_t kept = ~(position_bits_ = table.position_bits);
    const auto key_of = [&](std::size_t listing) HAILSHOT_ABSORBED_LAMBDA {
      return std::bit_cast<float>((std::bit_cast<std::uint32_t>(measure(listing)) & kept) |
                                  static_cast<std::uint32_t>(table.positions[listing]));
    };
    go_to_least([&](std::size_t row, std::size_t i)
                    HAILSHOT_ABSORBED_LAMBDA { return keys_[row][i] = key_of(at_[row] + i); });
  }
  static constexpr float least_measure = 0x1p-100F;

  HAILSHOT_ABSORBED void advance() {
    const auto passed = std::bit_cast<float>(key_);
    go_to_least([&](std::size_t row, std::size_t i) HAILSHOT_ABSORBED_LAMBDA {
      return std::bit_cast<float>(std::bit_cast<std::int32_t>(keys_[row][i]) |
                                  (keys_[row][i] <= passed ? -1 : 0));
    });
  }

  /// Whether every later target's measure is clearly higher, by more than any rounding.
  template <cpu_path Path>
  [[nodiscard]] HAILSHOT_ABSORBED bool is_clear() const {
    const auto current = std::bit_cast<float>(key_);
    const float close = ceiling();
    const auto rivals = [&](std::size_t i) HAILSHOT_ABSORBED_LAMBDA {
      const auto in = [&](std::size_t row) HAILSHOT_ABSORBED_LAMBDA {
        return all(keys_[row][i] > current, keys_[row][i] <= close);
      };
      return any(in(0), in(1), in(2));
    };
    return test_groups<Path>(rivals, 0, lanes) == 0;
  }

  /// Above the current target's measure, by more than any rounding. After the last it is NaN.
  [[nodiscard]] HAILSHOT_ABSORBED float ceiling() const {
    return std::bit_cast<float>(static_cast<std::uint32_t>(key_ + 128) | position_bits_);
  }
  /// No target from the current one on has a lower measure. After the last it is infinite.
  [[nodiscard]] HAILSHOT_ABSORBED float floor() const {
    return std::bit_cast<float>(static_cast<std::uint32_t>(key_) & ~position_bits_);
  }
  [[nodiscard]] HAILSHOT_ABSORBED std::uint32_t position() const {
    return static_cast<std::uint32_t>(key_) & position_bits_;
  }

 private:
  static constexpr std::size_t lanes = 16;

  /// It passes over NaN.
  template <class Key>
  HAILSHOT_ABSORBED void go_to_least(const Key& key) {
    // A constant here would keep g++ from using the minimum instruction.
    const auto none = std::bit_cast<float>(std::bit_cast<std::uint32_t>(unlimited<float>) & ~position_bits_);
    std::int32_t least = INT32_MAX;
    for (std::size_t i = 0; i < lanes; ++i)
      least = lesser(
          least, std::bit_cast<std::int32_t>(lesser(lesser(lesser(none, key(0, i)), key(1, i)), key(2, i))));
    key_ = least;
  }

  float keys_[3][lanes];
  std::size_t at_[3];
  std::int32_t key_;
  std::uint32_t position_bits_;
};

}  // namespace hail::detail

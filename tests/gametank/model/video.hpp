// The GameTank's frame buffers, sprite RAM and blitter. A write that would disturb a running blit is a fault,
// so a blit can be drawn whole at its start.
#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "cpu.hpp"

namespace model {

using cycle = std::int64_t;

inline constexpr int screen_size = 128;
using picture = std::array<byte, std::size_t{screen_size} * screen_size>;

class video {
 public:
  enum flag : byte {
    blitter_on = 0x01,
    second_buffer_shown = 0x02,
    nmi_on = 0x04,
    fills = 0x08,
    sprites_carry = 0x10,
    cpu_sees_buffer = 0x20,
    irq_on = 0x40,
    opaque = 0x80,
  };
  enum bank_bit : byte { sprite_page = 0x07, second_buffer_drawn = 0x08, clip_x = 0x10, clip_y = 0x20 };

  /// Cycles left spare after every measured gap, in case the hardware differs from the emulator.
  static constexpr int spare_cycles = 2;

  explicit video(std::mt19937& noise);

  byte read(word address);
  void write(word address, byte value, cycle now);
  void set_flags(byte value, cycle now);
  void set_bank(byte value, cycle now);

  [[nodiscard]] byte flags() const { return flags_; }
  [[nodiscard]] byte bank() const { return bank_; }
  bool irq(cycle now);
  /// When irq() may next change.
  [[nodiscard]] cycle irq_due() const { return irq_due_; }
  [[nodiscard]] const picture& shown() const { return buffers_[(flags_ & second_buffer_shown) != 0]; }
  picture& drawn() { return buffers_[(bank_ & second_buffer_drawn) != 0]; }
  byte& sprite_pixel(int page, int x, int y);

  static constexpr cycle never = INT64_MAX;

 private:
  enum name { vx, vy, gx, gy, width, height, start, colour };

  byte& cpu_pixel(word address);
  void require_gap(const char* what, cycle gap, cycle now) const;
  void blit(cycle now);

  std::array<picture, 2> buffers_{};
  std::vector<byte> sprites_;
  std::array<byte, 8> registers_{};
  byte flags_ = 0, bank_ = 0;
  int quadrant_x_ = 0, quadrant_y_ = 0;
  // The last blit.
  cycle started_ = -never / 2, columns_ = 0, rows_ = 0, irq_due_ = never;
  bool irq_ = false;
};

}  // namespace model

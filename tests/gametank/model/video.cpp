#include "video.hpp"

#include <algorithm>

namespace model {

video::video(std::mt19937& noise) : sprites_(std::size_t{8} * 256 * 256) {
  const auto random_byte = [&] { return static_cast<byte>(noise()); };
  for (picture& buffer : buffers_) std::generate(buffer.begin(), buffer.end(), random_byte);
  std::generate(sprites_.begin(), sprites_.end(), random_byte);
  std::generate(registers_.begin(), registers_.end(), random_byte);
  flags_ = random_byte();
  bank_ = random_byte();
  quadrant_x_ = random_byte() & 128;
  quadrant_y_ = random_byte() & 128;
}

byte& video::sprite_pixel(int page, int x, int y) {
  return sprites_[static_cast<std::size_t>(page << 16 | y << 8 | x)];
}

byte& video::cpu_pixel(word address) {
  const int offset = address & 0x3FFF;
  if (flags_ & cpu_sees_buffer) return drawn()[static_cast<std::size_t>(offset)];
  return sprite_pixel(bank_ & sprite_page, quadrant_x_ + offset % 128, quadrant_y_ + offset / 128);
}

byte video::read(word address) {
  if (flags_ & blitter_on) throw fault("a read of the write-only blitter register " + hex(address));
  return cpu_pixel(address);
}

void video::require_gap(const char* what, cycle gap, cycle now) const {
  if (now - started_ >= gap + spare_cycles) return;
  throw fault("unsafe blitter timing: " + std::string(what) + " was written " +
              std::to_string(now - started_) + " cycles into a " + std::to_string(columns_) + " x " +
              std::to_string(rows_) + " blit, which needs " + std::to_string(gap + spare_cycles));
}

void video::write(word address, byte value, cycle now) {
  if (!(flags_ & blitter_on)) {
    cpu_pixel(address) = value;
    return;
  }
  const std::size_t index = address % 8;
  const cycle area = columns_ * rows_, last_row = area - columns_ + 2;
  if ((index == width || index == height) && (registers_[index] ^ value) & 128) {
    require_gap("a mirror bit", area + 1, now);
  }
  if (index == vx) require_gap("VX", last_row, now);
  if (index == gx) require_gap("GX", last_row, now);
  if (index == width) require_gap("WIDTH", last_row, now);
  if (index == colour) require_gap("COLOR", area + 1, now);
  registers_[index] = value;
  if (index != start) return;
  irq_ = false;
  irq_due_ = never;
  if (value & 1) blit(now);
}

void video::set_flags(byte value, cycle now) {
  require_gap("FLAGS", columns_ * rows_ + 1, now);
  irq(now);
  flags_ = value;
}

void video::set_bank(byte value, cycle now) {
  require_gap("BANK", columns_ * rows_ + 1, now);
  bank_ = value;
}

bool video::irq(cycle now) {
  if (now >= irq_due_) {
    irq_ = flags_ & irq_on;
    irq_due_ = never;
  }
  return irq_;
}

void video::blit(cycle now) {
  require_gap("START", columns_ * rows_, now);
  columns_ = registers_[width] & 127;
  rows_ = registers_[height] & 127;
  if (columns_ == 0 || rows_ == 0) throw fault("a blit of zero size");
  started_ = now;
  irq_due_ = now + columns_ * rows_;

  const auto source = [&](name origin, name size, int steps) {
    const int from = registers_[origin], carried = flags_ & sprites_carry ? 255 : 15;
    const int at = (from & ~carried) | ((from + steps) & carried);
    return registers_[size] & 128 ? at ^ 255 : at;
  };
  picture& buffer = drawn();
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      const int x = registers_[vx] + column, y = registers_[vy] + row;
      const int from_x = source(gx, width, column), from_y = source(gy, height, row);
      quadrant_x_ = from_x & 128;
      quadrant_y_ = from_y & 128;
      const byte pixel = flags_ & fills ? static_cast<byte>(~registers_[colour])
                                        : sprite_pixel(bank_ & sprite_page, from_x, from_y);
      const bool clipped = (x & 128 && bank_ & clip_x) || (y & 128 && bank_ & clip_y);
      if (clipped || (pixel == 0 && !(flags_ & opaque))) continue;
      buffer[static_cast<std::size_t>((y & 127) << 7 | (x & 127))] = pixel;
    }
  }
}

}  // namespace model

// A W65C02S that counts cycles. It lacks what cc65 never emits: BRK, STP, single-bit and decimal operations.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace model {

using byte = std::uint8_t;
using word = std::uint16_t;

/// Something that a program must not do on the console.
struct fault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Writes a number as an assembler would: $4006.
std::string hex(unsigned value);

class bus {
 public:
  virtual byte read(word address) = 0;
  virtual void write(word address, byte value) = 0;

 protected:
  ~bus() = default;
};

/// An addressing mode. Its letter stands for it in the opcode table.
enum class mode : char {
  implied = '.',
  immediate = '#',
  relative = 'r',
  zero_page = 'z',
  zero_page_x = 'x',
  zero_page_y = 'y',
  absolute = 'A',
  absolute_x = 'X',
  absolute_y = 'Y',
  indirect = 'i',       // (zp)
  indirect_x = 'p',     // (zp,X)
  indirect_y = 'q',     // (zp),Y
  jump_indirect = 'I',  // (abs)
  jump_table = 'T',     // (abs,X)
};

struct instruction {
  std::string_view name;  ///< "---" if the model lacks it
  mode addressing;
};

instruction decode(byte opcode);

class cpu {
 public:
  enum flag : byte { carry = 1, zero = 2, irq_masked = 4, decimal = 8, overflow = 64, negative = 128 };

  explicit cpu(bus& memory) : memory_(memory) {}

  /// Runs one instruction and gives its cycles.
  int step();
  /// Enters the handler that `vector` points to, and gives the cycles.
  int interrupt(word vector);

  word read_word(word address);
  void push_word(word value);
  word pull_word();

  word pc = 0;
  byte a = 0, x = 0, y = 0, s = 0, status = irq_masked;
  bool waiting = false;  ///< after WAI

 private:
  void locate_operand();
  void index(word base, byte offset);
  word pointer_at(int zero_page_address);
  byte load();
  void store(byte value);
  template <class Change>
  void modify(Change change);
  void push(byte value);
  byte pull();
  byte test(int value);
  void set(flag which, bool on);
  void add(byte value);
  void compare(byte left);
  void branch(bool taken);
  void execute(instruction what);

  bus& memory_;
  // The running instruction.
  mode mode_ = mode::implied;
  word address_ = 0;
  bool crossed_page_ = false;
  int cycles_ = 0;
};

}  // namespace model

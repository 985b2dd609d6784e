#include "cpu.hpp"

#include <array>
#include <cstdio>

namespace model {
namespace {

// Sixteen opcodes a line: the mnemonic, then the letter of its mode.
constexpr std::string_view opcodes =
    "---. ORAp ---. ---. TSBz ORAz ASLz ---. PHP. ORA# ASL. ---. TSBA ORAA ASLA ---. "
    "BPLr ORAq ORAi ---. TRBz ORAx ASLx ---. CLC. ORAY INC. ---. TRBA ORAX ASLX ---. "
    "JSRA ANDp ---. ---. BITz ANDz ROLz ---. PLP. AND# ROL. ---. BITA ANDA ROLA ---. "
    "BMIr ANDq ANDi ---. BITx ANDx ROLx ---. SEC. ANDY DEC. ---. BITX ANDX ROLX ---. "
    "RTI. EORp ---. ---. ---. EORz LSRz ---. PHA. EOR# LSR. ---. JMPA EORA LSRA ---. "
    "BVCr EORq EORi ---. ---. EORx LSRx ---. CLI. EORY PHY. ---. ---. EORX LSRX ---. "
    "RTS. ADCp ---. ---. STZz ADCz RORz ---. PLA. ADC# ROR. ---. JMPI ADCA RORA ---. "
    "BVSr ADCq ADCi ---. STZx ADCx RORx ---. SEI. ADCY PLY. ---. JMPT ADCX RORX ---. "
    "BRAr STAp ---. ---. STYz STAz STXz ---. DEY. BIT# TXA. ---. STYA STAA STXA ---. "
    "BCCr STAq STAi ---. STYx STAx STXy ---. TYA. STAY TXS. ---. STZA STAX STZX ---. "
    "LDY# LDAp LDX# ---. LDYz LDAz LDXz ---. TAY. LDA# TAX. ---. LDYA LDAA LDXA ---. "
    "BCSr LDAq LDAi ---. LDYx LDAx LDXy ---. CLV. LDAY TSX. ---. LDYX LDAX LDXY ---. "
    "CPY# CMPp ---. ---. CPYz CMPz DECz ---. INY. CMP# DEX. WAI. CPYA CMPA DECA ---. "
    "BNEr CMPq CMPi ---. ---. CMPx DECx ---. CLD. CMPY PHX. ---. ---. CMPX DECX ---. "
    "CPX# SBCp ---. ---. CPXz SBCz INCz ---. INX. SBC# NOP. ---. CPXA SBCA INCA ---. "
    "BEQr SBCq SBCi ---. ---. SBCx INCx ---. SED. SBCY PLX. ---. ---. SBCX INCX ---. ";

constexpr int id(std::string_view name) { return name[0] << 16 | name[1] << 8 | name[2]; }
constexpr byte low(int value) { return static_cast<byte>(value); }
constexpr byte pushed_bits = 0x30;

}  // namespace

std::string hex(unsigned value) {
  std::array<char, 16> text{};
  std::snprintf(text.data(), text.size(), "$%04X", value);
  return text.data();
}

instruction decode(byte opcode) {
  const char* entry = &opcodes[std::size_t{5} * opcode];
  return {{entry, 3}, static_cast<mode>(entry[3])};
}

int cpu::step() {
  const instruction what = decode(memory_.read(pc++));
  mode_ = what.addressing;
  locate_operand();
  execute(what);
  return cycles_;
}

int cpu::interrupt(word vector) {
  push_word(pc);
  push(status | 0x20);
  set(irq_masked, true);
  set(decimal, false);
  pc = read_word(vector);
  return 7;
}

word cpu::read_word(word address) {
  return static_cast<word>(memory_.read(address) | memory_.read(static_cast<word>(address + 1)) << 8);
}

word cpu::pointer_at(int zero_page_address) {
  return static_cast<word>(memory_.read(low(zero_page_address)) | memory_.read(low(zero_page_address + 1))
                                                                      << 8);
}

void cpu::index(word base, byte offset) {
  address_ = static_cast<word>(base + offset);
  crossed_page_ = address_ >> 8 != base >> 8;
}

// Also sets the cycles that a load in this mode takes within a page.
void cpu::locate_operand() {
  const auto next_byte = [&] { return memory_.read(pc++); };
  const auto next_word = [&] { return read_word(static_cast<word>((pc += 2) - 2)); };
  const auto found = [&](word base, byte offset, int cycles) {
    index(base, offset);
    cycles_ = cycles;
  };
  switch (mode_) {
    case mode::implied: return found(0, 0, 2);
    case mode::immediate:
    case mode::relative: return found(pc++, 0, 2);
    case mode::zero_page: return found(next_byte(), 0, 3);
    case mode::zero_page_x: return found(low(next_byte() + x), 0, 4);
    case mode::zero_page_y: return found(low(next_byte() + y), 0, 4);
    case mode::absolute: return found(next_word(), 0, 4);
    case mode::absolute_x: return found(next_word(), x, 4);
    case mode::absolute_y: return found(next_word(), y, 4);
    case mode::indirect: return found(pointer_at(next_byte()), 0, 5);
    case mode::indirect_x: return found(pointer_at(next_byte() + x), 0, 6);
    case mode::indirect_y: return found(pointer_at(next_byte()), y, 5);
    case mode::jump_indirect: return found(read_word(next_word()), 0, 6);
    case mode::jump_table: return found(read_word(static_cast<word>(next_word() + x)), 0, 6);
  }
}

byte cpu::load() {
  cycles_ += crossed_page_;
  return memory_.read(address_);
}

void cpu::store(byte value) {
  cycles_ += mode_ == mode::absolute_x || mode_ == mode::absolute_y || mode_ == mode::indirect_y;
  memory_.write(address_, value);
}

template <class Change>
void cpu::modify(Change change) {
  if (mode_ == mode::implied) {
    a = change(a);
  } else {
    memory_.write(address_, change(load()));
    cycles_ += 2;
  }
}

void cpu::push(byte value) {
  memory_.write(static_cast<word>(0x100 + s--), value);
  cycles_ = 3;
}

byte cpu::pull() {
  cycles_ = 4;
  return memory_.read(static_cast<word>(0x100 + ++s));
}

void cpu::push_word(word value) {
  push(low(value >> 8));
  push(low(value));
  cycles_ = 6;
}

word cpu::pull_word() {
  const byte first = pull(), second = pull();
  cycles_ = 6;
  return static_cast<word>(first | second << 8);
}

void cpu::set(flag which, bool on) { status = low(on ? status | which : status & ~which); }

byte cpu::test(int value) {
  set(zero, low(value) == 0);
  set(negative, value & 128);
  return low(value);
}

void cpu::add(byte value) {
  if (status & decimal) throw fault("decimal arithmetic is not modelled");
  const int sum = a + value + (status & carry);
  set(carry, sum > 255);
  set(overflow, (a ^ sum) & (value ^ sum) & 128);
  a = test(sum);
}

void cpu::compare(byte left) {
  const byte right = load();
  set(carry, left >= right);
  test(left - right);
}

void cpu::branch(bool taken) {
  if (!taken) return;
  const auto target = static_cast<word>(pc + static_cast<std::int8_t>(memory_.read(address_)));
  cycles_ += target >> 8 == pc >> 8 ? 1 : 2;
  pc = target;
}

void cpu::execute(instruction what) {
  const auto shift = [&](bool leftwards, bool rotates) {
    modify([&](byte value) {
      const int incoming = rotates ? status & carry : 0;
      set(carry, value & (leftwards ? 128 : 1));
      return test(leftwards ? value << 1 | incoming : value >> 1 | incoming << 7);
    });
  };
  const auto count = [&](int by) {
    modify([&](byte value) { return test(value + by); });
    if (mode_ == mode::absolute_x) cycles_ = 7;
  };
  const auto test_and = [&](bool sets) {
    modify([&](byte value) {
      set(zero, (value & a) == 0);
      return low(sets ? value | a : value & ~a);
    });
  };
  switch (id(what.name)) {
    case id("LDA"): a = test(load()); break;
    case id("LDX"): x = test(load()); break;
    case id("LDY"): y = test(load()); break;
    case id("STA"): store(a); break;
    case id("STX"): store(x); break;
    case id("STY"): store(y); break;
    case id("STZ"): store(0); break;
    case id("ORA"): a = test(a | load()); break;
    case id("AND"): a = test(a & load()); break;
    case id("EOR"): a = test(a ^ load()); break;
    case id("ADC"): add(load()); break;
    case id("SBC"): add(low(~load())); break;
    case id("CMP"): compare(a); break;
    case id("CPX"): compare(x); break;
    case id("CPY"): compare(y); break;
    case id("BIT"): {
      const byte value = load();
      set(zero, (value & a) == 0);
      if (mode_ != mode::immediate) status = low((status & 0x3F) | (value & 0xC0));
      break;
    }
    case id("TSB"): test_and(true); break;
    case id("TRB"): test_and(false); break;
    case id("ASL"): shift(true, false); break;
    case id("ROL"): shift(true, true); break;
    case id("LSR"): shift(false, false); break;
    case id("ROR"): shift(false, true); break;
    case id("INC"): count(1); break;
    case id("DEC"): count(-1); break;
    case id("INX"): x = test(x + 1); break;
    case id("INY"): y = test(y + 1); break;
    case id("DEX"): x = test(x - 1); break;
    case id("DEY"): y = test(y - 1); break;
    case id("TAX"): x = test(a); break;
    case id("TAY"): y = test(a); break;
    case id("TXA"): a = test(x); break;
    case id("TYA"): a = test(y); break;
    case id("TSX"): x = test(s); break;
    case id("TXS"): s = x; break;
    case id("PHA"): push(a); break;
    case id("PHX"): push(x); break;
    case id("PHY"): push(y); break;
    case id("PHP"): push(status | pushed_bits); break;
    case id("PLA"): a = test(pull()); break;
    case id("PLX"): x = test(pull()); break;
    case id("PLY"): y = test(pull()); break;
    case id("PLP"): status = low(pull() & ~pushed_bits); break;
    case id("CLC"): set(carry, false); break;
    case id("SEC"): set(carry, true); break;
    case id("CLI"): set(irq_masked, false); break;
    case id("SEI"): set(irq_masked, true); break;
    case id("CLD"): set(decimal, false); break;
    case id("SED"): set(decimal, true); break;
    case id("CLV"): set(overflow, false); break;
    case id("BRA"): branch(true); break;
    case id("BPL"): branch(!(status & negative)); break;
    case id("BMI"): branch(status & negative); break;
    case id("BVC"): branch(!(status & overflow)); break;
    case id("BVS"): branch(status & overflow); break;
    case id("BCC"): branch(!(status & carry)); break;
    case id("BCS"): branch(status & carry); break;
    case id("BNE"): branch(!(status & zero)); break;
    case id("BEQ"): branch(status & zero); break;
    case id("JMP"):
      pc = address_;
      cycles_ -= mode_ == mode::absolute;
      break;
    case id("JSR"):
      push_word(static_cast<word>(pc - 1));
      pc = address_;
      break;
    case id("RTS"): pc = static_cast<word>(pull_word() + 1); break;
    case id("RTI"):
      status = low(pull() & ~pushed_bits);
      pc = pull_word();
      break;
    case id("WAI"):
      waiting = true;
      cycles_ = 3;
      break;
    case id("NOP"): break;
    default: throw fault("an opcode that the model lacks");
  }
}

}  // namespace model

// Checks the test equipment: the CPU against sim65, and that the console objects to what it should.
#include <doctest/doctest.h>

#include <cstdio>
#include <fstream>

#include "model/console.hpp"

namespace {

using model::byte;
using model::mode;
using model::word;

struct flat_memory final : model::bus {
  std::vector<byte> bytes = std::vector<byte>(0x10000);
  byte read(word address) override { return bytes[address]; }
  void write(word address, byte value) override { bytes[address] = value; }
};

// A program for sim65 that tries one opcode on random operands, saving the registers each time, and prints
// all the memory that it could have changed.
class trials {
 public:
  static constexpr word data = 0x200, results = 0x500, start = 0x1000;
  static constexpr word write_hook = 0xFFF7, exit_hook = 0xFFF9;
  static constexpr int count = 100;

  explicit trials(byte opcode) : random_(opcode) {
    for (int address = data; address < results; ++address) emit({any()});
    image.resize(start - data);
    emit({0xA2, 0x00, 0xBD, 0x00, 0x02, 0x95, 0x00, 0x9D, 0x00, 0x01, 0xE8, 0xD0, 0xF5});  // fill two pages
    for (int i = 0; i < count; ++i) try_once(opcode, results + 5 * i);
    // write(1, 0, start), with the first two arguments on a C stack whose pointer is at $00.
    emit({0xA2, 0xFF, 0x9A});
    set_word(0x00, results + 5 * count);
    set_word(results + 5 * count + 2, 1);
    emit({0xA9, 0x00, 0xA2, 0x08, 0x20, write_hook, write_hook >> 8, 0xA9, 0x00, 0x4C, exit_hook,
          exit_hook >> 8});
  }

  std::vector<byte> image;  ///< from `data` on

 private:
  int any() { return static_cast<int>(random_() & 255); }
  [[nodiscard]] int here() const { return data + static_cast<int>(image.size()); }
  void emit(std::initializer_list<int> bytes) {
    for (const int value : bytes) image.push_back(static_cast<byte>(value));
  }
  void set_word(int address, int value) {
    emit({0xA9, value, 0x8D, address, address >> 8, 0xA9, value >> 8, 0x8D, address + 1, (address + 1) >> 8});
  }

  void try_once(byte opcode, int result) {
    const auto [name, addressing] = model::decode(opcode);
    const int x = any(), pointer = any() % 255, somewhere = data + any() + any();
    const int next = here() + 44;  // beyond a jump and the instruction that it skips
    const int target = name[0] == 'J' ? next : somewhere;
    const bool jumps_through = addressing == mode::jump_indirect || addressing == mode::jump_table;
    set_word(jumps_through ? somewhere : pointer, target);
    const int stacked = name == "RTS" ? next - 1 : next;
    emit({0xA2, 0x80, 0x9A, 0xA9, stacked >> 8, 0x48, 0xA9, stacked, 0x48});
    emit({0xA9, any() & ~8, name == "RTI" || name == "PLP" ? 0x48 : 0xEA});
    emit({0xA9, any() & ~8, 0x48, 0xA9, any(), 0xA2, x, 0xA0, any(), 0x28});
    while (here() < next - 4) emit({0xEA});

    const int operand = jumps_through                  ? somewhere - (addressing == mode::jump_table ? x : 0)
                        : addressing == mode::relative ? 2
                        : addressing == mode::indirect_x ? pointer - x
                        : std::isupper(static_cast<char>(addressing))
                            ? target
                            : pointer + (addressing == mode::immediate ? any() : 0);
    emit({opcode});
    if (addressing != mode::implied) emit({operand});
    if (std::isupper(static_cast<char>(addressing))) emit({operand >> 8});
    while (here() < next) emit({0xC8});  // INY, which shows whether a jump skipped it

    const auto save = [&](int instruction, int offset) {
      emit({instruction, result + offset, (result + offset) >> 8});
    };
    emit({0x08});
    save(0x8D, 0);
    save(0x8E, 1);
    save(0x8C, 2);
    emit({0x68});
    save(0x8D, 3);
    emit({0xBA});
    save(0x8E, 4);
  }

  std::mt19937 random_;
};

std::string output_of_sim65(const trials& program) {
  const std::string path = GAMETANK_ROMS "trial.sim65";
  std::ofstream file(path, std::ios::binary);
  file << "sim65";
  for (const int value : {2, 1, 0, 0, trials::data >> 8, 0, trials::start >> 8})
    file.put(static_cast<char>(value));
  for (const byte value : program.image) file.put(static_cast<char>(value));
  file.close();
  std::FILE* pipe = popen(("sim65 -c '" + path + "'").c_str(), "r");
  REQUIRE(pipe != nullptr);
  std::string output(0x1000, '\0');
  output.resize(std::fread(output.data(), 1, output.size(), pipe));
  REQUIRE(pclose(pipe) == 0);
  return output;
}

/// Gives the fault of a program that runs after the registers have been zeroed and the blitter switched on.
std::string fault_of(const std::vector<int>& program) {
  std::vector<int> code{0x9C, 0x05, 0x20, 0xA9, 0x09, 0x8D, 0x07, 0x20};
  code.insert(code.end(), program.begin(), program.end());
  code.insert(code.end(), {0x80, 0xFE});
  model::cartridge cart;
  for (std::size_t i = 0; i < code.size(); ++i) cart.rom[i] = static_cast<byte>(code[i]);
  cart.rom[0x3FFD] = 0xC0;
  try {
    model::console(cart, 1).run_frame();
  } catch (const model::fault& fault) {
    return fault.what();
  }
  return "";
}

}  // namespace

TEST_CASE("the model's CPU agrees with sim65 on every opcode's effect and cycles") {
  int compared = 0;
  for (int opcode = 0; opcode < 256; ++opcode) {
    const model::instruction instruction = model::decode(static_cast<byte>(opcode));
    // sim65 2.19 lacks WAI, and ROL abs,X derails it.
    if (instruction.name == "---" || instruction.name == "WAI" || opcode == 0x3E) continue;
    const std::string what = model::hex(static_cast<unsigned>(opcode)) + " " + std::string(instruction.name);
    CAPTURE(what);
    const trials program(static_cast<byte>(opcode));
    flat_memory memory;
    std::copy(program.image.begin(), program.image.end(), memory.bytes.begin() + trials::data);
    model::cpu cpu(memory);
    cpu.pc = trials::start;
    long cycles = 0;
    while (cpu.pc != trials::write_hook) cycles += cpu.step();

    std::string output = output_of_sim65(program);
    REQUIRE(output.size() > 0x800);
    for (std::size_t i = 0; opcode == 0x89 && i < trials::count; ++i) {  // its BIT # wrongly sets N and V
      const std::size_t status = trials::results + 5 * i + 3;
      output[status] = static_cast<char>((output[status] & 0x3F) | (memory.bytes[status] & 0xC0));
    }
    const auto same = [&](int from, int to) {
      return std::equal(memory.bytes.begin() + from, memory.bytes.begin() + to, output.begin() + from,
                        [](byte ours, char theirs) { return ours == static_cast<byte>(theirs); });
    };
    CHECK(same(2, 0x100));
    CHECK(same(0x200, 0x800));
    // It also gives JMP (abs) 5 cycles, and shifts of abs,X no cycle for crossing a page.
    if (opcode != 0x6C && opcode != 0x1E && opcode != 0x5E && opcode != 0x7E) {
      CHECK(std::stol(output.substr(0x800)) == cycles + 2);  // it runs one more instruction
    }
    ++compared;
  }
  CHECK(compared == 176);
}

TEST_CASE("the model objects to unsafe programs") {
  const auto objects = [](const std::vector<int>& program, const char* text) {
    return fault_of(program).find(text) != std::string::npos;
  };
  CHECK(objects({0xA5, 0x10}, "never written"));
  CHECK(objects({0xAD, 0x07, 0x20}, "write-only"));
  CHECK(objects({0xAD, 0x00, 0x40}, "write-only"));
  CHECK(objects({0x8D, 0x00, 0xC0}, "ROM"));
  CHECK(objects({0x02}, "opcode"));
  CHECK(objects({0x9C, 0x04, 0x40, 0x8D, 0x06, 0x40}, "zero size"));

  // A 9 x 9 blit, then a store some cycles after its START. The gaps include two spare cycles.
  for (const auto& [address, gap] : {std::pair(0x4000, 76),
                                     {0x4002, 76},
                                     {0x4004, 76},
                                     {0x4006, 83},
                                     {0x4007, 84},
                                     {0x2005, 84},
                                     {0x2007, 84}}) {
    for (const int cycles : {gap - 1, gap}) {
      std::vector<int> program{0x8D, 0x04, 0x40, 0x8D, 0x05, 0x40, 0x8D, 0x06, 0x40};
      if (cycles % 2 != 0) program.insert(program.end(), {0x85, 0x00});
      program.insert(program.end(), static_cast<std::size_t>(cycles - 4 - 3 * (cycles % 2)) / 2, 0xEA);
      program.insert(program.end(), {0x8D, address & 255, address >> 8});
      CHECK(objects(program, "unsafe blitter timing") == (cycles < gap));
    }
  }
}

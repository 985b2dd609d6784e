// Runs on QEMU's Cortex-M7: loads a game's pdex.elf as a Playdate would, and runs it frame by frame.
// Usage: firmware PDEX.ELF DATA_FOLDER FRAMES CLOCK_SECONDS MENU_ITEM
// It prints the frames' costs and the game's log, and leaves the display's bytes in DATA_FOLDER/panel.
#include <elf.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <vector>

#include "board.hpp"
#include "console.hpp"

namespace {

using stand_in::device;

/// Where the first Playdates put a game, and where this board has the same 16 MB.
constexpr std::uint32_t load_address = 0x60000000, load_room = 16 << 20;

void require(bool holds, const char* problem) {
  if (!holds) stand_in::api.system->error("%s", problem);
}

template <class T>
std::vector<T> read_items(std::FILE* file, std::uint32_t offset, std::size_t count) {
  std::vector<T> items(count);
  require(std::fseek(file, static_cast<long>(offset), SEEK_SET) == 0 &&
              std::fread(items.data(), sizeof(T), count, file) == count,
          "The game's file is cut short.");
  return items;
}

/// The real loader adds the address to whole words, and does nothing else: no other patch, and no
/// constructor.
decltype(&eventHandler) load(const char* path) {
  std::FILE* const file = std::fopen(path, "rb");
  require(file != nullptr, "The game's file cannot be opened.");
  auto* const image = reinterpret_cast<std::uint8_t*>(load_address);  // NOLINT(performance-no-int-to-ptr)
  const Elf32_Ehdr header = read_items<Elf32_Ehdr>(file, 0, 1)[0];
  const auto sections = read_items<Elf32_Shdr>(file, header.e_shoff, header.e_shnum);
  for (const Elf32_Shdr& section : sections) {
    if ((section.sh_flags & SHF_ALLOC) == 0) continue;
    require(section.sh_addr + section.sh_size <= load_room, "The game does not fit in 16 MB.");
    if (section.sh_type == SHT_NOBITS) continue;  // The board's RAM starts as zeros.
    std::memcpy(image + section.sh_addr, read_items<char>(file, section.sh_offset, section.sh_size).data(),
                section.sh_size);
  }
  constexpr unsigned whole_word = 2;  // R_ARM_ABS32
  for (const Elf32_Shdr& section : sections) {
    if (section.sh_type != SHT_REL || (sections[section.sh_info].sh_flags & SHF_ALLOC) == 0) continue;
    for (const Elf32_Rel& patch :
         read_items<Elf32_Rel>(file, section.sh_offset, section.sh_size / sizeof(Elf32_Rel))) {
      if (ELF32_R_TYPE(patch.r_info) == whole_word)
        *reinterpret_cast<std::uint32_t*>(image + patch.r_offset) += load_address;
    }
  }
  std::fclose(file);
  return reinterpret_cast<decltype(&eventHandler)>(image + header.e_entry);
}

std::uint32_t frame_start = 0;

}  // namespace

int main(int count, char** arguments) {
  require(count == 6, "Usage: firmware PDEX.ELF DATA_FOLDER FRAMES CLOCK_SECONDS MENU_ITEM");
  const auto send = [entry = load(arguments[1])](PDSystemEvent event) { entry(&stand_in::api, event, 0); };
  device.data_folder = arguments[2];
  const unsigned long frames = std::strtoul(arguments[3], nullptr, 10);
  device.seconds_since_epoch = static_cast<unsigned>(std::strtoul(arguments[4], nullptr, 10));
  // A make-believe clock, of one instruction a cycle.
  device.clock = [] { return static_cast<float>(board::instructions_since(frame_start)) / 168e6F; };

  std::size_t stack = board::measure([&] { send(kEventInit); }).stack_bytes;
  require(device.on_update != nullptr, "The game set no update callback.");
  require(std::strcmp(arguments[5], "none") == 0 || device.choose(arguments[5]),
          "The game has no such menu item.");

  std::uint64_t total = 0;
  unsigned long worst = 0, worst_frame = 0;
  for (unsigned long frame = 1; frame <= frames; ++frame) {
    const board::cost cost = board::measure([] {
      frame_start = board::ticks();
      device.update();
    });
    device.refresh();
    require(device.panel == device.frame, "The game changed a row that it did not mark.");
    total += cost.instructions;
    stack = std::max(stack, cost.stack_bytes);
    if (cost.instructions > worst) worst = cost.instructions, worst_frame = frame;
  }
  send(kEventTerminate);

  std::FILE* const panel = std::fopen((device.data_folder + "/panel").c_str(), "wb");
  require(panel != nullptr && std::fwrite(device.panel.data(), device.panel.size(), 1, panel) == 1 &&
              std::fclose(panel) == 0,
          "The picture cannot be saved.");
  std::printf("mean frame %lu instructions\nworst frame %lu instructions, at frame %lu\nstack %u bytes\n%s",
              static_cast<unsigned long>(total / std::max(frames, 1UL)), worst, worst_frame,
              static_cast<unsigned>(stack), device.log.c_str());
}

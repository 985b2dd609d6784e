// Runs the shmup's device build on QEMU's Cortex-M7, and saves what its display shows.
#include <stb_image_write.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <optional>
#include <sstream>

#include <CLI/CLI.hpp>

#include "shell/files.hpp"
#include "shell/replay.hpp"

namespace {

namespace fs = std::filesystem;

constexpr int width = 400, height = 240, row_bytes = 52, preview_frames = 1500;

struct options {
  std::optional<std::size_t> frames;
  std::uint32_t seed = 1;
  std::string screenshot, replay;
  bool stress = false;
};

/// The stand-in's data folder.
struct scratch_folder {
  std::string path = fs::temp_directory_path() / "playdate-XXXXXX";

  scratch_folder() {
    if (mkdtemp(path.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make " + path);
  }
  scratch_folder(const scratch_folder&) = delete;
  ~scratch_folder() { fs::remove_all(path); }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path + "/" + name, std::ios::binary).rdbuf();
    return bytes.str();
  }
};

/// The form that shmup/main.cpp reads.
std::string as_replay_bin(const desktop::replay& tape) {
  return std::string(reinterpret_cast<const char*>(&tape.seed), sizeof tape.seed)
      .append(reinterpret_cast<const char*>(tape.inputs.data()), tape.inputs.size() * sizeof(games::input));
}

std::string as_png(const std::string& panel) {
  std::string grey, png;
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x)
      grey += (panel.at(y * row_bytes + x / 8) & 0x80 >> x % 8) != 0 ? '\xFF' : '\0';
  }
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
  };
  stbi_write_png_to_func(append, &png, width, height, 1, grey.data(), width);
  return png;
}

/// Gives what the firmware printed. Paths reach the shell as variables, so that it reads nothing into them.
std::string run_firmware(const scratch_folder& data, std::size_t frames, const options& chosen) {
  fs::copy_file(GAME, data.path + "/pdex.elf");
  setenv("PLAYDATE_DATA", data.path.c_str(), 1);
  setenv("PLAYDATE_RUN", RUN_ON_BOARD, 1);
  setenv("PLAYDATE_FIRMWARE", FIRMWARE, 1);
  const std::string command = R"(cd "$PLAYDATE_DATA" && "$PLAYDATE_RUN" "$PLAYDATE_FIRMWARE" pdex.elf . )" +
                              std::to_string(frames) + " " + std::to_string(chosen.seed) +
                              (chosen.stress ? " stress" : " none") + " >log";
  if (std::system(command.c_str()) != 0) throw std::runtime_error("the game did not run to its end");
  return data.read("log");
}

void run(options chosen, const char* program) {
  const scratch_folder data;
  desktop::replay tape;
  std::size_t frames = chosen.frames.value_or(preview_frames);
  if (!chosen.replay.empty()) {
    tape = desktop::load_replay(chosen.replay);
    if (tape.game != "shmup")
      throw std::runtime_error("cannot play " + chosen.replay + ": it is not a replay of shmup");
    desktop::write_file(data.path + "/replay.bin", as_replay_bin(tape));
    frames = std::min(chosen.frames.value_or(SIZE_MAX), tape.inputs.size());
  } else if (!chosen.frames) {
    std::cout << "The emulator has no window, so the game plays itself for " << frames << " frames."
              << std::endl;
    if (chosen.screenshot.empty()) chosen.screenshot = std::string(program) + ".png";
  }
  desktop::require_separate({chosen.replay, chosen.screenshot});
  if (!chosen.screenshot.empty()) desktop::require_writable(chosen.screenshot);

  const std::string log = run_firmware(data, frames, chosen);
  if (!chosen.screenshot.empty()) {
    desktop::write_file(chosen.screenshot, as_png(data.read("panel")));
    std::cout << "Saved " << fs::absolute(chosen.screenshot).string() << "\n";
  }
  if (chosen.stress)
    std::cout << "The stand-in's clock is make-believe: its times and rates say nothing about a device.\n";
  std::cout << "Counted under QEMU, which is not device time:\n" << log;
  if (!chosen.replay.empty() && frames == tape.inputs.size() && !log.ends_with("hash " + tape.hash + "\n")) {
    throw std::runtime_error(chosen.replay + " ended on another hash than it records");
  }
}

}  // namespace

int main(int count, char** arguments) {
  options chosen;
  CLI::App app("The shmup, built for a Playdate and run under QEMU", "playdate");
  // Left to itself, CLI11 reads 010 as 8.
  const auto decimal = [](std::string text) {
    return text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
  };
  app.add_option("--frames", chosen.frames, "Play so many frames, then print the state's hash")
      ->transform(decimal)
      ->check(CLI::Range(0, 100'000'000));
  auto* seed = app.add_option("--seed", chosen.seed, "Choose the game")
                   ->transform(decimal)
                   ->check(CLI::Range(0U, UINT32_MAX));
  app.add_option("--screenshot", chosen.screenshot, "Save the last frame")->type_name("FILE.png");
  auto* stress = app.add_flag("--stress", chosen.stress, "Show the stress screen");
  app.add_option("--replay", chosen.replay, "Play a replay of the desktop shmup and check its hash")
      ->type_name("FILE")
      ->excludes(seed, stress);
  try {
    app.parse(count, arguments);
    run(chosen, arguments[0]);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    std::cerr << "playdate: " << error.what() << "\n";
    return 1;
  }
}

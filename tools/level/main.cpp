// hailshot-level MAP OUTPUT [--array NAME]
#include <CLI/CLI.hpp>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "level.hpp"

namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_map = 4 << 20;

std::string read_map(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string text(largest_map + 1, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (file.good()) throw level::map_error("it is larger than 4 MB");
  if (!file.eof()) throw level::map_error("it cannot be read");
  text.resize(static_cast<std::size_t>(file.gcount()));
  return text;
}

std::string as_c_array(const level::bytes& bytes, const std::string& name) {
  std::string text = "/* Made by hailshot-level. */\nstatic const unsigned char " + name + "[] = {";
  for (std::size_t i = 0; i < bytes.size(); ++i)
    text += (i % 16 ? " " : "\n  ") + std::to_string(bytes[i]) + ",";
  return text + "\n};\n";
}

/// Replaces the file whole or not at all.
void write_whole(const fs::path& path, const std::string& contents) {
  if (fs::exists(path) && !fs::is_regular_file(path))
    throw std::runtime_error(path.string() + ": not a plain file");
  const fs::path target = fs::weakly_canonical(path), draft = fs::path(target) += ".partial";
  std::ofstream file(draft, std::ios::binary);
  file << contents;
  file.close();
  std::error_code error;
  if (file) fs::rename(draft, target, error);
  if (file && !error) return;
  fs::remove(draft, error);
  throw std::runtime_error(path.string() + ": it cannot be written");
}

std::string check_identifier(const std::string& name) {
  const bool valid =
      !name.empty() && !std::isdigit(static_cast<unsigned char>(name[0])) &&
      std::all_of(name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) || c == '_'; });
  return valid ? "" : "the name must be a C identifier";
}

}  // namespace

int main(int argc, char** argv) {
  std::string map, output, array;
  CLI::App app("Makes a hailshot level from a 16 x 16 map that Tiled saved as JSON.");
  app.add_option("map", map, "The .tmj or .json file")->required()->check(CLI::ExistingFile);
  app.add_option("output", output, "The file to write")->required();
  app.add_option("--array", array, "Write C source for an array of this name, not raw bytes")
      ->check(check_identifier);
  CLI11_PARSE(app, argc, argv);

  try {
    if (fs::exists(output) && fs::equivalent(map, output))
      throw level::map_error("the output would replace it");
    const level::bytes bytes = level::from_tiled(read_map(map));
    write_whole(output, array.empty() ? std::string(bytes.begin(), bytes.end()) : as_c_array(bytes, array));
    return 0;
  } catch (const level::map_error& error) {
    std::cerr << map << ": " << error.what() << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
  }
  return 1;
}

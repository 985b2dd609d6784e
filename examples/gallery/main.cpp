// Usage: gallery FOLDER   Plays each exhibit, and writes its picture and a page
// that shows its code.
#include <stb_image_write.h>

#include <array>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "exhibits.hpp"

namespace gallery {
namespace {

constexpr int side = 256;
constexpr int ticks = 120;

using colour = std::array<std::uint8_t, 3>;
constexpr colour night{14, 16, 34}, white{255, 255, 255}, grey{120, 126, 150};
constexpr std::array<colour, 4> by_kind{
    {{255, 96, 150}, {80, 200, 255}, {255, 210, 80}, {130, 240, 150}}};

class picture {
 public:
  void disc(hail::vec2<float> at, float radius, colour ink, float opacity = 1) {
    const auto pixel = [](float v) {
      return hail::clamp(hail::floor_to_int(v), 0, side - 1);
    };
    for (int y = pixel(at.y - radius - 1); y <= pixel(at.y + radius + 1); ++y) {
      for (int x = pixel(at.x - radius - 1); x <= pixel(at.x + radius + 1);
           ++x) {
        const hail::vec2 centre{static_cast<float>(x) + 0.5F,
                                static_cast<float>(y) + 0.5F};
        const float inside = radius + 0.5F - hail::distance(at, centre);
        const int index = y * side + x;
        blend(pixels_[static_cast<std::size_t>(index)], ink,
              hail::clamp(inside, 0.0F, 1.0F) * opacity);
      }
    }
  }

  void save(const std::filesystem::path& file) const {
    if (stbi_write_png(file.c_str(), side, side, 3, pixels_.data(), 0) == 0) {
      throw std::runtime_error("cannot write " + file.string());
    }
  }

 private:
  static void blend(colour& under, colour ink, float share) {
    for (std::size_t i = 0; i < under.size(); ++i) {
      under[i] = static_cast<std::uint8_t>(hail::lerp(
          static_cast<float>(under[i]), static_cast<float>(ink[i]), share));
    }
  }

  std::vector<colour> pixels_{std::size_t{side} * side, night};
};

class book {
 public:
  explicit book(const std::filesystem::path& folder) : folder_(folder) {
    source_ =
        (std::ostringstream{} << std::ifstream(EXHIBITS_FILE).rdbuf()).str();
    std::filesystem::create_directories(folder);
    page_.exceptions(std::ios::failbit | std::ios::badbit);
    page_.open(folder / "README.md");
    page_ << R"(# Gallery

Each picture shows tick 120 of the code beside it, which calls `tick` and then
`move` on every tick. The grey ring is `boss` and the white dot is `player`; both
come from [stage.hpp](../../examples/gallery/stage.hpp), as does the pool.
[Patterns](../patterns.md) and [motion](../motion.md) explain the calls.

The program `gallery` writes this page and its pictures from
[exhibits.hpp](../../examples/gallery/exhibits.hpp):
`build/gcc/bin/gallery docs/gallery`.
)";
  }

  /// The last `trail` ticks leave faint marks.
  template <class Exhibit>
  void add(const std::string& name, int trail) {
    const auto shown = std::make_unique<Exhibit>();
    picture image;
    image.disc(hail::position_of(shown->boss), 7, grey);
    image.disc(hail::position_of(shown->boss), 5, night);
    image.disc(shown->player, 3, white);
    for (int tick = 1; tick <= ticks; ++tick) {
      shown->tick();
      shown->move();
      if (tick + trail < ticks) continue;
      for (auto b : shown->bullets)
        image.disc(hail::position_of(b), 0.7F, by_kind[b.kind], 0.15F);
    }
    for (auto b : shown->bullets) {
      image.disc(hail::position_of(b), b.radius, by_kind[b.kind]);
      image.disc(hail::position_of(b), b.radius / 2, white, 0.8F);
    }
    image.save(folder_ / (name + ".png"));
    describe(name);
  }

 private:
  void describe(const std::string& name) {
    const std::size_t code = source_.find("\nstruct " + name + " ");
    const std::size_t title = source_.rfind("/// ", code) + 4;
    const std::size_t end = source_.find("\n};", code) + 3;
    page_ << "\n## " << source_.substr(title, code - title)
          << "\n\n<table><tr><td>\n\n![" << name << "](" << name
          << ".png)\n\n</td><td>\n\n```cpp" << source_.substr(code, end - code)
          << "\n```\n\n</td></tr></table>\n";
  }

  std::filesystem::path folder_;
  std::string source_;
  std::ofstream page_;
};

void write(const std::filesystem::path& folder) {
  book all(folder);
  all.add<ring>("ring", 6);
  all.add<fan>("fan", 6);
  all.add<spiral>("spiral", 6);
  all.add<stack>("stack", 6);
  all.add<aimed>("aimed", 6);
  all.add<spread>("spread", 6);
  all.add<nested>("nested", ticks);
  all.add<splitting>("splitting", ticks);
  all.add<redirecting>("redirecting", ticks);
  all.add<accelerating>("accelerating", 6);
  all.add<turning>("turning", 25);
  all.add<weaving>("weaving", 25);
  all.add<orbiting>("orbiting", ticks);
  all.add<homing>("homing", ticks);
  all.add<waves>("waves", ticks);
  all.add<formations>("formations", ticks);
  all.add<spell>("spell", 6);
}

}  // namespace
}  // namespace gallery

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("usage: gallery FOLDER");
  gallery::write(argv[1]);
} catch (const std::exception& error) {
  std::cerr << "gallery: " << error.what() << '\n';
  return 1;
}

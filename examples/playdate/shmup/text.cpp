// A font of 3 x 5 dots, drawn at twice the size on a dark ground.
#include <string_view>

#include "display.hpp"

namespace {

constexpr std::string_view letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ.:*-";

/// An octal digit for each row, from the top.
constexpr std::uint16_t shapes[letters.size()]{
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717,  // 0 to 9
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,  // A to J
    055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222,  // K to T
    055557, 055522, 055775, 055255, 055222, 071247, 000002, 002020, 005250, 000700};

}  // namespace

void display::paint_font() {
  const hail::mono_sprite cell{.width = glyph_width, .height = 12, .pivot = {0, 0}, .frames = letters.size()};
  sprites.set(glyph, cell, [](int x, int y, int letter, int /*turn*/) {
    const bool inside = x >= 1 && x <= 6 && y >= 1 && y <= 10;
    return inside && (shapes[letter] << ((y - 1) / 2 * 3 + (x - 1) / 2) & 040000) != 0 ? hail::ink::light
                                                                                       : hail::ink::dark;
  });
}

void display::stamp(hail::sprite_kind kind, int x, int y, int age) {
  screen.draw(sprites[kind], hail::mono_look{.at = {x, y}, .age = age});
}

int display::write(int x, int y, const char* text) {
  for (; *text != '\0'; ++text, x += glyph_width) {
    if (const std::size_t letter = letters.find(*text); letter != std::string_view::npos)
      stamp(glyph, x, y, static_cast<int>(letter));
  }
  return x;
}

int display::write(int x, int y, std::uint32_t number, int least_digits) {
  if (number >= 10 || least_digits > 1) x = write(x, y, number / 10, least_digits - 1);
  stamp(glyph, x, y, static_cast<int>(number % 10));
  return x + glyph_width;
}

void display::write_centred(int y, const char* text) {
  write((hail::playdate_screen::width - static_cast<int>(std::string_view(text).size()) * glyph_width) / 2, y,
        text);
}

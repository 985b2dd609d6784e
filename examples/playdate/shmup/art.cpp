// The 1-bit art. Small things are drawn in text; things that turn are made from shapes.
#include <initializer_list>
#include <string_view>

#include "display.hpp"

namespace {

using namespace hail::literals;
using hail::ink, hail::abs, shmup::point, shmup::sprite;

enum layer : int { scenery, effects, friends, foes, hero, marks, danger };

ink light_if(bool inside) { return inside ? ink::light : ink::clear; }

/// A 4 x 4 ordered dither, for a `tone` from 0 to 16.
bool dithered(int x, int y, int tone) {
  const auto two_by_two = [](int a, int b) { return (a ^ b) % 2 * 2 + b % 2; };
  return 4 * two_by_two(x % 2, y % 2) + two_by_two(x / 2 % 2, y / 2 % 2) < tone;
}

/// The upper half of a picture, middle row included, of '#' for light and '.' for dark.
struct mirrored {
  std::initializer_list<std::string_view> rows;

  [[nodiscard]] int width() const { return static_cast<int>(rows.begin()->size()); }
  [[nodiscard]] int height() const { return 2 * static_cast<int>(rows.size()) - 1; }
  [[nodiscard]] ink at(int x, int y) const {
    if (x < 0 || x >= width() || y < 0 || y >= height()) return ink::clear;
    const char pixel = rows.begin()[hail::lesser(y, height() - 1 - y)][static_cast<std::size_t>(x)];
    return pixel == '.' ? ink::dark : light_if(pixel == '#');
  }
};

class painter {
 public:
  explicit painter(display& out) : out_(out) {}

  /// `shape(p, frame)` is the ink at `p` from the centre, facing +x. A dark outline keeps it clear of what it
  /// covers.
  using shape_function = ink (*)(point, int);
  void shaped(hail::sprite_kind kind, hail::mono_sprite cell, shape_function shape) {
    cell.height = cell.width;
    const float middle = static_cast<float>(cell.width - 1) / 2;
    outlined(kind, cell, [&](int x, int y, int frame, int turn) {
      const point p{static_cast<float>(x) - middle, static_cast<float>(y) - middle};
      return shape(turn == 0 ? p : hail::rotated(p, -hail::circle_over(cell.turns) * turn), frame);
    });
  }

  void drawn(hail::sprite_kind kind, int layer, mirrored picture) {
    outlined(kind, {.width = picture.width() + 2, .height = picture.height() + 2, .layer = layer},
             [&](int x, int y, int, int) { return picture.at(x - 1, y - 1); });
  }

 private:
  template <class Paint>
  void outlined(hail::sprite_kind kind, const hail::mono_sprite& cell, Paint paint) {
    static ink sketch[66][66];  // The picture being set, with a clear border.
    const auto set = [&](auto& table, hail::sprite_kind as, bool solid) {
      table.set(as, cell, [&](int x, int y, int frame, int turn) {
        for (int row = -1; x == 0 && y == 0 && row <= cell.height; ++row) {
          for (int column = -1; column <= cell.width; ++column) {
            const bool inside = row >= 0 && row < cell.height && column >= 0 && column < cell.width;
            sketch[row + 1][column + 1] = inside ? paint(column, row, frame, turn) : ink::clear;
          }
        }
        if (const ink own = sketch[y + 1][x + 1]; own != ink::clear) return solid ? ink::light : own;
        for (const ink beside :
             {sketch[y][x + 1], sketch[y + 2][x + 1], sketch[y + 1][x], sketch[y + 1][x + 2]}) {
          if (beside == ink::light) return ink::dark;
        }
        return ink::clear;
      });
    };
    cell.layer == danger ? set(out_.bullet_sprites, kind, false) : set(out_.sprites, kind, false);
    if (cell.layer == foes) set(out_.sprites, flashing + kind.value, true);
  }

  display& out_;
};

/// `p` turned into the nearest of `arms` equal sectors, and mirrored into its upper half.
point folded(point p, int arms, hail::angle spin) {
  const hail::angle arm = hail::circle_over(arms) * hail::sector(hail::angle_of(p) - spin, arms) + spin;
  const point along = hail::rotated(p, -arm);
  return {along.x, abs(along.y)};
}

ink snowflake(point p, int frame) {
  const point q = folded(p, 6, 7.5_deg * frame);
  if (q.x < 14) {
    const bool lit = q.x > 12 || (q.x > 9.5F && q.y < 1) ||
                     (abs(p.y) < 6 - p.x * p.x / 14 && abs(p.x) > 2.5F - p.y * p.y / 14);
    return lit ? ink::light : ink::dark;
  }
  const auto barb = [&](float root, float length) {
    return abs(q.x - root - q.y * 0.6F) < 1.3F && q.y < length;
  };
  return light_if((q.y < 1.6F && q.x + q.y < 31) || barb(16, 8.5F) || barb(22, 6) || barb(27, 3));
}

ink spinner(point p, int frame) {
  const point q = folded(p, 4, 15_deg * frame);
  const float distance = hail::length(p);
  if (distance < 6) return distance > 4.5F || distance < 2.2F ? ink::light : ink::dark;
  return light_if(q.y < (11.5F - q.x) * 0.6F);
}

ink blast(point p, int frame) {
  const auto age = static_cast<float>(frame);
  const float outer = 6 + 1.8F * age, distance = hail::length(p);
  return light_if(distance < outer && distance > 3 * age - 2 &&
                  dithered(static_cast<int>(p.x + 16), static_cast<int>(p.y + 16), 14 - 2 * frame));
}

void paint_ships(painter& art) {
  art.drawn(sprite::ship, hero,
            {{"  ####              ", "   #####            ", "    #..###          ", "#   ##...####       ",
              "## ######...####    ", " ######..###...###  ", "   .###..####.######"}});
  art.drawn(sprite::dart, foes,
            {{"            ###", "          #### ", "        ###.#  ", "      ###..##  ", "   ####...##   ",
              " ###..##..#####", "###...##...#.. "}});
  art.drawn(sprite::wasp, foes,
            {{"        #####  ", "      ##....## ", "#    #....###  ", " #   #..###    ", "  ### ###.#    ",
              " #..####.##.#  ", " #######.##.###"}});
  art.drawn(sprite::mine, foes,
            {{"       #       ", "       #       ", "  ## ##### ##  ", "  ####...####  ", "   #.......#   ",
              "  ##..###..##  ", "  #..#####..#  ", "###..##.##..###"}});
  art.drawn(sprite::carrier, foes,
            {{"        ###########    ", "      ###.........###  ", "   ####..#.#.#.#...####",
              "      ###.........###  ", "        ###########    ", "          #.#.#        ",
              "    ################   ", "  ###..............##  ", " ##..###..#######...###",
              "##..####..##...##...#. ", "#...####..##.#.##...###"}});
  art.shaped(sprite::spinner, {.width = 25, .layer = foes, .frames = 6, .ticks_per_frame = 3}, spinner);
  art.shaped(sprite::boss, {.width = 64, .layer = foes, .frames = 8, .ticks_per_frame = 5}, snowflake);
}

/// What hurts is solid and bright; what does not is thin or boxed.
void paint_bullets(painter& art) {
  art.drawn(sprite::hail, danger, {{" ### ", "#####", "#####"}});
  art.drawn(sprite::sleet, danger, {{"  #  ", " ### ", "#####"}});
  art.drawn(sprite::ember, danger, {{" ### ", "##.##", "#...#"}});
  art.shaped(sprite::needle, {.width = 8, .layer = danger, .turns = 16},
             [](point p, int) { return light_if(abs(p.x) < 3.6F && abs(p.y) < 1.05F); });
  art.shaped(sprite::orb, {.width = 13, .layer = danger}, [](point p, int) {
    const float distance = hail::length(p);
    return distance > 2.9F && distance < 3.9F ? ink::dark : light_if(distance < 5.7F);
  });
  art.drawn(ball, marks, {{" #### ", "######", "###.##"}});

  art.drawn(sprite::shot, friends, {{"      #### ", "# # #######"}});
  art.drawn(sprite::gem, friends, {{" # ", "#.#"}});
  art.drawn(sprite::power, friends,
            {{"###########", "#.........#", "#.##..##..#", "#..##..##.#", "#...##..###", "#....##..##"}});
  art.drawn(sprite::bomb, friends,
            {{"###########", "#.........#", "#.#..#..#.#", "#..#.#.#..#", "#...###...#", "#.#######.#"}});
  art.drawn(sprite::life, friends,
            {{"###########", "#.........#", "#...###...#", "#...###...#", "#.#######.#", "#.#######.#"}});
  art.shaped(sprite::spark, {.width = 3, .layer = effects, .frames = 2, .ticks_per_frame = 8, .loops = false},
             [](point p, int frame) { return light_if(abs(p.x) + abs(p.y) <= (frame == 0 ? 1.0F : 0.0F)); });
  art.shaped(sprite::blast,
             {.width = 32,
              .layer = effects,
              .frames = 6,
              .ticks_per_frame = shmup::effect_ticks / 6,
              .loops = false},
             blast);
  art.drawn(core, marks, {{" ... ", ".###.", ".###."}});
}

}  // namespace

void display::paint() {
  painter art(*this);
  paint_ships(art);
  paint_bullets(art);
  paint_font();

  const auto light = [](int, int, int, int) { return ink::light; };
  sprites.set(panel, {.width = 240, .height = 112, .pivot = {0, 0}},
              [](int, int, int, int) { return ink::dark; });
  sprites.set(star, {.width = 1, .height = 1}, light);
  sprites.set(dot, {.width = 2, .height = 2}, light);
  sprites.set(ray, {.width = 8, .height = 5},
              [](int x, int y, int, int) { return light_if(y % 4 != 0 || x % 4 < 2); });
  sprites.set(beam, {.width = 8, .height = 8}, [](int x, int y, int, int) {
    return light_if(abs(static_cast<float>(x) - 3.5F) + abs(static_cast<float>(y) - 3.5F) <= 5);
  });

  // The rim of a frozen planet, dim enough for bullets to read against it.
  for (int y = 0; y < hail::playdate_screen::height; ++y) {
    for (int x = 0; x < hail::playdate_screen::width; ++x) {
      const float depth = 460 - hail::length(point{static_cast<float>(x - 130), static_cast<float>(y - 650)});
      const int tone = depth < 0 ? 0 : depth < 1.5F ? 8 : depth < 7 ? 4 : depth < 20 ? 2 : 1;
      if (dithered(x, y, tone))
        sky[y * hail::playdate_screen::row_bytes + x / 8] |= static_cast<std::uint8_t>(0x80 >> x % 8);
    }
  }
}

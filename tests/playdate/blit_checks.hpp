// The blitter against a model that sets one pixel at a time. It runs on the host and on the board.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include <hailshot/draw/blit.hpp>
#include <hailshot/math/random.hpp>
#include <hailshot/pool.hpp>

namespace blit_model {

constexpr int kinds = 6;

template <template <class> class F>
struct Thing {
  F<float> x{}, y{};
  F<int> kind{}, age{}, turn{};
};

struct art {
  hail::mono_sprite sprite;
  std::uint32_t seed = 0;

  hail::ink operator()(int x, int y, int frame, int turn) const {
    const int place = ((turn * 8 + frame) * 512 + y) * 512 + x;
    return static_cast<hail::ink>(hail::random(static_cast<std::uint64_t>(place) << 32 | seed).below(3));
  }
};

inline art random_art(hail::random& random) {
  const int reach = random.chance(1, 2) ? 10 : random.chance(2, 3) ? 27 : 80;
  const auto sometimes = [&](int most) {
    return reach < 80 && random.chance(1, 3) ? random.between(1, most) : 1;
  };
  return {
      {.width = random.between(1, reach),
       .height = random.between(1, reach),
       .layer = random.between(-1, 1),
       .pivot = {static_cast<float>(random.between(0, 4)) / 4, static_cast<float>(random.between(0, 4)) / 4},
       .frames = sometimes(3),
       .ticks_per_frame = random.between(1, 3),
       .loops = random.chance(1, 2),
       .turns = sometimes(4)},
      random.next()};
}

template <class Screen>
struct canvas {
  std::vector<std::uint8_t> bytes =
      std::vector<std::uint8_t>(std::size_t{Screen::row_bytes} * Screen::height);
  std::vector<bool> rows = std::vector<bool>(Screen::height);

  void draw(const art& picture, const hail::value<Thing>& thing) {
    const hail::mono_sprite& s = picture.sprite;
    const int left = hail::floor_to_int(thing.x) - static_cast<int>(s.pivot.x * static_cast<float>(s.width));
    const int top = hail::floor_to_int(thing.y) - static_cast<int>(s.pivot.y * static_cast<float>(s.height));
    const int step = thing.age / s.ticks_per_frame,
              frame = s.loops ? step % s.frames : std::min(step, s.frames - 1);
    // A tiny sprite counts as 9 x 8 when it notes its rows.
    if (left >= Screen::width || left + std::max(s.width, 9) <= 0) return;
    for (int y = std::max(top, 0); y < std::min(top + std::max(s.height, 8), int{Screen::height}); ++y) {
      rows[static_cast<std::size_t>(y)] = true;
      for (int x = std::max(left, 0); y < top + s.height && x < std::min(left + s.width, int{Screen::width});
           ++x) {
        const hail::ink pixel = picture(x - left, y - top, frame, thing.turn % s.turns);
        const int at = y * Screen::row_bytes + x / 8, bit = 0x80 >> x % 8;
        std::uint8_t& byte = bytes[static_cast<std::size_t>(at)];
        if (pixel != hail::ink::clear)
          byte = static_cast<std::uint8_t>(pixel == hail::ink::light ? byte | bit : byte & ~bit);
      }
    }
  }
};

/// Each frame is erased to a backdrop and drawn, then the reported rows are copied to a panel.
template <class Screen, class Expect>
void check(int frames, Expect expect) {
  hail::random random(Screen::width);
  const auto table = std::make_unique<hail::mono_table<kinds, 262144>>();
  const auto screen = std::make_unique<Screen>();
  hail::ordered_pool<Thing, 24> pool;
  art arts[kinds];

  canvas<Screen> backdrop, last_frame;
  for (std::uint8_t& byte : backdrop.bytes) byte = static_cast<std::uint8_t>(random.next());
  std::vector<std::uint8_t> pixels(backdrop.bytes.size()), panel(pixels.size());

  for (int frame = 0; frame < frames; ++frame) {
    for (int kind = 0; kind < kinds; ++kind) {
      if (frame != 0 && !random.chance(1, 12)) continue;
      arts[kind] = random_art(random);
      table->set(kind, arts[kind].sprite, arts[kind]);
    }

    const auto coordinate = [&](int size) {
      const int around = random.chance(1, 2) ? random.between(0, size) : random.chance(1, 2) ? 0 : size;
      return static_cast<float>(around) + static_cast<float>(random.between(-900, 900)) / 64;
    };
    std::vector<hail::value<Thing>> things, extras;
    std::vector<hail::handle<Thing>> doomed;
    pool.clear();
    for (int i = random.between(0, 24); i > 0; --i) {
      const hail::value<Thing> thing{coordinate(Screen::width), coordinate(Screen::height),
                                     random.below(kinds), random.below(20), random.below(20)};
      if (random.chance(1, 5)) {
        extras.push_back(thing);
      } else if (const auto handle = pool.spawn(thing); random.chance(1, 5)) {
        doomed.push_back(handle);
      } else {
        things.push_back(thing);
      }
    }
    for (const auto handle : doomed) pool.kill(handle);

    const int only_kind = random.chance(1, 2) ? random.below(kinds) : -1;
    const auto art_of = [&](const auto& thing) -> const art& {
      return arts[only_kind < 0 ? thing.kind : only_kind];
    };
    const auto look_of = [&](const auto& thing) {
      const hail::angle facing = hail::circle_over(art_of(thing).sprite.turns) * thing.turn;
      return hail::mono_look{{thing.x, thing.y}, thing.kind, facing, thing.age};
    };
    screen->begin(pixels.data(), backdrop.bytes.data());
    if (only_kind < 0) {
      screen->draw(*table, hail::drawn(pool, look_of), hail::drawn(extras, look_of));
      things.insert(things.end(), extras.begin(), extras.end());
    } else {
      screen->draw((*table)[only_kind], hail::drawn(pool, look_of));
    }

    canvas<Screen> model = backdrop;
    for (int layer = -1; layer <= 1; ++layer) {
      for (const auto& thing : things) {
        if (art_of(thing).sprite.layer == layer) model.draw(art_of(thing), thing);
      }
    }
    expect(pixels == model.bytes, "the frame is the model's, padding included");

    int previous = -2;
    screen->end([&](int first, int last) {
      expect(previous + 1 < first && first <= last && last < Screen::height,
             "runs of rows rise and lie apart");
      previous = last;
      std::copy(&pixels[0] + first * Screen::row_bytes, &pixels[0] + (last + 1) * Screen::row_bytes,
                &panel[0] + first * Screen::row_bytes);
      for (int y = first; y <= last; ++y) {
        bool needed = frame == 0;
        for (int above = std::max(y - 7, 0); above <= y; ++above) {
          needed = needed || model.rows[static_cast<std::size_t>(above)] ||
                   last_frame.rows[static_cast<std::size_t>(above)];
        }
        expect(needed, "only rows near this frame's or the last's sprites are reported");
      }
    });
    expect(panel == pixels, "every row that changed is reported");
    last_frame = model;
  }
}

}  // namespace blit_model

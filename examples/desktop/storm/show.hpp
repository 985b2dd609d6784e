// The storm as a demo: its controls, its panel and its art.
#pragma once

#include <algorithm>
#include <cmath>

#include "fields.hpp"
#include "shell/demo.hpp"

namespace storm {

struct choices {
  int count = 100'000, pool = 0, layout = 0;
};

inline constexpr int counts[]{1000, 3000, 10'000, 30'000, 100'000, 200'000, 500'000, most_bullets};

class show final : public desktop::demo {
 public:
  choices at_start;

  /// The show opens in full swing: the last few seconds' bullets are fired and flown first.
  void start(std::uint32_t seed) override {
    seed_ = seed;
    now_ = at_start;
    held_ = {};
    tick_ = lifetime;
    refill();
  }

  void tick(games::input input) override {
    const games::input pressed = input.pressed_since(held_);
    held_ = input;
    if (pressed.y != 0) change_count(pressed.y < 0);
    if (pressed.holds(games::input::a)) change_field(now_.pool);
    if (pressed.holds(games::input::b)) change_field(now_.layout);
    fire(seed_, tick_++, now_.count, volley_);
    field_->tick(volley_);
  }

  games::input autopilot() override { return {}; }
  [[nodiscard]] std::uint64_t hash() const override { return hail::hash(field_->hash(), tick_); }

  void draw(desktop::screen& out, frame now) override {
    out.fill({0, 0, width, height}, hail::rgba(5, 5, 16));
    field_->draw(out, now.fraction, static_cast<int>(std::min(256.0, 45'000 / std::sqrt(now_.count))));
    field_->offer_to(now.inspect);
    for (const emitter& gun : emitters(seed_, tick_)) {
      out.draw({width, height}, hail::look{.at = gun.at, .kind = shape::core, .tint = color_of(gun.hue)});
    }

    const char* const paths[]{"portable", "AVX2", "AVX-512"};
    const auto dim = hail::rgba(150, 165, 200);
    out.fill({16, 48, 370, 124}, hail::rgba(6, 8, 18, 205));
    out.text(28, 58, desktop::grouped(field_->size()) + " bullets", hail::white, 3);
    out.text(28, 94, "Up, Down: count", dim);
    out.text(374, 94, paths[static_cast<int>(hail::active_path())], dim, 2, desktop::screen::align::right);
    out.text(28, 118, "Z: pool", dim);
    out.text(374, 118, pool_names[std::size_t(now_.pool)], hail::white, 2, desktop::screen::align::right);
    out.text(28, 142, "X: layout", dim);
    out.text(374, 142, layout_names[std::size_t(now_.layout)], hail::white, 2, desktop::screen::align::right);
  }

  /// The panel as one line, for screens on which it is too small to read.
  [[nodiscard]] std::string summary() const {
    return desktop::grouped(field_->size()) + " bullets in " + pool_names[std::size_t(now_.pool)] + ", " +
           layout_names[std::size_t(now_.layout)];
  }

 private:
  void refill() {
    field_ = make_field(now_.pool, now_.layout);
    for (int past = tick_ - lifetime; past < tick_; ++past) {
      fire(seed_, past, now_.count, volley_);
      field_->tick(volley_);
    }
  }

  void change_count(bool more) {
    const int* next = more ? std::upper_bound(std::begin(counts), std::end(counts), now_.count)
                           : std::lower_bound(std::begin(counts), std::end(counts), now_.count);
    if (next == (more ? std::end(counts) : std::begin(counts))) return;
    now_.count = more ? next[0] : next[-1];
  }

  void change_field(int& choice) {
    choice = (choice + 1) % 3;
    const std::vector<bullet> bullets = field_->contents();
    field_ = make_field(now_.pool, now_.layout);
    field_->add(bullets);
  }

  std::uint32_t seed_ = 0;
  int tick_ = 0;
  choices now_;
  games::input held_;
  std::unique_ptr<field> field_;
  std::vector<bullet> volley_;
};

inline desktop::atlas paint_art() {
  desktop::atlas art;
  art.add(
      shape::spark, {.width = 6, .height = 3.4F, .texture = art.glowing},
      [](float x, float y, int /*frame*/) { return desktop::paint{1, 1, 1, 1.2F * (1 - std::hypot(x, y))}; });
  art.add(shape::core, {.width = 120, .height = 120, .texture = art.glowing},
          [](float x, float y, int /*frame*/) {
            return desktop::paint{1, 1, 1, 1.6F * std::pow(std::max(1 - std::hypot(x, y), 0.0F), 3.0F)};
          });
  return art;
}

}  // namespace storm

// The shmup on the desktop shell.
#include "art.hpp"
#include "view.hpp"

namespace {

shmup::game game;

class demo final : public desktop::demo {
  void start(std::uint32_t seed) override { game.start(seed); }
  void tick(games::input input) override { game.tick(input); }
  games::input autopilot() override { return game.autopilot(); }
  [[nodiscard]] std::uint64_t hash() const override { return game.hash(); }
  void draw(desktop::screen& out, frame now) override { shmup::draw(out, game, now); }
};

}  // namespace

int main(int argc, char** argv) {
  const desktop::about info{.name = "shmup",
                            .summary = "A side-scrolling bullet hell, which also runs on a Playdate.",
                            .controls = shmup::controls,
                            .width = shmup::width * shmup::zoom,
                            .height = shmup::height * shmup::zoom,
                            .attract = true,
                            .preview_ticks = 3600};
  demo shown;
  return desktop::run(argc, argv, info, shmup::paint_art(), shown);
}

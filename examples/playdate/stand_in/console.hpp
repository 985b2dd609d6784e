// The stand-in Playdate: the calls of its pd_api.h, on plain state that a test or the firmware drives.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "../sdk.hpp"

struct LCDBitmap {
  int width, height, row_bytes;
  std::uint8_t *data, *mask;
};

namespace stand_in {

using picture = std::array<std::uint8_t, std::size_t{LCD_ROWS} * LCD_ROWSIZE>;

struct console {
  // What the game is told.
  unsigned seconds_since_epoch = 0;
  unsigned buttons = 0;
  float crank_change = 0;
  float (*clock)() = [] { return 0.0F; };  // Seconds, while `update` runs.
  std::string data_folder = ".";

  // What the game did.
  alignas(4) picture frame{};
  picture panel{};  // Takes only the rows that the game marks, as the display does.
  std::string log;
  float refresh_rate = 30;

  struct menu_item {
    std::string title;
    PDMenuItemCallbackFunction* chosen;
    void* userdata;
  };
  std::vector<menu_item> menu;
  PDCallbackFunction* on_update = nullptr;
  void* userdata = nullptr;

  unsigned buttons_before = 0;
  float elapsed = 0;
  std::array<bool, LCD_ROWS> marked{};

  /// Runs the game's callback.
  void update();
  /// Sends the marked rows to the panel, and lets the rest of the frame's time pass.
  void refresh();
  /// False if the game has no such menu item.
  bool choose(const std::string& title);
};

extern console device;
/// Its `lua` table is null until a host with Lua sets it.
extern PlaydateAPI api;

}  // namespace stand_in

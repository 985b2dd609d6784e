#include "console.hpp"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <utility>

namespace stand_in {

console device;

namespace {

void log_line(const char* format, ...) {
  char line[256];
  va_list values;
  va_start(values, format);
  std::vsnprintf(line, sizeof line, format, values);
  va_end(values);
  device.log.append(line).append("\n");
}

[[noreturn]] void stop(const char* format, ...) {
  va_list values;
  va_start(values, format);
  std::vfprintf(stderr, format, values);
  va_end(values);
  std::fputs("\n", stderr);
  std::exit(EXIT_FAILURE);
}

constexpr playdate_sys system_calls = [] {
  playdate_sys calls{};
  calls.logToConsole = log_line;
  calls.error = stop;
  calls.getSecondsSinceEpoch = [](unsigned*) { return device.seconds_since_epoch; };
  calls.setUpdateCallback = [](PDCallbackFunction* update, void* userdata) {
    device.on_update = update;
    device.userdata = userdata;
  };
  calls.getButtonState = [](PDButtons* held, PDButtons* pushed, PDButtons* released) {
    *held = static_cast<PDButtons>(device.buttons);
    *pushed = static_cast<PDButtons>(device.buttons & ~device.buttons_before);
    *released = static_cast<PDButtons>(~device.buttons & device.buttons_before);
  };
  calls.getCrankChange = [] { return std::exchange(device.crank_change, 0.0F); };
  calls.addMenuItem = [](const char* title, PDMenuItemCallbackFunction* chosen,
                         void* userdata) -> PDMenuItem* {
    device.menu.push_back({title, chosen, userdata});
    return nullptr;
  };
  calls.getElapsedTime = [] { return device.elapsed + device.clock(); };
  calls.resetElapsedTime = [] { device.elapsed = -device.clock(); };
  return calls;
}();

constexpr playdate_file file_calls = [] {
  playdate_file calls{};
  calls.open = [](const char* name, FileOptions) -> SDFile* {
    return std::fopen((device.data_folder + "/" + name).c_str(), "rb");
  };
  calls.close = [](SDFile* file) { return std::fclose(static_cast<std::FILE*>(file)); };
  calls.read = [](SDFile* file, void* bytes, unsigned count) {
    return static_cast<int>(std::fread(bytes, 1, count, static_cast<std::FILE*>(file)));
  };
  return calls;
}();

constexpr playdate_graphics graphics_calls = [] {
  playdate_graphics calls{};
  calls.getBitmapData = [](LCDBitmap* bitmap, int* width, int* height, int* row_bytes, uint8_t** mask,
                           uint8_t** data) {
    *width = bitmap->width, *height = bitmap->height, *row_bytes = bitmap->row_bytes;
    *mask = bitmap->mask, *data = bitmap->data;
  };
  calls.getFrame = [] { return device.frame.data(); };
  calls.markUpdatedRows = [](int first, int last) {
    if (first < 0 || last < first || last >= LCD_ROWS)
      stop("markUpdatedRows(%d, %d) is out of range", first, last);
    std::fill(device.marked.begin() + first, device.marked.begin() + last + 1, true);
  };
  return calls;
}();

constexpr playdate_display display_calls{{}, [](float rate) { device.refresh_rate = rate; }};

}  // namespace

PlaydateAPI api{&system_calls, &file_calls, &graphics_calls, {}, &display_calls, {}, nullptr};

void console::update() { on_update(userdata); }

void console::refresh() {
  for (std::size_t row = 0; row < LCD_ROWS; ++row) {
    if (std::exchange(marked[row], false))
      std::copy_n(&frame[row * LCD_ROWSIZE], LCD_ROWSIZE, &panel[row * LCD_ROWSIZE]);
  }
  buttons_before = buttons;
  elapsed += std::max(clock(), 1 / refresh_rate);
}

bool console::choose(const std::string& title) {
  const auto item =
      std::find_if(menu.begin(), menu.end(), [&](const menu_item& m) { return m.title == title; });
  if (item != menu.end()) item->chosen(item->userdata);
  return item != menu.end();
}

}  // namespace stand_in

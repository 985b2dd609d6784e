// An approximation of the colours that the console's composite output gives.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "cpu.hpp"

namespace model {

/// Red, green and blue for a colour byte, whose bits are HHHSSLLL: hue, saturation and brightness.
inline std::array<byte, 3> rgb_of(byte colour) {
  const double luma = 26 + 22.7 * (colour & 7), chroma = 18.0 * (colour >> 3 & 3);
  const double phase = (178 - 45.0 * (colour >> 5)) * std::numbers::pi / 180;
  const double u = chroma * std::cos(phase), v = chroma * std::sin(phase);
  const auto level = [](double value) { return static_cast<byte>(std::clamp(std::lround(value), 0L, 255L)); };
  return {level(luma + 1.14 * v), level(luma - 0.395 * u - 0.581 * v), level(luma + 2.032 * u)};
}

}  // namespace model

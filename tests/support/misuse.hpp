#pragma once

#include <functional>
#include <string>

namespace test {

/// Runs `action` and gives the first message that it sent to the misuse hook, or "".
/// Anywhere else, a call of the hook fails the running test.
std::string misuse_in(const std::function<void()>& action);

inline bool reports(const char* text, const std::function<void()>& action) {
  return misuse_in(action).find(text) != std::string::npos;
}

}  // namespace test

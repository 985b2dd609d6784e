#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include "support/misuse.hpp"

namespace test {
namespace {
std::string* expected_misuse = nullptr;
}

int path_limit = 255;

void report_misuse(const char* message) {
  if (expected_misuse == nullptr) {
    FAIL_CHECK("unexpected misuse: " << std::string(message));
  } else if (expected_misuse->empty()) {
    *expected_misuse = message;
  }
}

std::string misuse_in(const std::function<void()>& action) {
  std::string message;
  expected_misuse = &message;
  action();
  expected_misuse = nullptr;
  return message;
}

}  // namespace test

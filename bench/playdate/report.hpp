// Prints instruction counts beside their limits. The counts repeat exactly, so a test can hold them.
#pragma once

#include <cstdio>

class report {
 public:
  /// A `limit` of 0 sets none.
  void line(const char* what, float count, float limit = 0) {
    std::printf("%-58s %7.2f", what, static_cast<double>(count));
    if (limit > 0)
      std::printf("  limit %5.1f%s", static_cast<double>(limit), count > limit ? "  MISSED" : "");
    std::puts("");
    failed_ |= limit > 0 && count > limit;
  }

  void agree(bool same, const char* what) {
    if (!same) std::printf("%s gave a different result\n", what);
    failed_ |= !same;
  }

  [[nodiscard]] int exit_status() const { return failed_ ? 1 : 0; }

 private:
  bool failed_ = false;
};

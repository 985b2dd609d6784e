// Included ahead of every test source, to point the library's two hooks at the tests.
#pragma once

namespace test {
void report_misuse(const char* message);
extern int path_limit;
}  // namespace test

#define HAILSHOT_ON_MISUSE(message) ::test::report_misuse(message)
#define HAILSHOT_PATH_LIMIT static_cast<::hail::cpu_path>(::test::path_limit)

#include <cstdint>
#include <hailshot/hailshot.hpp>

std::uint64_t hash_in_other_file();

int main() { return hash_in_other_file() == hail::hash(1, 2.0F) ? 0 : 1; }

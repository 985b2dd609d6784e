#include <doctest/doctest.h>

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <set>
#include <vector>

#include <hailshot/math/random.hpp>
#include <hailshot/pool.hpp>

namespace {

struct Padded {
  char letter;
  double number;
  struct {
    bool flag;
    float samples[2];
  } inner;
  std::optional<short> maybe;
  const int* address;
};

Padded over(int byte, std::uint32_t nan_bits, const int* address) {
  Padded padded;
  std::memset(static_cast<void*>(&padded), byte, sizeof padded);
  padded.letter = 'a';
  padded.number = 2;
  padded.inner.flag = true;
  padded.inner.samples[0] = 1;
  padded.inner.samples[1] = std::bit_cast<float>(nan_bits);
  new (&padded.maybe) std::optional<short>;
  padded.address = address;
  return padded;
}

class Private {
 public:
  explicit Private(float x) : x_(x) {}
  friend void hail_hash(hail::hasher& hasher, const Private& self) { hasher.add(self.x_); }

 private:
  float x_;
};

class Combo {
  friend void hail_fields(std::type_identity<Combo>, auto field) {
    field("seconds", &Combo::seconds_);
    field("hits", &Combo::hits_);
  }
  float seconds_ = 0;
  int hits_ = 0;
};

template <template <class> class F>
struct Mixture {
  F<hail::fixed> number;
  F<Padded> padded;
  F<Private> hooked;
};
static_assert(sizeof(hail::value<Mixture>) <= 64, "Only small rows are hashed four at a time");

}  // namespace

TEST_CASE("padding, addresses and the kind of NaN do not count") {
  const int here = 0, there = 0;
  CHECK(hail::hash(over(0x00, 0x7FC00000, &here)) == hail::hash(over(0xAB, 0xFFC00123, &there)));
}

TEST_CASE("every member counts") {
  const int here = 0;
  std::array<Padded, 8> variants;
  variants.fill(over(0, 0, &here));
  variants[1].letter = 'b';
  variants[2].number = -2;
  variants[3].inner.flag = false;
  variants[4].inner.samples[1] = 1;
  variants[5].maybe = 0;
  variants[6].maybe = 1;
  variants[7].address = nullptr;
  std::set<std::uint64_t> hashes;
  for (const Padded& variant : variants) hashes.insert(hail::hash(variant));
  CHECK(hashes.size() == variants.size());
}

TEST_CASE("order and length count") {
  CHECK(hail::hash(std::array{1, 2}) != hail::hash(std::array{2, 1}));
  CHECK(hail::hash(std::array{0}) != hail::hash(std::array{0, 0}));
  CHECK(hail::hash(1, 2) != hail::hash(2, 1));
}

TEST_CASE("a pool has the hash of a list of its values") {
  hail::ordered_pool<Mixture, 16> pool;
  std::vector<hail::value<Mixture>> list;
  for (int i = 0; i < 14; ++i) {
    list.push_back({i, over(i, static_cast<std::uint32_t>(i), nullptr), Private(static_cast<float>(-i))});
    if (i % 2 == 0) list.back().padded.maybe = static_cast<short>(i);
    const auto spawned = pool.spawn(list.back());
    if (i % 5 == 3 && pool.kill(spawned)) list.pop_back();
    REQUIRE(hail::hash(pool) == hail::hash(list));
  }
}

TEST_CASE("a type may hold more of itself") {
  struct Tree {
    std::vector<Tree> branches;
  };
  CHECK(hail::hash(Tree{{Tree{}}}) == hail::hash(std::vector<std::vector<int>>(1)));
}

TEST_CASE("a class can say how it is hashed") {
  CHECK(hail::hash(Private(1)) == hail::hash(1.0F));
  CHECK(hail::hash(Private(1)) != hail::hash(Private(2)));
  CHECK(hail::hash(Combo()) == hail::hash(0.0F, 0));
}

TEST_CASE("hashes keep their released values") {
  struct Mixed {
    hail::fixed number = hail::fixed::from_raw(-123456);
    hail::random random{7};
    std::array<Padded, 1> padded{over(0, 0x7FC00000, nullptr)};
    std::optional<std::int8_t> small = -3;
  };
  CHECK(hail::hash(Mixed{}) == 0xAA8AE09DFF237E37);
  static_assert(hail::hash(hail::vec2{1.0F, 2.0F}) == hail::hash(1.0F, 2.0F));
}

// Checks every wide operation against the plain one, on edge values and on each back end that can run here.
// It needs no test library, so that the cross compilers can build it too.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <limits>
#include <vector>

namespace {
int path_limit = 2;
}
#define HAILSHOT_PATH_LIMIT static_cast<::hail::cpu_path>(path_limit)
#include <hailshot/simd.hpp>
#include <hailshot/simd/detail/interleave.hpp>
#include <hailshot/simd/detail/reduce.hpp>

namespace {

using namespace hail::detail;
using i8 = std::int8_t;
using u8 = std::uint8_t;
using i16 = std::int16_t;
using u16 = std::uint16_t;
using i32 = std::int32_t;
using u32 = std::uint32_t;
enum class colour : i8 {};

int failures = 0;

void expect(bool passed, const char* name) {
  if (!passed && ++failures < 20) std::printf("%s is wrong on path %d\n", name, path_limit);
}

template <class T>
std::vector<T> edges() {
  if constexpr (std::is_same_v<T, float>) {
    using limits = std::numeric_limits<float>;
    return {0.0F,
            -0.0F,
            1,
            -1,
            0.1F,
            -2.5F,
            127.9F,
            255.5F,
            1e-40F,
            0x1p24F,
            0x1p31F,
            -0x1p31F,
            0x1.FFFFFEp31F,
            limits::max(),
            limits::infinity(),
            -limits::infinity(),
            limits::quiet_NaN()};
  } else {
    std::vector<T> values;
    for (const u32 bits :
         {0U,          1U,          2U,          3U,          7U,          31U,         49U,
          127U,        128U,        255U,        32767U,      32768U,      65535U,      0x1000001U,
          0x12345678U, 0x7FFFFFFFU, 0x80000000U, 0x80000081U, 0xFFFFFFCFU, 0xFFFFFFFEU, 0xFFFFFFFFU}) {
      values.push_back(static_cast<T>(static_cast<underlying<T>>(bits)));
    }
    return values;
  }
}

template <class T>
bool same(T a, T b) {
  if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<u32>(a) == std::bit_cast<u32>(b) || (a != a && b != b);
  return a == b;
}

constexpr auto always = [](auto /*a*/, auto /*b*/) { return true; };

/// Compares `op` on wide and plain values, for each pair of edge values for which C++ has `defined` it.
template <class A, class B, class Op, class Defined = decltype(always)>
void check(const char* name, Op op, Defined defined = always) {
  constexpr std::size_t size = 448;  // All pairs, rounded up to whole vectors.
  std::array<A, size> a{};
  std::array<B, size> b{};
  std::array<decltype(op(a[0], b[0])), size> got{};
  std::size_t n = 0;
  for (const A x : edges<A>()) {
    for (const B y : edges<B>()) a[n] = x, b[n++] = y;
  }
  dispatch([&]<class Isa>(Isa /*isa*/) {
    for (std::size_t i = 0; i < size; i += Isa::lanes) {
      const auto result = op(load<Isa>(&a[i]), load<Isa>(&b[i]));
      static_assert(std::is_same_v<element<std::remove_const_t<decltype(result)>>, decltype(op(a[0], b[0]))>);
      store(&got[i], result);
    }
  });
  for (std::size_t i = 0; i < n; ++i) expect(!defined(a[i], b[i]) || same(got[i], op(a[i], b[i])), name);
}

#define OP(...) #__VA_ARGS__, []([[maybe_unused]] auto a, [[maybe_unused]] auto b) { return __VA_ARGS__; }
#define WHEN(...) []([[maybe_unused]] auto a, [[maybe_unused]] auto b) { return __VA_ARGS__; }

constexpr bool fits(std::int64_t n) { return n >= INT32_MIN && n <= INT32_MAX; }

template <class A, class B>
void check_comparisons() {
  check<A, B>(OP((a == b) + 2 * (a != b) + 4 * (a < b) + 8 * (a <= b) + 16 * (a > b) + 32 * (a >= b)));
}

template <class A, class B>
void check_division() {
  check<A, B>(OP(a / b), WHEN(b != 0 && (a != INT32_MIN || b != -1)));
  check<A, B>(OP(a % b), WHEN(b != 0 && (a != INT32_MIN || b != -1)));
}

void check_floats() {
  check<float, float>(OP(a + b));
  check<float, float>(OP(a - b));
  check<float, i32>(OP(a * b));
  check<u32, float>(OP(a / b));
  check<float, float>(OP(-a * b + 0.1F));
  check<float, float>(OP(minimum(a, b)));
  check<float, float>(OP(maximum(a, b)));
  check<float, float>(OP(hail::detail::bit_cast<float>(hail::detail::bit_cast<u32>(a) >> 1)));
  check_comparisons<float, float>();
  check_comparisons<float, i16>();
}

void check_integers() {
  check<i32, i32>(OP(a + b), WHEN(fits(std::int64_t{a} + b)));
  check<u32, i8>(OP(a - b));
  check<u32, u32>(OP(a * b));
  check<i16, u8>(OP(-a * +b));
  check<i32, u16>(OP((a & b) ^ (~a | 5)));
  check<i32, u8>(OP(a << b), WHEN(b < 32));
  check<i32, u8>(OP(a >> b), WHEN(b < 32));
  check<u32, i32>(OP(a >> b), WHEN(b >= 0 && b < 32));
  check<i8, u32>(OP((a >> 3) + (b >> 3) + (b << 9)));
  check<i32, i32>(OP(a / 49 + b % 7));
  check_division<i32, i32>();
  check_division<u32, u32>();
  check<i32, i32>(OP(minimum(a, b) ^ (maximum(a, b) >> 1)));
  check<u32, u32>(OP(minimum(a, b) ^ (maximum(a, b) >> 1)));
  check<i32, i32>(OP(multiply_high(a, b)));
  check<u32, u32>(OP(multiply_high(a, b)));
  check<u32, u32>(OP(multiply_high_16(a >> 16, b & 0xFFFFU)));
  check<u32, u32>(OP(lowest_bit(a >> 1 | 1U << 30) + b));
  check<i32, i32>(OP(divide_16_16(a, b)), WHEN(b != 0 && fits(std::int64_t{a} * 65536 / b)));
  check_comparisons<i32, i32>();
  check_comparisons<u32, i16>();
  check_comparisons<colour, colour>();
}

void check_conversions() {
  check<float, u8>(OP(hail::convert<i32>(a)), WHEN(a >= -0x1p31F && a < 0x1p31F));
  check<float, u8>(OP(hail::convert<u32>(a)), WHEN(a > -1 && a < 0x1p32F));
  check<float, u8>(OP(hail::convert<u8>(a)), WHEN(a > -1 && a < 256));
  check<u32, u8>(OP(hail::convert<i16>(a)));
  check<i32, u8>(OP(hail::convert<colour>(a)));
  check<u16, i32>(OP(a += b >> 1, a *= 3, a--, a));
  check<i8, u8>(OP(b = a++ * b, ++b, --a + b));
  check<bool, float>(OP(a = b));
}

void check_conditions() {
  check<float, i16>(OP(a && !b));
  check<bool, u8>(OP(a || b > 7 || false));
  check<bool, bool>(OP((a ^ b) + (a == b) * 2 + (true && a) * 4));
  check<float, i32>(OP(hail::select(b, a, 2)));
  check<u8, bool>(OP(hail::select(a > 7, b, a > 127)));
  check<u8, i32>(OP(hail::where(b < 0, a) += 200, hail::where(b == 7, a) = 1, a));
}

struct kind {
  u8 frames;
  i16 score;
  float drag;
};
constexpr std::array<kind, 3> kinds{{{1, -2, 3}, {4, 5, 6}, {255, -8, 9}}};

void check_gather() {
  static const float drags[] = {0.5F, 0.25F, 2, 3};
  static const std::vector<i16> long_table = edges<i16>();
  static const std::vector<float> none;
  check<u8, u8>(OP(hail::gather(drags, a) + hail::gather(none, b)));
  check<i32, colour>(OP(hail::gather(kinds, a, &kind::drag) + hail::gather(kinds, b, &kind::score)));
  check<i8, u32>(OP(hail::gather(long_table, a) + hail::gather(kinds, b, &kind::frames)));
  expect(hail::gather(drags, 1) == 0.25F && hail::gather(drags, -1) == 3 && hail::gather(none, 0) == 0,
         "gather");
}

template <class Isa>
void check_masks(u32 bits) {
  const auto mask = mask_of<Isa>(bits);
  expect(bits_of(mask) == bits && hail::count(mask) == std::popcount(bits) && hail::any(mask) == (bits != 0),
         "a mask");
  std::array<i16, 16> packed{};
  expect(store_compressed(packed.data(), hail::convert<i16>(-lane_indices<Isa>()), bits) ==
             u32(std::popcount(bits)),
         "a count");
  for_each_bit(bits,
               [&, at = 0U](u32 lane) mutable { expect(packed[at++] == -i32(lane), "store_compressed"); });
  if constexpr (std::is_same_v<Isa, baseline>) {
    std::array<u8, 16> bytes{};
    for_each_bit(bits, [&](u32 lane) { bytes[lane * 4 + lane % 4] = 0xFF; });
    u32 found = 0;
    for_each_bit(Isa::byte_bits(bytes.data()),
                 [&](u32 at) { found += bytes[at] == 0xFF ? 1U << at / 4 : ~0U; });
    expect(found == bits, "byte_bits");
  }
}

/// Loads and stores one member of each record, in order and by index, and must leave the others alone.
template <class Isa, class Record, class T>
void check_records(T Record::* member) {
  std::array<Record, 16> records, expected;
  auto* bytes = reinterpret_cast<u8*>(records.data());
  for (std::size_t i = 0; i < sizeof records; ++i) bytes[i] = static_cast<u8>(i * 37 % 127 + i % 2 * 128);
  std::memcpy(expected.data(), bytes, sizeof records);
  const u16 order[] = {3, 9, 0, 15, 2, 7, 1, 4, 14, 5, 13, 6, 12, 8, 11, 10};
  const auto ahead = load_member<Isa>(records.data(), records[0].*member);
  const auto shuffled = load_member<Isa>(records.data(), records[0].*member, &order[0]);
  store_member<Isa, false>(records.data(), records[0].*member, shuffled);
  store_member<Isa, false>(records.data(), records[0].*member, ahead, &order[0]);
  const auto before = expected;
  for (std::size_t i = 0; i < Isa::lanes; ++i) expected[i].*member = before[order[i]].*member;
  for (std::size_t i = 0; i < Isa::lanes; ++i) expected[order[i]].*member = before[i].*member;
  expect(std::equal(bytes, bytes + sizeof records, reinterpret_cast<const u8*>(expected.data())),
         "a record's member");
}

void check_memory() {
  struct word {
    u8 a;
    i8 b;
    i16 c;
  };
  struct pair {
    i32 a;
    u16 b;
    i16 c;
  };
  struct triple {
    u16 a, b;
    i16 c;
  };
  dispatch([]<class Isa>(Isa /*isa*/) {
    for (u32 bits = 0; bits < 1U << Isa::lanes; bits += 1 + bits / 256) check_masks<Isa>(bits);
    check_records<Isa>(&word::b);
    check_records<Isa>(&pair::a);
    check_records<Isa>(&pair::c);
    check_records<Isa>(&triple::c);
    expect(collect_bits<Isa>(37, [](std::size_t i) { return (lane_indices<Isa>() + i32(i)) % 4 == 0; }) ==
               0x1111111111,
           "collect_bits");
    for (i32 top = 0; top < i32{Isa::lanes}; ++top) {
      const auto lanes = lane_indices<Isa>();
      const auto peaked = hail::select(lanes == top, 99, lanes);
      expect(greatest_lane(peaked) == 99 && least_lane(-hail::convert<float>(peaked)) == -99,
             "extreme lanes");
      expect(sum_of_lanes(peaked) == i32{Isa::lanes * (Isa::lanes - 1) / 2} + 99 - top, "sum_of_lanes");
      expect(two_least_lanes(-peaked, lanes * 0) ==
                 std::pair{-99, top == i32{Isa::lanes} - 1 ? 1 - top : 1 - i32{Isa::lanes}},
             "two_least_lanes");
    }
    float roots[16];
    store(roots, hardware_sqrt(lane_indices<Isa, float>() * lane_indices<Isa, float>()));
    for (std::size_t i = 0; i < Isa::lanes; ++i) expect(roots[i] == static_cast<float>(i), "hardware_sqrt");
  });
}

void check_interleaving() {
  dispatch([]<class Isa>(Isa /*isa*/) {
    struct record {
      i32 before[5], a, b, c, d, after[11];
    } records[16];
    void* backwards[Isa::lanes];
    u32 columns[20][Isa::lanes];
    for (u32 lane = 0; lane < Isa::lanes; ++lane) {
      backwards[lane] = &records[Isa::lanes - 1 - lane];
      for (u32 word = 0; word < 20; ++word) columns[word][Isa::lanes - 1 - lane] = 20 * lane + word;
    }
    [&]<std::size_t... Word>(std::index_sequence<Word...>) {
      store_interleaved<Isa>(backwards, {&columns[Word][0]...});
    }(std::make_index_sequence<20>{});
    i32 words[20 * 16];
    std::memcpy(words, records, sizeof(record) * Isa::lanes);
    for (i32 i = 0; i < i32{20 * Isa::lanes}; ++i) expect(words[i] == i, "store_interleaved");

    u32 indices[Isa::lanes];
    for (u32 lane = 0; lane < Isa::lanes; ++lane) indices[lane] = (5 * lane + 3) % Isa::lanes;
    const auto [a, b, c, d] = load_four<Isa>(records, &record::a, &indices[0]);
    const auto first = hail::convert<i32>(load<Isa>(indices)) * 20 + 5;
    expect(!hail::any(a != first || b != first + 1 || c != first + 2 || d != first + 3), "load_four");
  });
}

}  // namespace

static_assert(has_simd && HAILSHOT_WIDE_CALLBACKS, "this test would compare plain values with themselves");

int main() {
  for (path_limit = static_cast<int>(hail::active_path()); path_limit >= 0; --path_limit) {
    check_floats();
    check_integers();
    check_conversions();
    check_conditions();
    check_gather();
    check_memory();
    check_interleaving();
    std::printf("checked %d lanes\n", dispatch([](auto isa) { return static_cast<int>(isa.lanes); }));
  }
  return failures == 0 ? 0 : 1;
}

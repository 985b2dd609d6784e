// A frame of the 1-bit blitter on a desktop, against shifting each row into a big-endian word.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstring>

#include "garden.hpp"
#include "scene.hpp"
#include "support/survey.hpp"

namespace bench {
namespace {

template <int Size, std::uint32_t Kinds>
struct blitting {
  template <class Store>
  class job {
    static constexpr int width = 400, height = 240, row_bytes = 52;
    using number = decltype(Store::value_type::x);

   public:
    explicit job(std::size_t count) : leaves_(garden<Store>(count, {width, height}, Kinds)) {
      hail::random random{Size};
      for (std::uint32_t kind = 0; kind < Kinds; ++kind) {
        for (row& r : art_[kind]) {
          r.mask = random.next() << (32 - Size);
          r.light = random.next() & r.mask;
        }
        table_.set(kind, {.width = Size, .height = Size}, [&](int x, int y, int /*frame*/, int /*turn*/) {
          const row r = art_[kind][y];
          return r.light << x >> 31 != 0  ? hail::ink::light
                 : r.mask << x >> 31 != 0 ? hail::ink::dark
                                          : hail::ink::clear;
        });
      }
    }

    std::uint64_t operator()() {
      const number shake =
          random_.between(number{-16}, 16);  // So that no branch predictor can learn the scene.
      if constexpr (is_pool<Store>) {
        with_hailshot(*leaves_, shake);
      } else {
        by_hand(*leaves_, shake);
      }
      benchmark::DoNotOptimize(frame_);
      std::uint64_t sum = 0;
      for (int y = 0; y < height; y += 30) sum = sum * 257 + frame_[y * row_bytes + y / 5];
      return sum;
    }

   private:
    struct row {
      std::uint32_t mask, light;
    };

    void with_hailshot(const Store& leaves, number shake) {
      screen_.begin(frame_, hail::ink::dark);
      if constexpr (Kinds == 1) {
        screen_.draw(table_[0], hail::drawn(leaves, [shake](auto l) {
                       return hail::vec2{l.x + shake, l.y};
                     }));
      } else {
        screen_.draw(table_, hail::drawn(leaves, [shake](auto l) {
                       return hail::mono_look{{l.x + shake, l.y}, l.kind};
                     }));
      }
      screen_.end([](int first, int last) { benchmark::DoNotOptimize(first + last); });
    }

    /// It clears and shows the whole frame, and so keeps no track of rows.
    void by_hand(const Store& leaves, number shake) {
      std::memset(frame_, 0, sizeof frame_);
      for (std::size_t i = 0, count = leaves.size(); i < count; ++i) {
        const auto& l = leaves[i];
        const int x = pixel(l.x + shake) - Size / 2, y = pixel(l.y) - Size / 2;
        const row* const rows = art_[Kinds == 1 ? 0 : l.kind];
        const int first_byte = std::clamp(x >> 3, 0, width / 8 - 4);
        const auto merge = [&](int r, auto shifted) {
          std::uint8_t* const at = frame_ + std::ptrdiff_t{y + r} * row_bytes + first_byte;
          std::uint32_t word;
          std::memcpy(&word, at, 4);
          word =
              (word & ~__builtin_bswap32(shifted(rows[r].mask))) | __builtin_bswap32(shifted(rows[r].light));
          std::memcpy(at, &word, 4);
        };
        if (x >= 0 && x < width && y >= 0 && y <= height - Size) {
#pragma GCC unroll 16
          for (int r = 0; r < Size; ++r)
            merge(r, [by = x - 8 * first_byte](std::uint32_t bits) { return bits >> by; });
        } else if (x > -Size && x < width) {
          const auto shifted = [by = x - 8 * first_byte](std::uint32_t bits) {
            return by < 0 ? bits << -by : bits >> by;
          };
          for (int r = std::max(0, -y); r < std::min(Size, height - y); ++r) merge(r, shifted);
        }
      }
    }

    static int pixel(float at) { return static_cast<int>(at + (1024 + 0x1p-9F)) - 1024; }
    static int pixel(hail::fixed at) { return hail::floor_to_int(at); }

    std::shared_ptr<Store> leaves_;
    hail::random random_{6};
    row art_[Kinds][std::size_t{Size}]{};
    hail::mono_table<Kinds> table_;
    hail::playdate_screen screen_;
    alignas(4) std::uint8_t frame_[height * row_bytes]{};
  };
};

}  // namespace

void add_blit_contests() {
  survey_pools<blitting<8, 1>::job, autumn<float>::Leaf>("blit 8 x 8");
  survey_pools<blitting<16, 5>::job, autumn<hail::fixed>::Leaf>("blit 16 x 16 of five kinds, fixed");
}

}  // namespace bench

// Drawing another entity from each sort of pool, in float and fixed point, from few entities to many.
#include <benchmark/benchmark.h>

#include <array>
#include <cmath>
#include <optional>

#include "garden.hpp"
#include "scene.hpp"
#include "support/survey.hpp"

namespace bench {
namespace {

struct vertex {
  float x, y, u, v;
  std::uint32_t tint;
};

struct to_vertex {
  vertex operator()(hail::corner c) const { return {c.x, c.y, c.u, c.v, c.tint}; }
};

struct record {
  hail::vec2<float> origin, across, down;
  float u, v;
  std::uint32_t tint;
};

struct style {
  bool turned = false;
  bool scrolls = false;  // The camera jumps about a field of nine screens, and draws between ticks.
  bool layered = false;  // Three layers, and not one.
  bool instanced = false;
};

constexpr std::uint32_t leaf_kinds = 12, layers = 3;
constexpr float fraction = 0.25F;

template <style Style>
struct drawing {
  template <class Store>
  class job {
    using part = std::conditional_t<Style.instanced, record, vertex>;
    static constexpr std::size_t parts = Style.instanced ? 1 : 4, lists = Style.layered ? layers : 1;

   public:
    explicit job(std::size_t count)
        : leaves_(garden<Store>(count, hail::vec2{640.0F, 360.0F} * (Style.scrolls ? 3 : 1), leaf_kinds)),
          indices_(is_pool<Store> ? 6 * count : 0) {
      for (auto& list : lists_) list.resize(parts * count);
      for (std::uint32_t kind = 0; kind < leaf_kinds; ++kind) {
        const auto k = static_cast<float>(kind);
        sprites_[kind] = {.width = 4 + k, .height = 9 - k / 2, .area = {k / 16, 0.5F, 0.0625F, 0.25F}};
        sprites_[kind].layer = static_cast<int>(kind % lists);
        table_.set(kind, sprites_[kind]);
      }
    }

    std::uint64_t operator()() {
      sum_ = 0;
      if (Style.scrolls) view_.corner = {random_.between(0, 1280.0F), random_.between(0, 720.0F)};
      if constexpr (is_pool<Store>) {
        with_hailshot(*leaves_);
      } else {
        by_hand(*leaves_);
      }
      return sum_;
    }

   private:
    void submit(std::span<const part> batch) {
      benchmark::DoNotOptimize(batch.data());
      sum_ = sum_ * 31 + batch.size() + batch[batch.size() / 2].tint +
             static_cast<std::uint32_t>(batch.back().u * 16);
    }

    void with_hailshot(const Store& leaves) {
      const auto look = [](auto l) {
        hail::look seen{.at = {l.x, l.y}, .kind = l.kind, .tint = l.tint};
        if constexpr (Style.turned) seen.facing = l.heading;
        if constexpr (Style.scrolls) seen.at = hail::between(l, fraction);
        return seen;
      };
      if constexpr (Style.instanced) {
        const auto to_record = [](const hail::instance& i) {
          return record{i.origin, i.across, i.down, i.area.x, i.area.y, i.tint};
        };
        hail::draw(
            hail::instance_buffer(lists_[0], to_record), table_, view_,
            [this](auto batch) { this->submit(batch.instances); }, hail::drawn(leaves, look));
      } else {
        if (!quads_) quads_.emplace(lists_[0], indices_, to_vertex{});
        hail::draw(
            *quads_, table_, view_, [this](auto batch) { this->submit(batch.vertices); },
            hail::drawn(leaves, look));
      }
    }

    void by_hand(const Store& leaves) {
      const hail::camera view = view_;
      part* ends[lists];
      for (std::size_t i = 0; i < lists; ++i) ends[i] = lists_[i].data();
      for (std::size_t i = 0, count = leaves.size(); i < count; ++i) {
        const auto l = leaves[i];
        hail::vec2 at{static_cast<float>(l.x), static_cast<float>(l.y)};
        if constexpr (Style.scrolls)
          at = hail::lerp(at, {static_cast<float>(l.last.x), static_cast<float>(l.last.y)}, 1 - fraction);
        at = view.to_screen(at);
        const hail::sprite& s = sprites_[l.kind];
        const float w = s.width * view.zoom / 2, h = s.height * view.zoom / 2;
        const auto is_off = [&](float wide, float high) {
          return at.x + wide <= 0 || at.x - wide >= view.width || at.y + high <= 0 ||
                 at.y - high >= view.height;
        };
        hail::vec2 a{w, 0.0F}, b{0.0F, h};
        if constexpr (Style.turned) {
          if (Style.scrolls && is_off(w + h, w + h)) continue;
          const float radians = static_cast<float>(l.heading.signed_raw()) * 0x1.921FB6p-30F;
          const hail::vec2 facing{std::cos(radians), std::sin(radians)};
          a = facing * w, b = hail::perpendicular(facing) * h;
          if (is_off(std::abs(a.x) + std::abs(b.x), std::abs(a.y) + std::abs(b.y))) continue;
        } else if (is_off(w, h)) {
          continue;
        }
        part*& end = ends[Style.layered ? s.layer : 0];
        const float u0 = s.area.x, v0 = s.area.y, u1 = u0 + s.area.width, v1 = v0 + s.area.height;
        if constexpr (Style.instanced) {
          *end = {at - a - b, a * 2, b * 2, u0, v0, l.tint};
        } else if constexpr (Style.turned) {
          end[0] = {at.x - a.x - b.x, at.y - a.y - b.y, u0, v0, l.tint};
          end[1] = {at.x + a.x - b.x, at.y + a.y - b.y, u1, v0, l.tint};
          end[2] = {at.x + a.x + b.x, at.y + a.y + b.y, u1, v1, l.tint};
          end[3] = {at.x - a.x + b.x, at.y - a.y + b.y, u0, v1, l.tint};
        } else {
          end[0] = {at.x - w, at.y - h, u0, v0, l.tint};
          end[1] = {at.x + w, at.y - h, u1, v0, l.tint};
          end[2] = {at.x + w, at.y + h, u1, v1, l.tint};
          end[3] = {at.x - w, at.y + h, u0, v1, l.tint};
        }
        end += parts;
      }
      for (std::size_t i = 0; i < lists; ++i) {
        if (ends[i] != lists_[i].data()) submit({lists_[i].data(), ends[i]});
      }
    }

    std::shared_ptr<Store> leaves_;
    hail::random random_{6};
    std::array<std::vector<part>, is_pool<Store> ? 1 : lists> lists_;
    std::vector<std::uint32_t> indices_;
    std::optional<hail::quad_buffer<vertex, std::uint32_t, to_vertex>> quads_;
    std::array<hail::sprite, leaf_kinds> sprites_{};
    hail::sprite_table<leaf_kinds> table_;
    hail::camera view_{1280, 720, 2};
    std::uint64_t sum_ = 0;
  };
};

}  // namespace

void add_survey_contests() {
  using hail::fixed;
  survey_pools<drawing<style{}>::job, autumn<float>::Leaf>("unturned quads");
  survey_pools<drawing<style{.turned = true}>::job, autumn<fixed>::Leaf>("turned quads, fixed");
  survey_pools<drawing<style{.scrolls = true}>::job, autumn<fixed>::Leaf>("scrolling unturned quads, fixed");
  survey_pools<drawing<style{.layered = true}>::job, autumn<float>::Leaf>("unturned quads in layers");
  survey_pools<drawing<style{.turned = true, .scrolls = true, .layered = true}>::job, autumn<float>::Leaf>(
      "scrolling turned quads in layers");
  survey_pools<drawing<style{.instanced = true}>::job, autumn<float>::Leaf>("unturned instances");
}

}  // namespace bench

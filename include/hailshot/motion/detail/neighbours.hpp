// How steering reads the entities around a point, and adds up their pushes.
#pragma once

#include <cstddef>
#include <type_traits>

#include "hailshot/math/body.hpp"
#include "hailshot/motion/detail/ratio.hpp"
#include "hailshot/pool/detail/filter.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// False if the entities' `radius` is a field with no wide form, such as a double.
template <class Pool, class Value = typename Pool::value_type>
inline constexpr bool has_wide_radius = !requires {
  requires std::is_member_object_pointer_v<decltype(&Value::radius)> && sizeof(Value::radius) > 4;
};

/// An entity with no radius is a point.
template <class Row>
HAILSHOT_WIDE_INLINE constexpr coordinate<Row> radius_or_zero(const Row& b) {
  if constexpr (requires { b.radius; }) {
    return detail::as_number<body_number<Row>>(b.radius);
  } else {
    return {};
  }
}

/// An entity with no velocity stands still.
template <class Row>
HAILSHOT_WIDE_INLINE constexpr vec2<coordinate<Row>> velocity_or_zero(const Row& b) {
  if constexpr (self_moving<Row>) {
    return hail::velocity_of(b);
  } else {
    return {};
  }
}

/// Whether `point` is a view of the same entity as the row `b` of a `Pool`.
template <class Pool, class Point, class Row>
HAILSHOT_INLINE bool is_same_entity(const Point& point, const Row& b) {
  if constexpr (std::is_same_v<Point, typename Pool::row_type> ||
                std::is_same_v<Point, typename Pool::const_row_type>) {
    using fields = members<row_field_count<Point>>;
    return fields::apply(point, first_address{}) == fields::apply(b, first_address{});
  } else {
    return false;
  }
}

/// Adds up the pushes of neighbours on a point. It holds them until a vector is full, so that their roots and
/// directions are taken together, and adds them in the order given, so that every processor rounds alike.
template <number T>
class push_sum {
 public:
  push_sum(vec2<T> from, T range) : from_(from), range_(range) {}

  void add(vec2<T> position, T radius) {
    positions_[count_] = position;
    radii_[count_] = radius;
    if (++count_ == max_lanes) flush();
  }

  /// A neighbour on the very same spot pushes toward +x. Those added after this call push toward -x, so that
  /// two entities of one pool part.
  void pass_self() {
    flush();
    from_same_spot_.x = -1;
  }

  vec2<T> total() {
    flush();
    return total_;
  }

 private:
  struct kernel {
    template <class Isa>
    HAILSHOT_WIDE_INLINE void operator()(Isa /*isa*/, const push_sum* self, vec2<T>* pushes) const {
      for (std::size_t i = 0; i < self->count_; i += Isa::lanes) {
        const auto away = self->from_ - detail::load<Isa>(self->positions_ + i);
        const auto gap = hail::length(away) - detail::load<Isa>(self->radii_ + i);
        const auto closeness = 1 - detail::clamped_ratio(gap, self->range_);
        const auto direction = hail::select(detail::is_zero(away), self->from_same_spot_, hail::unit(away));
        detail::store(pushes + i, direction * (closeness * closeness));
      }
    }
  };

  void flush() {
    if (count_ == 0) return;
    vec2<T> pushes[max_lanes];
    detail::dispatch(kernel{}, this, &pushes[0]);
    for (std::size_t i = 0; i < count_; ++i) total_ += pushes[i];
    count_ = 0;
  }

  vec2<T> from_, total_{}, from_same_spot_{1, 0};
  T range_;
  std::size_t count_ = 0;
  vec2<T> positions_[max_lanes]{};
  T radii_[max_lanes]{};
};

}  // namespace hail::detail

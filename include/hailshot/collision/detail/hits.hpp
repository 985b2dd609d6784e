// What grids and scans share: the exact tests for entities of one shape or several, and the calls of a game's
// callback.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>

#include "hailshot/collision/bodies.hpp"
#include "hailshot/collision/contact.hpp"
#include "hailshot/collision/detail/ranking.hpp"
#include "hailshot/math/rect.hpp"

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

/// Whether any shape of `a` overlaps any of `b`, where they start.
template <class A, class B>
HAILSHOT_INLINE bool any_overlap(const A& a, const B& b) {
  static_assert(std::is_same_v<number_in<A>, number_in<B>>, HAILSHOT_SAME_NUMBERS);
  if constexpr (is_shape<A> && is_shape<B>) {
    return hail::overlaps(detail::at_start(a), detail::at_start(b));
  } else if constexpr (is_shape<B> && requires { a.overlaps(detail::at_start(b)); }) {
    return a.overlaps(detail::at_start(b));
  } else if constexpr (is_shape<A> && requires { b.overlaps(detail::at_start(a)); }) {
    return b.overlaps(detail::at_start(a));
  } else if constexpr (is_shape<A>) {
    return detail::any_part(b, [&a](const auto& part) { return detail::any_overlap(a, part); });
  } else {
    return detail::any_part(a, [&b](const auto& part) { return detail::any_overlap(part, b); });
  }
}

/// The earliest contact of any shape of `a` with any of `b`. Unless `BMoves`, those stand still.
template <bool BMoves, class A, class B>
HAILSHOT_INLINE contact<number_in<A>> earliest_contact(const A& a, const B& b) {
  static_assert(std::is_same_v<number_in<A>, number_in<B>>, HAILSHOT_SAME_NUMBERS);
  if constexpr (is_shape<A> && is_moving<B> && !BMoves) {
    return detail::earliest_contact<true>(a, b.shape);
  } else if constexpr (is_shape<A> && is_shape<B>) {
    return hail::sweep(a, b);
  } else {
    contact<number_in<A>> best;
    detail::any_part(a, [&](const auto& part) {
      return detail::any_part(b, [&](const auto& other) {
        const auto found = detail::earliest_contact<BMoves>(part, other);
        if (found && (!best || found.time < best.time)) best = found;
        return best && best.time == 0;
      });
    });
    return best;
  }
}

/// The shape or shapes that one argument of a query stands for, against targets in the number type `T`.
template <class T, class Body>
HAILSHOT_INLINE auto still_argument(const Body& body) {
  return hail::shape_of(detail::rect_as_box<T>(body));
}
template <class T, class Body>
HAILSHOT_INLINE auto moving_argument(const Body& body) {
  const auto path = with_velocity<shape_from_fields>{}(detail::rect_as_box<T>(body));
  if constexpr (is_moving<std::remove_const_t<decltype(path)>>) {
    return detail::with_finite_motion(path);
  } else {
    return path;
  }
}
template <class Body>
HAILSHOT_INLINE std::uint64_t mask_of_argument(const Body& body) {
  return detail::mask_bits(mask_from_field{}(body));
}

template <class Argument>
struct in_other_numbers : std::type_identity<Argument> {};
template <class T>
struct in_other_numbers<contact<T>>
    : std::type_identity<contact<std::conditional_t<std::is_same_v<T, float>, fixed, float>>> {};

/// Calls a hit callback, and gives false if it asks to stop.
template <class F, class... Arguments>
HAILSHOT_INLINE bool report(F& f, Arguments... arguments) {
  if constexpr (!std::is_invocable_v<F&, Arguments&...>) {
    static_assert(
        !std::is_invocable_v<F&, typename in_other_numbers<Arguments>::type&...>,
        "hailshot: a hit callback's contact must be in the shapes' number type, float or hail::fixed; "
        "auto serves for both");
  }
  static_assert(std::is_invocable_v<F&, Arguments&...>,
                "hailshot: a hit callback takes one row for each pool, and then a contact if it is for a "
                "sweep or a ray");
  if constexpr (std::is_same_v<decltype(f(arguments...)), search>) {
    return f(arguments...) == search::go_on;
  } else {
    static_cast<void>(f(arguments...));
    return true;
  }
}

/// A loop over a const pool that keeps its order passes over gaps, so it can have more positions than the
/// capacity.
constexpr std::size_t most_positions(std::size_t capacity) { return capacity + capacity / 4; }

/// The earliest contacts of one shot that have not been reported yet.
template <class T>
class contact_queue {
 public:
  explicit contact_queue(std::size_t wanted = most_ranked) : earliest_(wanted) {}

  /// Adds the target's contact, `find_contact()`, unless that is too late or has been reported.
  template <class FindContact>
  HAILSHOT_INLINE void consider(std::uint32_t target, const FindContact& find_contact) {
    if (!earliest_.wants(rank::of(T{}, target))) return;
    if (reported_ != nullptr && (reported_[target / 32] >> target % 32 & 1) != 0) return;
    hit& found = *::new (static_cast<void*>(earliest_.spare())) hit{{}, find_contact()};
    found.key = rank::of(found.at.time, target).key;
    if (found.at) earliest_.offer_spare();
  }

  /// No later contact can enter the queue.
  [[nodiscard]] HAILSHOT_INLINE T latest_wanted() const {
    return earliest_.full() ? earliest_.last().at.time : T{1};
  }

  /// Calls `deliver(target, contact)` until it gives false. If the queue was full, it goes on in further
  /// passes, for each of which `refill()` must have it consider the `targets` again.
  template <class Targets, class Refill, class Deliver>
  HAILSHOT_INLINE void report(const Targets& targets, const Refill& refill, const Deliver& deliver) {
    if (report_pass(deliver)) report_the_rest(targets, refill, deliver);
  }

 private:
  struct hit : rank {
    contact<T> at;
  };

  template <class Deliver>
  HAILSHOT_INLINE bool report_pass(const Deliver& deliver) const {
    for (const hit& each : earliest_) {
      if (!deliver(each.position(), each.at)) return false;
    }
    return earliest_.full();
  }

  /// A callback may have moved a target to a later time, so only a record of those reported keeps it from
  /// coming again.
  template <class Targets, class Refill, class Deliver>
  HAILSHOT_NOINLINE void report_the_rest(const Targets& targets, const Refill& refill,
                                         const Deliver& deliver) {
    std::uint32_t reported[detail::most_positions(Targets::pool_type::capacity()) / 32 + 1];
    for (std::uint32_t word = 0; word <= targets.count() / 32; ++word) reported[word] = 0;
    do {
      for (const hit& each : earliest_) reported[each.position() / 32] |= 1U << each.position() % 32;
      earliest_.restart(most_ranked);
      reported_ = reported;
      refill();
      reported_ = nullptr;
    } while (report_pass(deliver));
  }

  ranking<hit> earliest_;
  const std::uint32_t* reported_ = nullptr;
};

}  // namespace hail::detail

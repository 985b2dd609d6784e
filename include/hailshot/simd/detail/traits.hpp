// Which types have a wide form, and how to get from either form to the other.
#pragma once

#include <type_traits>

#include "hailshot/config.hpp"
#include "hailshot/simd/detail/backends.hpp"

namespace hail {

template <class T, class Isa>
struct wide;

namespace detail {

/// A type that fits one lane.
template <class T>
concept lane_type = sizeof(T) <= 4 && (std::is_arithmetic_v<T> || std::is_enum_v<T>);

/// Specialise this to give a struct a wide form. It needs two members:
///
///   template <class Isa> using type = ...;   // A struct with the same members, each in its wide form.
///   static void zip(auto&& f, auto&... v)    // Calls f(v.member...) for each member.
///
/// Loads, stores, `select` and `gather` then work member by member.
template <class T>
struct wide_struct;

template <class T>
concept has_wide_struct = requires { sizeof(wide_struct<T>); };

/// Stands in for a field that has no wide form. Its name is what a compiler shows if a callback uses it.
template <class T>
struct no_wide_form_use_each_if_or_step {};

template <class T, class Isa>
struct wide_form : std::type_identity<no_wide_form_use_each_if_or_step<T>> {};
template <class T, class Isa>
  requires(Isa::lanes == 1)
struct wide_form<T, Isa> : std::type_identity<T> {};
template <lane_type T, class Isa>
  requires(Isa::lanes > 1)
struct wide_form<T, Isa> : std::type_identity<wide<T, Isa>> {};
template <has_wide_struct T, class Isa>
  requires(Isa::lanes > 1)
struct wide_form<T, Isa> : std::type_identity<typename wide_struct<T>::template type<Isa>> {};

/// The wide form of T, which is T itself for the `scalar` back end.
template <class T, class Isa>
using wide_of = typename wide_form<T, Isa>::type;

template <class X>
struct plain_form {
  using type = X;
  using isa = scalar;
};
template <class T, class Isa>
struct plain_form<wide<T, Isa>> {
  using type = T;
  using isa = Isa;
};
/// For such as `vec2<wide<float>>`.
template <template <class> class Holder, class T, class Isa>
struct plain_form<Holder<wide<T, Isa>>> {
  using type = Holder<T>;
  using isa = Isa;
};

/// The plain form of a wide or plain type.
template <class X>
using element = typename plain_form<X>::type;

template <class... X>
struct first_isa : std::type_identity<scalar> {};
template <class X, class... Rest>
struct first_isa<X, Rest...>
    : std::conditional_t<(plain_form<X>::isa::lanes > 1), std::type_identity<typename plain_form<X>::isa>,
                         first_isa<Rest...>> {};

/// The back end of whichever of these types is wide, or `scalar` if none is.
template <class... X>
using isa_of = typename first_isa<X...>::type;

template <class X>
concept is_wide = plain_form<X>::isa::lanes > 1;
template <class X>
concept wide_number = is_wide<X> && lane_type<element<X>>;

/// A wide or plain number. Those too big for a lane count, so that using one gets a clear error.
template <class X>
concept operand = std::is_arithmetic_v<element<X>> || std::is_enum_v<element<X>>;

template <class T>
using underlying =
    typename std::conditional_t<std::is_enum_v<T>, std::underlying_type<T>, std::type_identity<T>>::type;

template <class T>
struct lane_check {
  static_assert(lane_type<T>,
                "hailshot: wide values have 32 bits, so they do not mix with a double or a 64-bit integer. "
                "Write 0.5F for 0.5, and cast a size to int");
  using type = std::conditional_t<lane_type<T>, T, float>;
};
template <class T>
using checked_lane = typename lane_check<T>::type;

template <class T, class Isa>
using register_for = std::conditional_t<
    std::is_same_v<T, bool>, typename Isa::mask,
    std::conditional_t<std::is_same_v<T, float>, typename Isa::floats, typename Isa::ints>>;

}  // namespace detail
}  // namespace hail

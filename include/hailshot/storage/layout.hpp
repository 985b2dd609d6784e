// The three ways to lay an entity's fields out in memory.
#pragma once

#include <cstddef>

#include "hailshot/storage/detail/members.hpp"

namespace hail {

/// The first K fields are columns; the others form one struct for each entity.
template <std::size_t K>
struct hybrid {
  static constexpr std::size_t column_count = K;
};
/// Structure of arrays: every field is a column.
struct soa : hybrid<detail::most_members> {};
/// Array of structures.
struct aos : hybrid<0> {};

namespace detail {

template <class T>
concept layout = requires { T::column_count; };

}  // namespace detail
}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"

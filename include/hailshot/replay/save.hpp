// Saves a state as bytes that open on any platform, and after the game's structs have changed.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include "hailshot/replay/detail/save_reader.hpp"
#include "hailshot/replay/detail/save_writer.hpp"
#include "hailshot/replay/load_result.hpp"

namespace hail {
namespace detail::meta {

template <class Buffer>
auto byte_span(Buffer& buffer) {
  static_assert(sizeof(*std::data(buffer)) == 1,
                "hailshot: a save goes in a vector, array, string or span of bytes");
  return std::span(std::data(buffer), std::size(buffer));
}

}  // namespace detail::meta

/// The bytes that `save` needs for the state as it is now.
template <class State>
[[nodiscard]] std::size_t saved_size(const State& state) {
  return detail::meta::save_writer(nullptr).write_file(state);
}

/// Gives the number of bytes written. If they do not fit, it writes nothing and gives 0.
template <class State, class Buffer = std::span<std::byte>>
std::size_t save(const State& state, Buffer&& buffer) {
  static_assert(!std::is_const_v<std::remove_pointer_t<decltype(std::data(buffer))>>,
                "hailshot: save writes to a buffer that is not const, and opens no file");
  const auto bytes = std::as_writable_bytes(detail::meta::byte_span(buffer));
  return hail::saved_size(state) > bytes.size() ? 0
                                                : detail::meta::save_writer(bytes.data()).write_file(state);
}

/// Members are matched by name, and those that the save lacks take their defaults. A save that cannot be
/// loaded leaves `state` untouched. Bytes after the end of the save are ignored.
template <class State, class Buffer = std::span<const std::byte>>
load_result load(State& state, const Buffer& buffer) {
  static_assert(!std::is_const_v<State>, "hailshot: load needs a state that is not const");
  load_result result;
  detail::meta::save_reader(result).read_file(state, std::as_bytes(detail::meta::byte_span(buffer)));
  constexpr const char* causes[] = {"",
                                    "it is not a hailshot save",
                                    "the save is cut short",
                                    "the save is damaged",
                                    "the save is in a newer format",
                                    "the save is too big for the capacity",
                                    "the saved value cannot convert to the new type",
                                    "a pool cannot be loaded inside one of its loops"};
  result.message.append(result.path.c_str()).append(result.path.empty() ? "" : ": ");
  result.message.append(causes[static_cast<std::size_t>(result.error)]);
  return result;
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"

// A number for each pool tag, so that plain data can tell the handles of two pools apart.
#pragma once

#include <cstdint>
#include <string_view>
#include <type_traits>

#include "hailshot/detail/macros.hpp"

namespace hail::detail {

template <class Tag>
constexpr const char* signature_with() {
  return HAILSHOT_SIGNATURE;
}

/// The FNV-1a hash of a type's name. What compilers spell differently is left out:
/// spaces, class keys, and all up to an unnamed namespace or an enclosing function.
template <class Tag>
constexpr std::uint64_t hash_of_name() {
  constexpr std::string_view known = "double", probe = signature_with<double>();
  std::string_view name = signature_with<Tag>();
  name.remove_prefix(probe.rfind(known));
  name.remove_suffix(probe.size() - probe.rfind(known) - known.size());
  for (const std::string_view scope_end : {")::", "}::", "'::", ")>::", "const::"}) {
    if (const auto at = name.rfind(scope_end); at != std::string_view::npos)
      name.remove_prefix(at + scope_end.size());
  }
  std::uint64_t hash = 0xCBF29CE484222325;
  for (; !name.empty(); name.remove_prefix(1)) {
    for (const std::string_view key : {"struct ", "class ", "enum "}) {
      if (name.starts_with(key)) name.remove_prefix(key.size());
    }
    const char c = name.front();
    if (c != ' ' && c != ':') hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  }
  return hash;
}

/// Zero for a pool without a tag.
template <class Tag>
inline constexpr std::uint64_t tag_fingerprint = std::is_void_v<Tag> ? 0 : hash_of_name<Tag>();

}  // namespace hail::detail

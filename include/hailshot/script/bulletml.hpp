// Reads BulletML 0.21. Unlike the rest of hailshot it allocates, and needs pugixml, so hailshot.hpp leaves it
// out.
#pragma once

#include <cerrno>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include <pugixml.hpp>

#include "hailshot/script/detail/bulletml_compiler.hpp"
#include "hailshot/script/program.hpp"

namespace hail {

/// A compiled BulletML file, or the reason why there is none. A faulty one plays as an empty script.
struct bulletml {
  static constexpr std::size_t most_bytes = 1 << 20;
  static constexpr int most_registers = detail::vm::bulletml_compiler::most_registers;

  /// Empty, or as in `boss.xml:12: unknown label "ring" in <fireRef>`.
  std::string error{};
  std::vector<detail::vm::instruction> code{};
  int threads = 1, registers = detail::vm::first_free_register;

  explicit operator bool() const { return error.empty(); }
  operator script_view() const& { return {code, threads, registers}; }
  operator script_view() const&& = delete;  // A view of a temporary would dangle. Name the file first.
};

namespace detail::vm {

/// The line at one of pugixml's offsets, which count the bytes of the text once it is in UTF-8.
inline std::size_t line_at(std::string_view bytes, pugi::xml_encoding encoding, std::ptrdiff_t offset) {
  const bool big = encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf32_be;
  const bool is_16 = encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be;
  const std::size_t width = is_16 ? 2 : big || encoding == pugi::encoding_utf32_le ? 4 : 1;
  std::size_t line = 1;
  char32_t last = 0;
  for (std::size_t at = 0; offset > 0 && at + width <= bytes.size(); at += width) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < width; ++i)
      unit = unit << 8 | static_cast<unsigned char>(bytes[at + (big ? i : width - 1 - i)]);
    line += unit == '\r' || (unit == '\n' && last != '\r');
    last = unit;
    const bool surrogate = unit >> 11 == 0xD800 >> 11;
    offset -= encoding == pugi::encoding_utf8 || unit < 0x80 ? 1
              : unit < 0x800 || surrogate                    ? 2
              : unit < 0x10000                               ? 3
                                                             : 4;
  }
  return line;
}

}  // namespace detail::vm

/// Compiles the bytes of a file. `name` is used only in the error. A DOCTYPE is skipped, never fetched.
[[nodiscard]] inline bulletml read_bulletml(std::string_view bytes, const std::string& name = "BulletML") {
  if (bytes.size() > bulletml::most_bytes) return {name + ": the file is larger than 1 MiB"};
  pugi::xml_document xml;
  const pugi::xml_parse_result parsed = xml.load_buffer(bytes.data(), bytes.size());
  const auto failure = [&](std::ptrdiff_t offset, const std::string& cause) {
    return bulletml{name + ':' + std::to_string(detail::vm::line_at(bytes, parsed.encoding, offset)) + ": " +
                    cause};
  };
  if (!parsed) return failure(parsed.offset, std::string("not well-formed XML: ") + parsed.description());

  const pugi::xml_node root = xml.document_element();
  if (const pugi::xml_node extra = root.next_sibling())
    return failure(extra.offset_debug(), "there is more after the root element");
  detail::vm::bulletml_document document(root);
  detail::vm::bulletml_compiler compiler(document);
  if (document.failed()) return failure(document.fault_offset, document.fault);
  return {"", std::move(compiler.out.code), static_cast<int>(document.tops.size()), compiler.out.registers};
}

[[nodiscard]] inline bulletml load_bulletml(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes(bulletml::most_bytes + 1, '\0');
  file.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  if (!file.is_open() || file.bad())
    return {path.string() + ": cannot read the file: " + std::generic_category().message(errno)};
  bytes.resize(static_cast<std::size_t>(file.gcount()));
  return hail::read_bulletml(bytes, path.string());
}

}  // namespace hail

#include "hailshot/detail/undefine_macros.hpp"

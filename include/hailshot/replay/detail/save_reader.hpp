// Reads the nodes of a save into a state, in two passes of the same code. The first checks everything and
// writes nothing, so the second cannot fail. No byte of the save is trusted.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>

#include "hailshot/replay/detail/columns.hpp"
#include "hailshot/replay/detail/saved_number.hpp"
#include "hailshot/replay/detail/saved_type.hpp"
#include "hailshot/replay/load_result.hpp"
#include "hailshot/replay/snapshots.hpp"

namespace hail::detail::meta {

class save_reader {
  using type = saved_type<save_reader>;

 public:
  explicit save_reader(load_result& result) : result_(result) {}

  template <class State>
  void read_file(State& state, std::span<const std::byte> file) {
    if (!read_header(file)) return;
    const auto covered = static_cast<std::size_t>(end_ - file.data());
    if (!check(meta::save_checksum(file.data(), covered) == meta::peek<std::uint32_t>(end_))) return;
    read(&type_of<save_reader, State>, {meta::bytes_of(state)});
    check(at_ == end_);
    // This finds the pools that the first pass did not reach, such as one that the save lacks.
    if (!check(!loop_token::is_open_in(meta::bytes_of(state), sizeof state), load_error::in_loop)) return;
    if constexpr (requires { State{}; }) {
      if (state_needs_defaults_) hail::reset(state);
    }
    writing_ = true;
    at_ = file.data() + save_header_size;
    read(&type_of<save_reader, State>, {meta::bytes_of(state)});
    columns_.flush();
  }

  /// In the first pass a nested container has not been constructed, so only its address may be used.
  template <class T>
  void transfer(const type& own, T& container) {
    if (nested_) rows_need_defaults_ = true;  // Something must construct it.
    [[maybe_unused]] const bool was_nested = std::exchange(nested_, true);
    const slot_tables<const std::byte> saved = get_summary(own.kind);
    values all{meta::bytes_of(container), 0, saved.size};
    if constexpr (form_of<T> == form::optional) {
      if (writing_) container.reset();
      if (writing_ && saved.size != 0) all.first = meta::bytes_of(container.emplace());
    } else {
      check(saved.size <= T::capacity(), load_error::too_big);
      if constexpr (has_handles<T>) {
        check(was_nested || !container.in_loop(), load_error::in_loop);
        check(ok() && (writing_ || pool_image::fits<T>(saved)), load_error::too_big);
        if (writing_) all.rows = pool_image::restore(container, saved);
      } else if (writing_) {
        pool_image::resize(container, saved.size);
      }
      for (std::size_t i = 0; writing_ && rows_need_defaults_ && i < all.count; ++i)
        pool_image::rows(container).store(all.row(i), {});
    }
    read_blocks(own.element, all);
    nested_ = was_nested;
  }

 private:
  // ---- Nodes. A null type stands for a member that the game no longer has, whose node is passed over. ----

  void read(const type* own, const values& to) {
    const auto kind = get<node>();
    if (!check(kind <= node::pool)) return;
    if (own != nullptr) {
      check(kind == own->kind || (meta::is_number(kind) && meta::is_number(own->kind)),
            load_error::cannot_convert);
    } else {
      check(++skipped_depth_ <= deepest_skipped);
    }
    if (!ok()) return;
    if (kind == node::record) {
      read_members(own, to);
    } else if (kind == node::array) {
      read_array(own, to);
    } else if (kind < node::record) {
      read_column(kind, own, to);
    } else {
      for (std::size_t i = 0; i < to.count && ok(); ++i)
        own != nullptr ? own->transfer(*this, *own, to[i])
                       : read_blocks(nullptr, {.count = get_summary(kind).size});
    }
    if (own == nullptr) --skipped_depth_;
  }

  /// Gives each saved member to the first of the game's that has its name and is still unread.
  void read_members(const type* own, const values& to) {
    const auto member_at = [&](int index) {
      return own != nullptr ? own->member_at(to.first, static_cast<std::size_t>(index)) : type::member{};
    };
    std::uint64_t done = 0;  // A bit for each of the first 64. A longer struct always takes defaults first.
    const auto bit = [](int index) { return index < 64 ? std::uint64_t{1} << index : 0; };
    std::size_t bytes_done = 0;
    for (std::uint32_t left = get(); left != 0 && ok(); --left) {
      const char* const name = get_name();
      int index = std::countr_one(done);
      type::member member = member_at(index);
      while (member.name != nullptr && ((done & bit(index)) != 0 || std::strcmp(member.name, name) != 0))
        member = member_at(++index);
      read(member.type, to.part(member.address, member.stride));
      if (member.name == nullptr) continue;
      done |= bit(index);
      bytes_done += member.type->size;
      if (!ok()) meta::prepend_step(result_.path, member.name);
    }
    const bool has_unlisted = nested_ && own != nullptr && own->lists_fields && bytes_done != own->size;
    if (has_unlisted || member_at(std::countr_one(done)).name != nullptr) note_defaults();
  }

  void read_array(const type* own, const values& to) {
    const std::uint32_t length = get();
    if (own != nullptr && check(length <= own->length, load_error::too_big) && length < own->length)
      note_defaults();
    const type* const element = own != nullptr ? own->element : nullptr;
    const std::size_t size = own != nullptr ? element->size : 0;
    if (to.count == 1) return read(element, {own != nullptr ? to[0] : nullptr, size, length});
    for (std::size_t i = 0; i < length && ok(); ++i) read(element, to.part(to.first + i * size));
  }

  void read_column(node kind, const type* own, const values& to) {
    const std::uint32_t size = kind == node::bytes ? get() : meta::number_size(kind);
    if (own != nullptr && kind == node::bytes) check(size == own->size, load_error::cannot_convert);
    const std::byte* const column = take(std::uint64_t{to.count} * size);
    if (column == nullptr || own == nullptr) return;
    if (kind != own->kind) {
      std::byte unused[8];
      for (std::size_t i = 0; i < to.count; ++i) {
        check(saved_number(kind, column + i * size).convert(own->kind, writing_ ? to[i] : unused),
              load_error::cannot_convert);
      }
    } else if (writing_) {
      columns_.copy(to, size, column);
    } else if (kind == node::boolean) {
      std::uint64_t seen = 0;
      for (std::size_t i = 0; i < to.count / 8; ++i) seen |= meta::peek<std::uint64_t>(column, i);
      for (std::size_t i = to.count / 8 * 8; i < to.count; ++i) seen |= meta::peek<std::uint8_t>(column, i);
      check((seen & ~std::uint64_t{0x0101010101010101}) == 0);
    }
  }

  /// Reads the rows of a pool or table, or the value of an optional.
  void read_blocks(const type* own, const values& all) {
    for (std::size_t done = 0; done < all.count && ok(); done += save_block_rows) {
      read(own, all.slice(done, save_block_rows));
      columns_.flush();
    }
  }

  /// Notes that the save does not give every byte of what is being read.
  void note_defaults() { (nested_ ? rows_need_defaults_ : state_needs_defaults_) = true; }

  // ---- Bytes. After the first failure, `take` gives null and `get` gives zero, so every loop ends. ----

  bool read_header(std::span<const std::byte> file) {
    const std::size_t known = hail::lesser(file.size(), sizeof save_magic);
    check(known == 0 || std::memcmp(file.data(), save_magic, known) == 0, load_error::not_a_save);
    if (!check(file.size() >= save_header_size + save_checksum_size, load_error::cut_short)) return false;
    const auto version = meta::peek<std::uint32_t>(file.data() + 8);
    const auto size = meta::peek<std::uint64_t>(file.data() + 12);
    check(version == save_version, version > save_version ? load_error::newer_format : load_error::damaged);
    check(size <= file.size(), load_error::cut_short);
    if (!check(size >= save_header_size + save_checksum_size)) return false;
    at_ = file.data() + save_header_size;
    end_ = file.data() + (size - save_checksum_size);
    return true;
  }

  /// What comes before a container's rows. An optional or a table has only a size.
  slot_tables<const std::byte> get_summary(node kind) {
    if (kind != node::pool) return {{kind == node::optional ? get_flag() : get()}, nullptr};
    const pool_summary summary{get(), get(), get(), get<std::uint64_t>(), get_flag()};  // Braces go in order.
    const slot_tables<const std::byte> tables(summary, take(summary.table_bytes()));
    check(ok() && (writing_ || tables.are_consistent()));
    return tables;
  }

  const char* get_name() {
    const auto* zero =
        static_cast<const std::byte*>(std::memchr(at_, 0, static_cast<std::size_t>(end_ - at_)));
    return check(zero != nullptr) ? reinterpret_cast<const char*>(std::exchange(at_, zero + 1)) : "";
  }

  bool get_flag() {
    const auto flag = get<std::uint8_t>();
    return check(flag <= 1) && flag == 1;
  }

  template <class T = std::uint32_t>
  T get() {
    const std::byte* const at = take(sizeof(T));
    return at == nullptr ? T{} : meta::peek<T>(at);
  }

  const std::byte* take(std::uint64_t size) {
    return check(size <= static_cast<std::size_t>(end_ - at_)) ? std::exchange(at_, at_ + size) : nullptr;
  }

  [[nodiscard]] bool ok() const { return result_.error == load_error::none; }

  /// Keeps the first error. False if there has been any.
  bool check(bool condition, load_error error = load_error::damaged) {
    if (!condition && ok()) result_.error = error;
    return ok();
  }

  /// Far more than a game nests, and little enough for a small stack.
  static constexpr int deepest_skipped = 48;

  load_result& result_;
  const std::byte *at_ = nullptr, *end_ = nullptr;
  column_copier<const std::byte> columns_;
  int skipped_depth_ = 0;
  bool writing_ = false;
  bool nested_ = false;  // Inside a row or an optional, which the state's constructor does not make.
  bool state_needs_defaults_ = false, rows_need_defaults_ = false;
};

}  // namespace hail::detail::meta

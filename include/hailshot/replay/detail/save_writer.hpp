// Writes a state as the nodes of a save.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "hailshot/replay/detail/columns.hpp"
#include "hailshot/replay/detail/saved_type.hpp"

namespace hail::detail::meta {

class save_writer {
  using type = saved_type<save_writer>;

 public:
  /// With a null `out` it only measures. Otherwise `out` must have room for what was measured.
  explicit save_writer(std::byte* out) : out_(out) {}

  /// Gives the size of the save.
  template <class State>
  std::size_t write_file(const State& state) {
    put_bytes(save_magic, sizeof save_magic);
    put(save_version);
    std::byte* const total = reserve(8);
    write(type_of<save_writer, State>, {meta::bytes_of(state)});
    if (out_ != nullptr) {
      columns_.flush();
      meta::poke(total, std::uint64_t{size_ + save_checksum_size});
      meta::poke(out_ + size_, meta::save_checksum(out_, size_));
    }
    return size_ + save_checksum_size;
  }

  template <class T>
  void transfer(const type& own, const T& container) {
    if constexpr (form_of<T> == form::optional) {
      put(container.has_value());
      if (container.has_value()) write(*own.element, {meta::bytes_of(*container)});
    } else if constexpr (has_handles<T>) {
      const pool_summary pool = pool_image::summary(container);
      put(pool.size, pool.slots, pool.limit, pool.dropped, pool.has_ages);
      const slot_tables<std::byte> tables(pool, reserve(static_cast<std::size_t>(pool.table_bytes())));
      if (tables.slot_at.bytes != nullptr) pool_image::write_tables(container, tables);
      std::uint32_t room[hail::lesser(T::capacity(), save_block_rows)];
      for (std::size_t done = 0, position = 0; done < pool.size; done += save_block_rows) {
        values block = values{meta::bytes_of(container), 0, pool.size}.slice(done, save_block_rows);
        block.rows = pool_image::list_rows(container, tables, position, {room, block.count});
        if (block.rows != nullptr) block.start = 0;
        block.rows_rise = T::keeps_order && pool_image::core_of<T>::rows_move;
        write_block(own, block);
      }
    } else {
      put(static_cast<std::uint32_t>(container.size()));
      for (std::size_t done = 0; done < container.size(); done += save_block_rows)
        write_block(own, values{meta::bytes_of(container), 0, container.size()}.slice(done, save_block_rows));
    }
  }

 private:
  void write(const type& own, const values& from) {
    put(own.kind);
    if (own.kind == node::record) {
      std::byte* const count_at = reserve(4);
      std::uint32_t count = 0;
      for (type::member member; (member = own.member_at(from.first, count)).name != nullptr; ++count) {
        put_bytes(member.name, std::strlen(member.name) + 1);
        write(*member.type, from.part(member.address, member.stride));
      }
      if (count_at != nullptr) meta::poke(count_at, count);
    } else if (own.kind == node::array) {
      put(own.length);
      if (from.count == 1) return write(*own.element, {from[0], own.element->size, own.length});
      for (std::size_t i = 0; i < own.length; ++i)
        write(*own.element, from.part(from.first + i * own.element->size));
    } else if (own.kind > node::array) {
      for (std::size_t i = 0; i < from.count; ++i) own.transfer(*this, own, from[i]);
    } else {
      if (own.kind == node::bytes) put(static_cast<std::uint32_t>(own.size));
      if (std::byte* const column = reserve(from.count * own.size); column != nullptr)
        columns_.copy(from, own.size, column);
    }
  }

  void write_block(const type& container, const values& rows) {
    write(*container.element, rows);
    columns_.flush();
  }

  /// Null while measuring.
  std::byte* reserve(std::size_t size) {
    size_ += size;
    return out_ == nullptr ? nullptr : out_ + (size_ - size);
  }

  void put_bytes(const void* from, std::size_t size) {
    if (std::byte* const to = reserve(size); to != nullptr) std::memcpy(to, from, size);
  }

  template <class... T>
  void put(T... numbers) {
    (put_bytes(&numbers, sizeof numbers), ...);
  }

  std::byte* out_;
  std::size_t size_ = 0;
  column_copier<std::byte> columns_;
};

}  // namespace hail::detail::meta

#pragma once

#include <functional>
#include <utility>

#include "ingest/trace/spelling.h"

namespace irlog::trace_format {

/// Runs the layouts of tables.h to read. A key that is absent leaves its field as it is.
struct TableReader {
  Field object;
  Symbols& symbols;
  std::function<ValueId(const Field&)> find_value;

  void text(std::string_view key, Symbol& text) const { text = symbols.intern(object[key].text()); }
  void text(std::string_view key, std::string& text) const { text = object[key].text(); }
  void count(std::string_view key, std::uint32_t& count) const { count = object[key].count(count); }
  void flag(std::string_view key, bool& flag) const { flag = object[key].flag(); }
  void word(std::string_view key, auto& word) const { word = read_word(object.at(key), word); }
  void value(std::string_view key, ValueId& value) const { value = find_value(object.at(key)); }

  template <typename Index>
  void index(std::string_view key, Index& index, std::size_t size) const {
    index = static_cast<Index>(object.at(key).index(size));
  }
  /// An index that may be lacking.
  template <typename Index>
  void link(std::string_view key, Index& index, std::size_t size) const {
    index = link_of<Index>(object[key], size);
  }
  template <typename Index>
  void links(std::string_view key, std::vector<Index>& list, std::size_t size) const {
    for (const Field& item : object[key].items()) list.push_back(link_of<Index>(item, size));
  }

  void table(std::string_view key, auto& rows, const auto& layout) {
    const Field outer = object;
    for (const Field& row : outer[key].items()) {
      object = row;
      layout(rows.emplace_back());
    }
    object = outer;
  }

  template <typename Index>
  static Index link_of(const Field& field, std::size_t size) {
    return static_cast<Index>(field ? field.index(size) : UINT32_MAX);
  }
};

}  // namespace irlog::trace_format

#include "store/tables.h"

#include <algorithm>
#include <utility>

#include "model/names.h"
#include "model/text.h"
#include "store/pack.h"

namespace irlog {
namespace {

constexpr std::string_view manifest_magic = "irlogrn1";

// Each table's layout is stated once, in a function that both of these can run.

class Encoder {
 public:
  void operator()(const std::string& text) { out.text(text); }
  void operator()(const Id& id) { out.word(id); }
  template <typename Number>
  requires std::is_scalar_v<Number>
  void operator()(const Number& number) { out.number(static_cast<std::uint64_t>(number)); }
  void above(std::uint32_t number, std::uint32_t base) { out.number(number - base); }
  /// The length of a list whose items come later.
  template <typename List>
  void length(const List& list) {
    out.number(list.size());
  }

  ByteWriter out;
};

class Decoder {
 public:
  void operator()(std::string& text) { text = in.text(); }
  void operator()(Id& id) { id = in.word<Id>(); }
  template <typename Number>
  requires std::is_scalar_v<Number>
  void operator()(Number& number) { number = static_cast<Number>(in.wide()); }
  void above(std::uint32_t& number, std::uint32_t base) { number = base + in.number(); }
  template <typename List>
  void length(List& list) {
    list.resize(in.count());
  }

  ByteReader in;
};

void list(auto& io, auto& items) {
  io.length(items);
  for (auto& item : items) io(item);
}

/// A list of records, stored field by field so that like values lie together.
void records(auto& io, auto& items, auto... fields) {
  io.length(items);
  const auto column = [&](auto field) {
    for (auto& item : items) io(item.*field);
  };
  (column(fields), ...);
}

void toolchain_layout(auto& io, auto& toolchain) {
  io(toolchain.compiler);
  io(toolchain.version);
  io(toolchain.target);
}

void size_layout(auto& io, auto& size) {
  records(io, size, &Size::value_type::first, &Size::value_type::second);
}

void unit_layout(auto& io, auto& unit) {
  io(unit.module);
  toolchain_layout(io, unit.toolchain);
  io(unit.rulebook);
  list(io, unit.watched);
  list(io, unit.firings);
  records(io, unit.files, &SourceFile::name, &SourceFile::text);
  records(io, unit.functions, &FunctionInfo::head, &FunctionInfo::attachments, &FunctionInfo::commits,
          &FunctionInfo::finished);
  for (auto& function : unit.functions) {
    io(function.key.name);
    io(function.key.ordinal);
  }
  for (auto& function : unit.functions) {
    io.length(function.extents);
    for (auto& extent : function.extents) {
      io(extent.file);
      io(extent.first_line);
      io.above(extent.anchor, extent.first_line);
      io.above(extent.last_line, extent.first_line);
    }
  }
  for (auto& function : unit.functions) size_layout(io, function.size);
  for (auto& function : unit.functions) io(function.signature);
  records(io, unit.sizes, &PassSize::pass);
  for (auto& after : unit.sizes) size_layout(io, after.size);
  records(io, unit.facts, &Fact::topic, &Fact::text);
}

void rulebook_layout(auto& io, auto& rules, auto& ops) {
  records(io, rules, &Rule::file, &Rule::set, &Rule::label, &Rule::first_line, &Rule::last_line);
  for (auto& rule : rules) {
    io(rule.text);
    io(rule.identity);
  }
  records(io, ops, &OpInfo::name, &OpInfo::traits);
}

void directory_layout(auto& io, auto& directory) {
  records(io, directory.units, &Directory::Entry::module, &Directory::Entry::unit);
  io(directory.names);
}

void manifest_layout(auto& io, auto& manifest) {
  auto& info = manifest.info;
  io(info.name);
  io(info.time);
  toolchain_layout(io, info.toolchain);
  list(io, info.command);
  io(info.source_commit);
  io(info.source_dirty);
  for (auto* count :
       {&info.functions, &info.commits, &info.units_recorded, &info.units_reused, &info.units_unseen}) {
    io(*count);
  }
  list(io, info.gaps);
  io(manifest.id);
  io(manifest.directory);
  list(io, manifest.packs);
}

std::uint32_t name_key(NameIndex::Kind kind, std::string_view text) {
  return (Id::of(text).leading() >> 10) << 2 | number(kind);
}

}  // namespace

NameIndex::NameIndex(std::string_view bytes) {
  ByteReader in(bytes);
  entries_.resize(in.count());
  std::uint32_t key = 0;
  for (auto& entry : entries_) entry.first = key += in.number();
  for (auto& entry : entries_) entry.second = in.number();
}

std::vector<std::uint32_t> NameIndex::keys_of(const Unit& unit) {
  std::vector<std::uint32_t> keys;
  for (const FunctionInfo& function : unit.functions) {
    keys.push_back(name_key(Kind::function, function.key.name));
    keys.push_back(name_key(Kind::stem, name_stem(function.key.name)));
  }
  for (const SourceFile& file : unit.files) keys.push_back(name_key(Kind::file, base_name(file.name)));
  return keys;
}

std::string NameIndex::encode() {
  std::ranges::sort(entries_);
  entries_.erase(std::unique(entries_.begin(), entries_.end()), entries_.end());
  ByteWriter out;
  out.number(entries_.size());
  std::uint32_t key = 0;
  for (const auto& entry : entries_) out.number(entry.first - std::exchange(key, entry.first));
  for (const auto& entry : entries_) out.number(entry.second);
  return std::string(out.bytes());
}

std::vector<std::uint32_t> NameIndex::units_with(Kind kind, std::string_view text) const {
  const std::uint32_t key = name_key(kind, text);
  std::vector<std::uint32_t> units;
  for (auto entry = std::lower_bound(entries_.begin(), entries_.end(), std::pair(key, 0U));
       entry != entries_.end() && entry->first == key; ++entry) {
    units.push_back(entry->second);
  }
  return units;
}

std::string encode(const Unit& unit) {
  Encoder io;
  unit_layout(io, unit);
  return std::string(io.out.bytes());
}

Unit decode_unit(std::string_view bytes) {
  Decoder io{ByteReader(bytes)};
  Unit unit;
  unit_layout(io, unit);
  for (FunctionInfo& function : unit.functions) {
    function.key.module = unit.module;
    for (const Extent& extent : function.extents) ByteReader::checked(extent.file, unit.files.size());
  }
  return unit;
}

std::string encode(const Rulebook& rulebook) {
  Encoder io;
  rulebook_layout(io, rulebook.rules(), rulebook.ops());
  return std::string(io.out.bytes());
}

Rulebook decode_rulebook(std::string_view bytes) {
  Decoder io{ByteReader(bytes)};
  Table<RuleId, Rule> rules;
  std::vector<OpInfo> ops;
  rulebook_layout(io, rules, ops);
  return {std::move(rules), std::move(ops)};
}

std::string encode(const Directory& directory) {
  Encoder io;
  directory_layout(io, directory);
  return std::string(io.out.bytes());
}

Directory decode_directory(std::string_view bytes) {
  Decoder io{ByteReader(bytes)};
  Directory directory;
  directory_layout(io, directory);
  return directory;
}

std::string encode(const Manifest& manifest) {
  Encoder io;
  io.out.raw(manifest_magic);
  manifest_layout(io, manifest);
  io.out.word(checksum(io.out.bytes()));
  return std::string(io.out.bytes());
}

Manifest decode_manifest(std::string_view bytes) {
  const std::string_view body = bytes.substr(0, bytes.size() - sizeof(std::uint64_t));
  if (!body.starts_with(manifest_magic) ||
      ByteReader(bytes.substr(body.size())).word<std::uint64_t>() != checksum(body)) {
    throw Malformed("it fails its checksum");
  }
  Decoder io{ByteReader(body.substr(manifest_magic.size()))};
  Manifest manifest;
  manifest_layout(io, manifest);
  return manifest;
}

}  // namespace irlog

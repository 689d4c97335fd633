#include "compilers/ghc/cbor_format.h"

#include <algorithm>
#include <array>
#include <map>

#include "compilers/ghc/cbor_program.h"
#include "compilers/ghc/core_unit.h"
#include "model/text.h"

namespace irlog::ghc {
namespace {

struct PassFile {
  std::string name;
  std::optional<std::string> bytes;  // kept only if the file cannot be opened again
};
using PassFiles = std::map<std::uint64_t, PassFile>;

std::string passes_between(std::uint64_t first, std::uint64_t last) {
  return first == last ? "pass " + std::to_string(first)
                       : "passes " + std::to_string(first) + " to " + std::to_string(last);
}

/// Files may be named in any order, so none is read through until all are known.
class CborImporter final : public Importer {
 public:
  explicit CborImporter(Imported& result) : result_(result) {}

  void read(Input& input) override {
    constexpr std::size_t longest_header = 1 << 16;
    CborReader in(input.peek(longest_header), input.name());
    const CborHeader header = read_header(in);
    const std::string_view name = input.name();
    const std::size_t mark = name.rfind(".pass-");
    const std::string_view digits = mark == std::string_view::npos ? "" : name.substr(mark + 6);
    // One folder can hold both formats, and one module can be in two folders.
    PassFiles& files = modules_[{header.module, fs::path(name).parent_path(), header.number.has_value()}];
    const std::uint64_t next = files.empty() ? 0 : files.rbegin()->first + 1;
    const auto named = parse_count(digits.substr(0, digits.find('.')));
    const std::uint64_t number = named ? *named : header.number.value_or(next);
    const auto [file, is_new] = files.try_emplace(number, PassFile{input.name()});
    if (!is_new) {
      result_.warnings.push_back(input.name() + " is left out: " + file->second.name + " is the same pass");
    } else if (!fs::is_regular_file(input.name())) {
      file->second.bytes = input.rest();
    }
  }

  void finish() override {
    for (const auto& [key, files] : modules_) write_unit(std::get<0>(key), files);
  }

 private:
  void write_unit(const std::string& module, const PassFiles& files) {
    const auto symbols = std::make_shared<Symbols>();
    CoreUnit unit(module, symbols);
    if (const auto source = find_source(module, files.begin()->second.name)) unit.place_by_name(*source);
    std::uint64_t next = files.begin()->first;  // the first pass that the unit lacks
    std::uint64_t expected = next;
    CborBindings bindings;
    std::array<std::optional<Input>, 2> inputs;
    std::size_t good = 0;
    for (const auto& [number, file] : files) {
      if (number != expected) report_gap(file, passes_between(expected, number - 1));
      expected = number + 1;
      try {
        // The last good file stays open, since `bindings` refers to it.
        std::optional<Input>& input = inputs.at(good % 2);
        CborReader in(file.bytes ? std::string_view(*file.bytes) : input.emplace(file.name).rest(),
                      file.name);
        const std::string pass = read_header(in).pass;
        unit.add(pass, read_program(in, *symbols, bindings),
                 number == next ? "" : passes_between(next, number));
        ++good;
        next = expected;
      } catch (const Error& error) {
        result_.faults.emplace_back(error.what());
      }
    }
    if (!unit.empty()) std::move(unit).write(result_.folder, result_.next_unit(), {"ghc"}, next == expected);
  }

  void report_gap(const PassFile& file, const std::string& missing) {
    result_.run.gaps.push_back("a gap in the pass numbers: no dump of " + missing + " comes before " +
                               file.name);
    result_.warnings.push_back(result_.run.gaps.back());
  }

  Imported& result_;
  std::map<std::tuple<std::string, fs::path, bool>, PassFiles> modules_;
};

bool recognises(std::string_view name, std::string_view start) {
  using namespace std::string_view_literals;
  return start.starts_with("\x84\0"sv) || start.starts_with("\x85\0"sv) || name.ends_with(".cbor") ||
         name.ends_with(".cbor.zstd");
}

}  // namespace

Format cbor_format() {
  return {"ghc-dump's CBOR", recognises, [](Imported& result) -> std::unique_ptr<Importer> {
            return std::make_unique<CborImporter>(result);
          }};
}

}  // namespace irlog::ghc

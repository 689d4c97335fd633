#include "compilers/ghc/log_format.h"

#include "compilers/ghc/backend_log.h"
#include "compilers/ghc/core_log.h"

namespace irlog::ghc {
namespace {

class LogImporter final : public Importer {
 public:
  explicit LogImporter(Imported& result) : result_(result) {
    readers_.push_back(core_log_reader([&result](LoggedModule module) {
      std::move(module.unit)
          .write(result.folder, result.next_unit(), {"ghc", module.version}, module.finished);
    }));
    readers_.push_back(backend_log_reader(result));
  }

  void read(Input& input) override {
    const std::size_t outcomes = result_.units.size() + result_.faults.size();
    LogSplitter splitter(input);
    while (const std::optional<LogEntry> entry = splitter.next()) {
      for (const auto& reader : readers_) guard([&] { reader->read(*entry); });
    }
    finish();
    if (outcomes == result_.units.size() + result_.faults.size()) {
      result_.warnings.push_back(input.name() +
                                 " has no dump of Core, final STG or register allocation: for Core, compile "
                                 "with -dverbose-core2core -ddump-simpl-iterations -ddump-rule-rewrites "
                                 "-ddump-inlinings, and save both streams");
    }
  }

  void finish() override {
    for (const auto& reader : readers_) guard([&] { reader->finish(); });
  }

 private:
  void guard(const auto& work) {
    try {
      work();
    } catch (const Error& error) {
      result_.faults.emplace_back(error.what());
    }
  }

  Imported& result_;
  std::vector<std::unique_ptr<LogReader>> readers_;
};

}  // namespace

Format log_format() {
  return {
      "a GHC log",
      [](std::string_view /*name*/, std::string_view start) { return LogSplitter::recognises(start); },
      [](Imported& result) -> std::unique_ptr<Importer> { return std::make_unique<LogImporter>(result); }};
}

}  // namespace irlog::ghc

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "ingest/input.h"

namespace irlog::ghc {

/// One thing that GHC printed.
struct LogEntry {
  enum class Kind : std::uint8_t {
    section,   ///< the title is what stands between the rows of `=`
    binding,   ///< `SimplBind`; the title is the binder
    rule,      ///< `Rule fired`; the title is empty, unless all is on that line
    inlining,  ///< `Inlining done`; the title is the callee
    module,    ///< GHC begins on another module; the title is its source file, or nothing
    end,       ///< the log ends among messages
  };

  Kind kind = Kind::section;
  std::string title;
  /// The lines below the title, each ending in LF, up to GHC's next entry or message.
  std::string text;
  std::string module;   ///< empty if the log has not said so far
  std::string version;  ///< GHC's; likewise
  std::string file;
  std::uint64_t line = 0;    ///< that of the title
  std::uint64_t offset = 0;  ///< where the title's line ends
  bool crlf = false;         ///< the log's lines end in two bytes
  bool last = false;         ///< the log ends here, perhaps too early

  /// `FILE:LINE (byte OFFSET): CAUSE`, about a place in `text`.
  [[nodiscard]] Error error(std::size_t place, const std::string& cause) const;
};

/// Cuts a log into entries, and leaves out progress messages, warnings and time stamps.
class LogSplitter {
 public:
  explicit LogSplitter(Input& input) : input_(input) {}

  /// Nothing at the end.
  std::optional<LogEntry> next();

  /// Whether some text has a line that only GHC's dumps have.
  [[nodiscard]] static bool recognises(std::string_view start);

 private:
  [[nodiscard]] std::optional<LogEntry> entry_begun_by(std::string_view line);
  [[nodiscard]] std::optional<LogEntry> progress(std::string_view line);
  [[nodiscard]] LogEntry entry(LogEntry::Kind kind, std::string_view title) const;
  [[nodiscard]] std::string section_title(std::string_view line);
  void extend(LogEntry& entry, std::string_view line) const;

  Input& input_;
  std::optional<LogEntry> current_;
  std::string module_;
  std::string version_;
  bool crlf_ = false;
  bool ended_ = false;
};

/// Makes units of the entries that it knows. Each reader is given every entry of every log.
class LogReader {
 public:
  LogReader() = default;
  LogReader(const LogReader&) = delete;
  LogReader& operator=(const LogReader&) = delete;
  virtual ~LogReader() = default;

  /// An `Error` that it throws becomes a fault, and the next entry is still read.
  virtual void read(const LogEntry& entry) = 0;
  /// Writes the units that are left.
  virtual void finish() = 0;
};

}  // namespace irlog::ghc

#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compilers/llvm/banners.h"
#include "ingest/input.h"

namespace irlog::llvm {

inline constexpr std::string_view preheader_mark = "; Preheader:";
inline constexpr std::string_view loop_mark = "; Loop:";
inline constexpr std::string_view exits_mark = "; Exit blocks";
inline constexpr std::string_view machine_mark = "# Machine code for function ";

/// What one dump shows of one function.
struct FunctionText {
  enum class Form : std::uint8_t {
    whole,    ///< the `define` line and the blocks
    body,     ///< only the blocks, from a diff
    loop,     ///< some blocks, under the three marks above
    machine,  ///< from `machine_mark` on
  };

  Form form = Form::whole;
  std::string symbol;      ///< empty where the dump does not say
  std::string attributes;  ///< from the comment above the function
  /// Each line ends in LF. IR has no blank lines, comments, debug records or closing brace.
  std::string text;
  std::string old_text;  ///< for a diff, the lines from before the pass, in any order
};

/// A banner, with the dump under it.
struct Section {
  Banner banner;
  std::vector<FunctionText> functions;
  /// It has all of a module. Only then does it have the rest.
  bool is_module = false;
  std::string module_id;
  std::string source_file;
  std::string globals;   ///< the lines outside functions, with the comments on attributes
  std::string metadata;  ///< its numbered lines
};

/// The lines of several dumps are mixed.
struct Torn : Error {
  explicit Torn(const Error& error) : Error(error) {}
};

/// Cuts a compiler's output into sections, and sets aside all other lines.
class SectionReader {
 public:
  SectionReader(Input& input, std::function<void(std::string_view)> other_line)
      : input_(input), other_line_(std::move(other_line)) {}

  /// Nothing at the end. A section that is cut off is left out, and is then the `fault`. May throw `Torn`.
  std::optional<Section> next();

  /// Why the output ends early, or nothing.
  [[nodiscard]] std::string fault() const;

 private:
  enum class Place : std::uint8_t { outside, function, loop, diff, machine };

  std::optional<std::string_view> clean_line();
  std::optional<Banner> banner_in(std::string_view line);
  bool take(std::string_view line);
  bool take_outside(std::string_view line);
  bool take_module_line(std::string_view line);
  bool take_diff(std::string_view line);
  bool take_machine(std::string_view line);
  void begin_function(FunctionText::Form form, Place place, std::string symbol);
  void set_aside(std::string_view line);
  [[nodiscard]] bool complete_at_end() const;
  [[nodiscard]] Torn torn() const;

  Input& input_;
  std::function<void(std::string_view)> other_line_;
  std::optional<Section> section_;
  Place place_ = Place::outside;
  std::string_view raw_line_;
  std::string uncoloured_;
  std::string attributes_;
  std::size_t margin_ = 0;  // the width of the time that a log puts before each line
  bool seen_banner_ = false;
  bool fresh_ = false;         // nothing but blank lines came since the banner
  bool module_ended_ = false;  // what follows its last function has begun
  std::size_t usual_size_ = 0;
  std::string cut_;
  std::string crash_;
};

}  // namespace irlog::llvm

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compilers/ocaml/definitions.h"

namespace irlog::ocaml {

/// A module as its author calls it: `Lib.M` for dune's `Lib__M`, and `Main` for `Dune__exe__Main`.
[[nodiscard]] std::string written_name(std::string_view module);
/// The module that the compiler makes of a file.
[[nodiscard]] std::string module_of_file(std::string_view path);

/// Gives each function of a module one number and one name for all the IRs, although each IR has its own
/// way to tell functions apart. Number 0 is the module's own code.
class FunctionNames {
 public:
  explicit FunctionNames(std::string module);

  /// The number of each definition of the next dump.
  std::vector<std::uint32_t> identify(const Dump& dump, const std::vector<Definition>& definitions);
  /// For a function that no dump has.
  std::uint32_t add(std::uint32_t stamp, std::string_view name, std::uint32_t parent);

  /// `nowhere` if no function had this stamp.
  [[nodiscard]] std::uint32_t with_stamp(std::uint32_t stamp) const;
  /// With the functions that it was first seen in: `outer.loop`, `outer.fun_2`.
  [[nodiscard]] const std::string& local(std::uint32_t function) const { return names_[function]; }
  [[nodiscard]] std::string qualified(std::uint32_t function) const {
    return module_ + '.' + names_[function];
  }
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(names_.size()); }

 private:
  /// What closure conversion keeps of a function.
  struct Outline {
    std::string parent;
    std::string name;
    std::string parameters;
    std::uint64_t order = 0;
    std::uint32_t place = 0;
  };

  static std::vector<Outline> outlines(const Dump& dump, const std::vector<Definition>& definitions);
  void pair_with_lambda(std::vector<Outline> now, std::vector<std::uint32_t>& numbers);
  std::uint32_t name(std::string_view name, std::uint32_t parent);

  std::string module_;
  std::vector<std::string> names_;
  std::unordered_map<std::string, std::uint32_t> repeats_;
  std::unordered_map<std::uint32_t, std::uint32_t> by_stamp_;
  std::unordered_map<std::uint32_t, std::uint32_t> by_parameter_;  // which lasts, but not through flambda
  std::vector<Outline> lambda_;                                    // each place is a number
  bool flambda_ = false;
};

}  // namespace irlog::ocaml

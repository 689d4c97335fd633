#pragma once

#include <functional>
#include <map>
#include <tuple>

#include "history/scope.h"

namespace irlog {

/// Reads many functions on all cores. A `Run` serves one thread, so each further thread opens its own,
/// and what points into those, such as an author's rule, lasts as long as this object.
class Readers {
 public:
  Readers(Store store, DialectOf dialect_of) : store_(std::move(store)), dialect_of_(dialect_of) {}

  /// Calls `visit` with each function and its place in `target.functions`, in no set order.
  void each(const Target& target, const std::function<void(const Function&, std::size_t)>& visit);
  /// Likewise with the functions that have the same place in two targets.
  void each_pair(const Target& a, const Target& b,
                 const std::function<void(const Function&, const Function&, std::size_t)>& visit);

 private:
  class Share;

  void in_parallel(std::span<const Target> targets,
                   const std::function<void(std::span<const Share>, std::size_t)>& visit);

  Store store_;
  DialectOf dialect_of_;
  std::map<std::tuple<std::string, std::size_t, std::size_t>, Run> runs_;  // by name, thread and target
};

}  // namespace irlog

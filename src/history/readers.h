#pragma once

#include <deque>
#include <functional>

#include "history/scope.h"

namespace irlog {

/// Reads many functions on all cores. A `Run` serves one thread, so each further thread opens its own,
/// and what points into those, such as an author's rule, lasts as long as this object.
class Readers {
 public:
  Readers(Store store, DialectOf dialect_of) : store_(std::move(store)), dialect_of_(dialect_of) {}

  /// Calls `visit` with each function and its place in `target.functions`, in no set order.
  void each(const Target& target, const std::function<void(const Function&, std::size_t)>& visit);

 private:
  Store store_;
  DialectOf dialect_of_;
  std::deque<Run> runs_;
};

}  // namespace irlog

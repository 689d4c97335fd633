#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace irlog {

/// The one exception that irlog throws: what went wrong, and what to try next.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, std::string hint = {})
      : std::runtime_error(message), hint_(std::move(hint)) {}

  /// The next step, or nothing. It may hold several lines.
  [[nodiscard]] const std::string& hint() const { return hint_; }

 private:
  std::string hint_;
};

}  // namespace irlog

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace irlog {

/// `text` without the password or token, and the query, of each URL in it.
[[nodiscard]] std::string without_credentials(std::string_view text);

/// A command as a run may hold it: without credentials, and with `NAME=...` for all that might set
/// an environment variable, in a script for `sh -c` too.
[[nodiscard]] std::vector<std::string> without_secrets(const std::vector<std::string>& command);

}  // namespace irlog

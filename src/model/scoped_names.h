#pragma once

#include <string>
#include <string_view>

#include "model/names.h"

/// Names that are spelled `scope::Type<T>::method(parameters) const`, as demanglers give them.
namespace irlog {

[[nodiscard]] bool is_scoped(std::string_view name);

/// As `match_name`. Parameters and type arguments may be left out, and for a `member` leading scopes too.
[[nodiscard]] NameMatch match_scoped(std::string_view typed, std::string_view function);

/// `method`
[[nodiscard]] std::string scoped_stem(std::string_view name);

}  // namespace irlog

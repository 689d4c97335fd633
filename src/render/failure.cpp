#include "render/failure.h"

#include <filesystem>

#include "irlog/error.h"
#include "render/output.h"

namespace irlog {

void tell_failure(const std::exception& failure) {
  const auto* file = dynamic_cast<const std::filesystem::filesystem_error*>(&failure);
  tell("error", file == nullptr ? failure.what() : file->path1().string() + ": " + file->code().message());
  const auto* ours = dynamic_cast<const Error*>(&failure);
  if (ours != nullptr && !ours->hint().empty()) tell("hint", ours->hint());
}

}  // namespace irlog

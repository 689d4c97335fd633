#pragma once

#include <string>
#include <string_view>

#include "git/libgit2.h"
#include "git/object_id.h"
#include "system/files.h"

namespace irlog::git {

/// Who commits all that irlog writes, and when, so that equal content gives equal commits.
inline constexpr const char* committer_name = "irlog";
inline constexpr const char* committer_address = "irlog@irlog.invalid";
inline constexpr std::int64_t first_commit_time = 946'684'800;  // the start of the year 2000

/// A bare repository that irlog made.
class Repository {
 public:
  /// Opens the one in `folder`, first making it if need be.
  explicit Repository(const fs::path& folder);

  /// Those that name an object, not another ref.
  [[nodiscard]] Refs refs() const;
  void set_head(const std::string& ref);
  void configure(const char* key, const char* value);

  /// Writes a commit with no parent and one file.
  ObjectId commit_file(const std::string& name, std::string_view bytes, const std::string& message);
  [[nodiscard]] std::string file_of(const ObjectId& commit, const std::string& name) const;

 private:
  Owned<git_repository> repository_;
};

}  // namespace irlog::git

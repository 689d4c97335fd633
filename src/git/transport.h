#pragma once

#include <string>
#include <vector>

#include "git/address.h"
#include "git/repository.h"
#include "system/process.h"

namespace irlog::git {

/// Moves refs between a remote and a scratch repository, which lasts as long as this object.
class Transport {
 public:
  Transport(const std::string& remote, Address::Use use);

  [[nodiscard]] const Address& address() const { return address_; }
  [[nodiscard]] Repository& repository() { return repository_; }

  /// The remote's refs whose names begin so.
  [[nodiscard]] Refs list(const std::string& prefix) const;
  /// Each is a ref's full name, or a pattern that ends in `*`.
  void fetch(const std::vector<std::string>& refs) const;
  /// Makes the refs, of which all or none appear; where a server cannot promise that, `last` only
  /// after `first`. None is ever moved: one that somebody else makes meanwhile counts as made.
  void create(Refs first, Refs last) const;

 private:
  [[nodiscard]] Captured git(std::vector<std::string> words) const;
  [[nodiscard]] Captured push(const Refs& refs, bool atomic) const;
  /// False if the server cannot push atomically.
  [[nodiscard]] bool push_until_made(Refs refs, bool atomic) const;

  ScratchFolder folder_;
  Repository repository_;
  Address address_;
};

}  // namespace irlog::git

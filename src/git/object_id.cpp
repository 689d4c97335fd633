#include "git/object_id.h"

#include <openssl/evp.h>

#include <memory>

#include "system/bytes.h"

namespace irlog::git {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

void check(int result) {
  if (result != 1) throw Error("OpenSSL cannot compute SHA-1, which git needs");
}

/// Looking the algorithm up costs more than hashing a commit does, so it is done once.
class Hasher {
 public:
  Hasher() { check(EVP_DigestInit_ex(context_.get(), EVP_sha1(), nullptr)); }

  ObjectId hash(std::initializer_list<std::string_view> parts) {
    check(EVP_DigestInit_ex(context_.get(), nullptr, nullptr));
    for (const std::string_view part : parts)
      check(EVP_DigestUpdate(context_.get(), part.data(), part.size()));
    ObjectId id;
    check(EVP_DigestFinal_ex(context_.get(), id.digest.data(), nullptr));
    return id;
  }

 private:
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

}  // namespace

// Hashing each version of each file is most of an export's work. OpenSSL has the processor's own
// instructions do it, where libgit2 looks for collision attacks at a fraction of the speed.
ObjectId ObjectId::of(std::initializer_list<std::string_view> parts) {
  thread_local Hasher hasher;
  return hasher.hash(parts);
}

std::optional<ObjectId> ObjectId::parse(std::string_view digits) {
  ObjectId id;
  if (digits.size() != 2 * id.digest.size() || digits.find_first_not_of(hex_digits) != std::string_view::npos)
    return std::nullopt;
  for (std::size_t i = 0; i < id.digest.size(); ++i)
    id.digest[i] = hex_digits.find(digits[2 * i]) << 4 | hex_digits.find(digits[2 * i + 1]);
  return id;
}

std::string ObjectId::hex() const {
  std::string digits;
  digits.reserve(2 * digest.size());
  for (const unsigned char byte : digest) digits.append({hex_digits[byte >> 4], hex_digits[byte & 15]});
  return digits;
}

std::size_t ObjectId::Hash::operator()(const ObjectId& id) const {
  return ByteReader(id.bytes()).word<std::size_t>();
}

}  // namespace irlog::git

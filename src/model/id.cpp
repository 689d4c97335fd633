#include "irlog/id.h"

#include <fmt/compile.h>

#include <charconv>

#include "model/hash.h"

namespace irlog {
namespace {

Id padded(std::string_view digits, char filler) {
  std::string full(digits);
  full.resize(32, filler);
  Id id;
  std::from_chars(full.data(), full.data() + 16, id.high, 16);
  std::from_chars(full.data() + 16, full.data() + 32, id.low, 16);
  return id;
}

}  // namespace

Id Id::of(std::string_view bytes) { return hash_bytes(bytes.data(), bytes.size()); }

std::string Id::hex() const { return fmt::format(FMT_COMPILE("{:016x}{:016x}"), high, low); }

std::string Id::abbreviated() const { return fmt::format(FMT_COMPILE("{:010x}"), high >> 24); }

bool IdPrefix::spelled_by(std::string_view text) {
  return text.size() >= 4 && text.size() <= 32 &&
         text.find_first_not_of("0123456789abcdefABCDEF") == std::string_view::npos;
}

IdPrefix IdPrefix::parse(std::string_view digits) { return {padded(digits, '0'), padded(digits, 'f')}; }

}  // namespace irlog

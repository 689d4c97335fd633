#include "compilers/ghc/cbor_reader.h"

#include <cbor.h>

#include <algorithm>

namespace irlog::ghc {
namespace {

using Token = CborReader::Token;
using Kind = Token::Kind;

/// Writing a number in decimal takes time by the square of its length.
constexpr std::size_t longest_integer = 16'384;

template <Kind What, typename Number>
void on_number(void* token, Number number) {
  *static_cast<Token*>(token) = {What, number, {}};
}

template <Kind What, typename Length>
void on_string(void* token, cbor_data data, Length length) {
  *static_cast<Token*>(token) = {What, 0, {reinterpret_cast<const char*>(data), length}};
}

const cbor_callbacks callbacks = []() noexcept {
  cbor_callbacks all = cbor_empty_callbacks;
  all.uint8 = on_number<Kind::natural>;
  all.uint16 = on_number<Kind::natural>;
  all.uint32 = on_number<Kind::natural>;
  all.uint64 = on_number<Kind::natural>;
  all.negint8 = on_number<Kind::negative>;
  all.negint16 = on_number<Kind::negative>;
  all.negint32 = on_number<Kind::negative>;
  all.negint64 = on_number<Kind::negative>;
  all.string = on_string<Kind::text>;
  all.byte_string = on_string<Kind::bytes>;
  all.array_start = on_number<Kind::array>;
  all.tag = on_number<Kind::tag>;
  all.indef_array_start = [](void* token) { on_number<Kind::array>(token, CborReader::unbounded); };
  all.indef_break = [](void* token) { on_number<Kind::end>(token, 0U); };
  return all;
}();

/// The big-endian number plus `carry`.
std::string decimal(std::string_view bytes, std::uint64_t carry) {
  constexpr std::uint64_t base = 1'000'000'000;
  std::vector<std::uint64_t> limbs{0};
  const auto multiply_add = [&](std::uint64_t factor, std::uint64_t rest) {
    for (std::uint64_t& limb : limbs) {
      rest += limb * factor;
      limb = rest % base;
      rest /= base;
    }
    if (rest > 0) limbs.push_back(rest);
  };
  for (const char byte : bytes) multiply_add(256, static_cast<unsigned char>(byte));
  multiply_add(1, carry);
  std::string text = std::to_string(limbs.back());
  for (auto limb = limbs.rbegin() + 1; limb != limbs.rend(); ++limb)
    text += std::to_string(base + *limb).substr(1);
  return text;
}

}  // namespace

Error CborReader::expected(std::string_view what) const {
  return Error(name_ + ": byte " + std::to_string(last_) + ": expected " + std::string(what));
}

CborReader::Token CborReader::token(std::string_view what) {
  Token found;
  last_ = at_;
  const cbor_decoder_result result = cbor_stream_decode(reinterpret_cast<cbor_data>(bytes_.data() + at_),
                                                        bytes_.size() - at_, &callbacks, &found);
  if (result.status != CBOR_DECODER_FINISHED || found.text.size() > bytes_.size() - at_) [[unlikely]] {
    if (result.status == CBOR_DECODER_ERROR) throw expected(what);
    last_ = bytes_.size();
    throw expected(std::string(what) + ", but the file ends");
  }
  at_ += result.read;
  return found;
}

CborReader::Token CborReader::expect(Kind kind, std::string_view what) {
  const Token found = token(what);
  if (found.kind != kind) throw expected(what);
  return found;
}

std::string CborReader::integer(std::string_view what) {
  const Token found = token(what);
  if (found.kind == Kind::natural) return std::to_string(found.number);
  if (found.kind == Kind::negative)
    return found.number == UINT64_MAX ? "-18446744073709551616" : '-' + std::to_string(found.number + 1);
  if (found.kind != Kind::tag || (found.number != 2 && found.number != 3)) throw expected(what);
  const std::string_view digits = bytes(what);
  if (digits.size() > longest_integer) throw expected("an integer of at most 16 KB");
  return found.number == 2 ? decimal(digits, 0) : '-' + decimal(digits, 1);
}

CborReader::Constructor CborReader::constructor(std::string_view what) {
  const std::uint64_t length = list(what);
  if (length == 0 || length == unbounded) throw expected(what);
  return {natural(what), length - 1};
}

std::uint64_t CborReader::constructor(std::uint64_t tag, std::uint64_t fields, std::string_view what) {
  const Constructor found = constructor(what);
  if (found.tag != tag || found.fields < fields) throw expected(what);
  return found.fields - fields;
}

void CborReader::tuple(std::uint64_t members, std::string_view what) {
  if (list(what) != members) throw expected(what);
}

bool CborReader::more(std::uint64_t& left) {
  if (left != unbounded) return left-- > 0;
  if (at_ == bytes_.size() || bytes_[at_] != '\xff') return true;
  ++at_;
  return false;
}

std::string_view CborReader::skip(std::uint64_t items, std::string_view what) {
  const std::size_t start = at_;
  outer_.clear();
  // Bounded arrays only add to the count of items that are owed. One that is not bounded owes none.
  while (items > 0 || !outer_.empty()) {
    const Token found = token(what);
    if (found.kind == Kind::end) {
      if (items > 0) throw expected(what);
      items = outer_.back();
      outer_.pop_back();
      continue;
    }
    if (items > 0) --items;
    if (found.kind == Kind::tag) ++items;
    if (found.kind != Kind::array) continue;
    if (found.number == unbounded) {
      outer_.push_back(items);
      items = 0;
    } else {
      items += std::min<std::uint64_t>(found.number, bytes_.size());
    }
  }
  return bytes_.substr(start, at_ - start);
}

}  // namespace irlog::ghc

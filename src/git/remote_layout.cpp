#include "git/remote_layout.h"

#include "store/pack.h"

namespace irlog::git {

std::vector<Id> Shelf::ids(const Refs& refs) const {
  std::vector<Id> ids;
  for (auto each = refs.lower_bound(prefix()); each != refs.end() && each->first.starts_with(prefix());
       ++each) {
    const std::string_view digits = std::string_view(each->first).substr(prefix().size());
    if (IdPrefix::spelled_by(digits) && IdPrefix::parse(digits).first.hex() == digits)
      ids.push_back(IdPrefix::parse(digits).first);
  }
  return ids;
}

void Shelf::put(Repository& repository, const Id& id, std::string_view bytes, Refs& refs) const {
  refs[ref(id)] = repository.commit_file(file, bytes, std::string("irlog ") + file + ' ' + id.hex() + '\n');
}

std::string Shelf::get(const Repository& repository, const Id& id, const Refs& refs) const {
  const auto found = refs.find(ref(id));
  if (found == refs.end()) throw Error("it is missing");
  return repository.file_of(found->second, file);
}

std::string encode_inventory(const std::vector<Id>& blobs) {
  ByteWriter out;
  for (const Id& blob : blobs) out.word(blob);
  out.word(checksum(out.bytes()));
  return std::string(out.bytes());
}

std::vector<Id> decode_inventory(std::string_view bytes) {
  ByteReader in(bytes);
  std::vector<Id> blobs;
  while (in.left() >= sizeof(Id)) blobs.push_back(in.word<Id>());
  if (in.word<std::uint64_t>() != checksum(bytes.substr(0, blobs.size() * sizeof(Id))) || !in.done())
    throw Malformed("it fails its checksum");
  return blobs;
}

}  // namespace irlog::git

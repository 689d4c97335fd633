#include "view/part.h"

#include <zlib.h>

namespace irlog::view {

std::string Part::finish() {
  ByteWriter plain;
  plain.text(json_.end_object().text());
  for (const auto& [name, column] : columns_) {
    plain.text(name);
    plain.text(column.bytes());
  }
  uLongf size = compressBound(plain.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                reinterpret_cast<const Bytef*>(plain.bytes().data()), plain.size(), Z_BEST_SPEED) != Z_OK) {
    throw Error("there is not enough memory to compress the viewer's data");
  }
  packed.resize(size);
  return packed;
}

void write_counts(JsonWriter& json, const Size& counts) {
  json.begin_object();
  for (const auto& [name, count] : counts) json.field(name, count);
  json.end_object();
}

}  // namespace irlog::view

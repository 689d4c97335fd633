#include "ingest/trace/event_writer.h"

#include <fmt/format.h>

namespace irlog::trace_format {

void EventWriter::end() {
  line_(json.end_object().text());
  json.clear();
}

void EventWriter::bytes(std::string_view text) {
  if (is_utf8(text)) {
    json.value(text);
    return;
  }
  std::string digits;
  for (const unsigned char byte : text) digits += fmt::format("{:02x}", byte);
  json.begin_object().field("hex", digits).end_object();
}

}  // namespace irlog::trace_format

/* JSON as simdjson's document. This header is C++. */
#pragma once

extern "C" {
#include "platform/heap.h"
}

#include <algorithm>
#include <simdjson.h>

namespace json {

using simdjson::dom::element;
using simdjson::dom::element_type;

constexpr size_t MAX_DEPTH = 1000;

/* A copy that simdjson may read past the end of. Empty if there is no memory for it. */
inline simdjson::padded_string padded(std::string_view text) {
  simdjson::padded_string copy(text.size());
  if (copy.data()) {
    heap_prefer_huge_pages(copy.data(), text.size());
    text.copy(copy.data(), text.size());
  }
  return copy;
}

/* The elements last as long as the document. */
inline bool parse(simdjson::dom::document &document, const simdjson::padded_string &text,
                  element &top) {
  simdjson::dom::parser parser;
  if (!text.data() || parser.allocate(text.size(), MAX_DEPTH - 1) ||
      document.allocate(std::max(text.size(), simdjson::dom::MINIMAL_DOCUMENT_CAPACITY))) {
    return false;
  }
  heap_prefer_huge_pages(document.tape.get(), text.size() * sizeof(uint64_t));
  heap_prefer_huge_pages(document.string_buf.get(), text.size());
  return !parser.parse_into_document(document, text).get(top);
}

} // namespace json

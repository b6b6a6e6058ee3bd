#pragma once

#include <functional>

#include "core/model/document.h"

namespace fairground {

// Values are valid only during the call that passes them.
struct YamlSink {
  std::function<void(Value document)> document;

  // If set, takes the entries of a document's "items", "manifests" or "jobs" one at a time, as each is read. They are
  // then dropped, and the document shows an empty list.
  std::function<void(Value item, std::string_view list)> item;
  std::function<void(std::size_t bytes)> progress;  // after each item and document
  bool allowRepeatedKeys = false;
};

// Reads YAML or JSON in UTF-8. Lines are counted on from `start`.
void readYaml(std::string text, const Place& start, const YamlSink& sink);

// The same text in UTF-8, without a byte order mark, and with \n for each line end.
std::string decodeText(std::string bytes, const std::string& file);

}  // namespace fairground

#pragma once

#include <functional>

#include "core/model/document.h"

namespace fairground {

// Values are valid only during the call that passes them.
struct YamlSink {
  std::function<void(Value document)> document;

  // If set, takes the entries of a document's "items" or "manifests" list one at a time, as each is read. They are then
  // dropped, and the document shows an empty list.
  std::function<void(Value item)> item;
  bool allowRepeatedKeys = false;
};

// Reads YAML or JSON, in UTF-8 or, after a byte order mark, UTF-16. Lines are counted on from `start`.
void readYaml(std::string text, const Place& start, const YamlSink& sink);

// The same text in UTF-8, without a byte order mark.
std::string decodeText(std::string bytes, const std::string& file);

}  // namespace fairground

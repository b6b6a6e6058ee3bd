#pragma once

#include "core/model/document.h"
#include "core/model/scenario.h"

namespace fairground {

// Notes gathered while reading. Those that differ only in their object become one.
class Notes {
 public:
  void add(std::string_view kind, std::string_view field, std::string_view message);
  std::vector<Note> take();

  // What is being read.
  std::string_view objectKind;
  std::string objectName;

 private:
  struct Objects {
    std::string first;  // by name, so that the order of the input never shows
    int count = 0;
  };

  std::map<Note, Objects> notes_;
};

// Notes what a pod spec says that scheduling reads and the model lacks.
void noteUnmodelled(Value written, const PodSpec& spec, Notes& notes);

}  // namespace fairground

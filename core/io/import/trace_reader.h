#pragma once

#include "core/io/import/import_report.h"
#include "core/yaml/notes.h"

namespace fairground {

// Its columns are not the ones looked for. Nothing of it has been read.
class UnmappedTrace : public InputError {
 public:
  using InputError::InputError;
};

// Adds the jobs, or the nodes, of a CSV file. `columns` is as docs/import.md gives it. Throws InputError.
void readTrace(std::string_view text, const std::string& file, std::string_view columns, Scenario& scenario,
               ImportReport& report, Notes& notes);

}  // namespace fairground

#pragma once

#include "core/sim/run.h"

namespace fairground {

struct ExpectationResult {
  const Expectation* expectation = nullptr;
  bool checked = true;  // not where the run stopped before its moment
  Names failures;
};

// `run` has ended. Throws InputError for an expectation that names an unknown job, queue or resource.
std::vector<ExpectationResult> checkExpectations(Run& run);
std::vector<ExpectationResult> checkExpectations(Run& run, std::span<const Expectation> expectations);

}  // namespace fairground

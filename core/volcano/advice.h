#pragma once

#include "core/volcano/config.h"

// What Volcano's configuration leaves undone, and the small edits that users make to it.
namespace fairground::volcano {

void noteOmissions(const Config& config, Journal& journal);
std::vector<PolicyEdit> editsOf(const Config& config);
bool liftGate(const Fact& refusal, PolicyOutline& outline);

}  // namespace fairground::volcano

#pragma once

#include <set>

#include "core/yaml/notes.h"

// What can be said of manifests only once all of them have been read.
namespace fairground {

// Keeps one of each stored object that overlapping kubectl commands have printed twice. Returns how many went.
int dropRepeats(Scenario& scenario);

// Gives the running workloads of the scenario's scheduler a job each, and drops those of other schedulers.
// `settled` has the identities of those to leave alone. Returns how many it dropped.
int settleWorkloads(Scenario& scenario, const std::set<std::string>& settled, Notes& notes);

// Notes the nodes and classes that objects name and the input lacks.
void noteMissingObjects(const Scenario& scenario, Notes& notes);

}  // namespace fairground

#pragma once

#include "core/io/import/manifest_parts.h"

// Manifests of workloads, as jobs. docs/workloads.md has the rules of each kind. Everything here throws InputError.
namespace fairground {

// Nothing where it has finished or is suspended.
std::optional<Job> readWorkload(const WorkloadKind& kind, Value object, Notes& notes);

// The parts of the above.
inline constexpr std::string_view defaultScheduler = "default-scheduler";
int countOr(Value count, int otherwise);
Role& addRole(Job& job, std::string name, int pods, Value podTemplate, Notes& notes);
void readKubeflowJob(Job& job, Value object, Notes& notes);
void readRayWorkload(Job& job, Value object, Notes& notes);
void readSparkApplication(Job& job, Value object, Notes& notes);
// What Spark itself does, whatever its manifest says: executors follow their driver, and end with it.
void addSparkRules(Job& job);

}  // namespace fairground

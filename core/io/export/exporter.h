#pragma once

#include <set>

#include "core/engine/scheduler.h"
#include "core/io/export/manifest_tree.h"
#include "core/sim/admission.h"

namespace fairground {

// What both exports need to turn the model's objects into ones that an API server takes.
class Exporter {
 public:
  explicit Exporter(const World& exported);

  // The name of a class with this value and policy: `preferred` if that has them, or else one made for the purpose.
  std::string classFor(const std::string& preferred, int value, bool preempts, Time moment);
  // Says through a class what the pod says with a number, and adds the limits and images that a real pod needs.
  void complete(PodSpec& spec, Time moment);
  // Where the scheduler places jobs, and the scenario says in its own words what the pod's labels would.
  void markAsApplication(PodId pod, PodTemplate& form) const;
  std::string queuePath(const std::string& queue) const;
  // Null for one that makes no pods.
  const ControllerInfo* controllerOf(const Job& version) const;

  Tree nodeManifest(const NodeVersion& version, Time at, std::optional<Timestamp> created) const;
  Tree configManifest(const ConfigVersion& version, std::optional<Timestamp> created) const;

  const World& world;
  const Scenario& scenario;
  const Scheduler& scheduler;
  Admission admission;
  std::map<std::string, PriorityClass> madeClasses;
  std::set<std::string> caveats;

 private:
  std::map<JobId, std::string> taskGroups_;
  std::map<JobId, const PodGroup*> groups_;
  std::map<const Job*, ControllerId> controllers_;
};

// Containers have no names in the model. `object` is a pod or a template.
void nameContainers(Tree& object);

// workload_writer.cpp
std::vector<Tree> workloadManifests(const Job& job, Exporter& exporter);

}  // namespace fairground

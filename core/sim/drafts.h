#pragma once

#include "core/sim/admission.h"
#include "core/sim/schedulers.h"
#include "core/sim/world_parts.h"

namespace fairground {

// A job of the World, before it has an id.
struct Draft {
  ControllerId owner = none;  // the controller that its PodGroup belongs to
  PodGroup* made = nullptr;
  std::vector<const PodGroup*> groups;
  std::vector<PodInfo> pods;
  const Refusal* refusal = nullptr;
  bool randomName = false;
  JobId id = none;
};

// Sorts pods into jobs.
class Drafts {
 public:
  explicit Drafts(World& into) : world(into), scenario(*into.scenario), admission(scenario) {}

  const PodKind& addKind(const PodTemplate& form, std::string_view space);
  // The PodGroup of the input that the pod names, or null.
  Draft* namedBy(const PodKind& kind);
  // Under a scheduler that places jobs. An application's name is one for the whole cluster.
  Draft& applicationOf(const PodKind& kind, const NamespacedObject& founder);
  bool isOurs(const PodKind& kind) const { return kind.form->spec.schedulerName == scenario.scheduler; }
  void warnOfMissingGroup(const PodKind& kind, std::string object);

  World& world;
  const Scenario& scenario;
  const Scheduler& scheduler = schedulerNamed(scenario.scheduler);
  Admission admission;
  std::map<std::string, Draft> byName;  // in the order in which Volcano breaks ties between jobs
  Draft loose;                          // the pods that are in no job

 private:
  Id replicaSetOf(const PodTemplate& form, std::string_view space);

  std::map<std::string, Id> replicaSets_;
};

// Gives every workload a controller, its stored pods, and slots for the pods that it may make.
class ControllerDrafts {
 public:
  ControllerDrafts(Drafts& drafts, const Refusals& refusals);

  // Takes a stored pod that one of the controllers has made. `group` is the PodGroup that it names, if any.
  bool adopt(const PodInfo& pod, Draft* group);
  void addSlots();
  // Once jobs and pods have their ids.
  void link();

 private:
  struct Plan {
    std::vector<const Job*> versions;  // which differ only in their counts
    Time ends = never;
    std::vector<std::pair<PodInfo, Draft*>> adopted;
    Draft* home = nullptr;
  };

  Draft& ownDraft(ControllerId id);
  Draft& homeOf(ControllerId id, const PodKind& kind);
  void placeAdopted(ControllerId id);
  void addCrew(ControllerId id, const std::vector<Role>& roles, std::size_t index, std::span<const PodInfo> adopted);

  Drafts& drafts_;
  World& world_;
  std::vector<Plan> plans_;
  std::map<std::string, ControllerId> stored_;  // by namespace, name and kind
  std::map<std::string, Draft*> ownedGroups_;   // likewise
};

}  // namespace fairground

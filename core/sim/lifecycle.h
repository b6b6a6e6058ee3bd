#pragma once

#include "core/engine/scheduler.h"
#include "core/sim/state.h"

namespace fairground {

PodLook lookOf(const PodState& pod);

// The cluster without its scheduler: the API server, the kubelets and the controllers.
class Lifecycle {
 public:
  Lifecycle(const World& world, SimState& state, Journal& journal, std::vector<Event>& events, Time period)
      : world_(world), state_(state), cluster_(state.cluster), journal_(journal), events_(events), period_(period) {}

  // Brings everything up to the cluster's clock. Returns whether anything happened.
  bool catchUp();

  // Returns whether the cluster changed.
  bool carryOut(const Decisions& decisions);

  // When something next happens unprompted.
  Time nextHappening();

 private:
  // scripted_changes.cpp
  void apply(Id slot, const Policy* policy);
  void apply(Id slot, const NodeVersion* node);
  void apply(Id slot, const QueueVersion* queue);
  void apply(Id slot, const PriorityClass* priorityClass);
  void apply(Id slot, const Budget* budget);
  void apply(Id slot, const GroupVersion* group);
  void apply(Id slot, Change::AddPod arrival);
  void apply(Id slot, const Quota* quota);
  void apply(Id slot, Change::SubmitPod submission);
  void apply(Id slot, const Refusal* refusal);
  void apply(Id slot, Change::DeleteJob deletion);
  void apply(Id slot, const Job* version);

  // lifecycle.cpp
  void record(Event event);
  void carryOut(const Event& event);
  void setPod(PodId id, PodState pod);
  void markLive(JobId job);
  void endAfter(PodState& pod, Time from, Time span) const;
  void terminate(PodId id);
  void remove(PodId id);
  void expire(PodId id);

  // job_controller.cpp
  enum class Progress : std::uint8_t { Done, Waiting, Refused };
  void reconcile(ControllerId id);
  void fillSlots(const ControllerInfo& controller, const Crew& crew, int pods);
  Progress makePods(ControllerId id, const Crew& crew);
  bool awaitsRoles(ControllerId id, const Crew& crew, std::span<const PodId> missing);
  bool refusedByQuota(std::span<const PodId> pods);

  // job_endings.cpp
  void deletePod(PodId id);
  void shrink(const ControllerInfo& controller, const Crew& crew, int pods);
  void endJob(JobId job, JobPhase phase);
  void retire(ControllerId id, JobPhase phase);
  void countEviction(PodId pod);
  bool failsOnEvictions(ControllerId id);
  void answerEviction(PodId pod);

  const World& world_;
  SimState& state_;
  Cluster& cluster_;
  Journal& journal_;
  std::vector<Event>& events_;
  Time period_;
  bool changed_ = false;
};

}  // namespace fairground

#pragma once

#include "core/engine/scheduler.h"
#include "core/sim/state.h"

namespace fairground {

PodLook lookOf(const PodState& pod);

// The cluster without its scheduler: the API server, the kubelets and the job controller.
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
  void apply(Id slot, Change::DeleteJob deletion);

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
  void reconcile(JobId id);
  const Quota* quotaAgainst(PodId pod) const;
  void answerEviction(PodId pod);
  void deletePods(JobId job, std::optional<std::string_view> role, bool finishedToo);
  void endJob(JobId job, JobPhase phase);

  const World& world_;
  SimState& state_;
  Cluster& cluster_;
  Journal& journal_;
  std::vector<Event>& events_;
  Time period_;
  bool changed_ = false;
  bool liveJobsChanged_ = false;
};

// The controller retries a refused pod 15 times, backing off from 5 ms, and then terminates the job.
inline constexpr Time quotaPatience = std::chrono::seconds(164);

}  // namespace fairground

#include <algorithm>
#include <format>
#include <utility>

#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/sim/admission.h"
#include "core/sim/schedulers.h"
#include "core/sim/world_parts.h"

namespace fairground {
namespace {

std::string_view annotationOrLabel(const PodTemplate& form, std::string_view key) {
  const std::string_view value = valueOf(form.annotations, key);
  return value.empty() ? valueOf(form.labels, key) : value;
}

class WorkloadBuilder {
 public:
  explicit WorkloadBuilder(World& world) : world_(world), scenario_(*world.scenario), admission_(scenario_) {}

  void build() {
    for (const PodGroup& group : scenario_.groups) drafts_[keyOf(group)].groups.push_back(&group);
    for (const Job& job : scenario_.jobs) draftJob(job);
    for (const Pod& pod : scenario_.pods) draftPod(pod);
    for (Draft& draft : drafts_ | std::views::values) addJob(draft);
    world_.firstLoosePod = static_cast<PodId>(world_.pods.size());
    addPods(loose_, none);
    addArrivals();
  }

 private:
  struct Draft {
    const Job* controller = nullptr;
    PodGroup* made = nullptr;
    std::vector<const PodGroup*> groups;
    std::vector<PodInfo> pods;
  };

  PodKind& addKind(const PodTemplate& form, std::string_view space) {
    const bool flagged = form.annotations.contains(keys::preemptable) || form.labels.contains(keys::preemptable);
    return world_.kinds.emplace_back(
        PodKind{.id = static_cast<Id>(world_.kinds.size()),
                .form = &form,
                .space = space,
                .role = annotationOrLabel(form, keys::role),
                .duration = parseDuration(valueOf(form.annotations, keys::duration)),
                .grace = std::chrono::seconds(form.spec.graceSeconds),
                .preemptable = !flagged || parseFlag(annotationOrLabel(form, keys::preemptable)).value_or(false)});
  }

  void draftJob(const Job& job) {
    // A Volcano Job's PodGroup is called name-uid, which is how it sorts.
    Draft& draft = drafts_[keyOf(job) + "-"];
    if (draft.controller != nullptr || drafts_.contains(keyOf(job))) {
      throw InputError(job.place, std::format("There is already a job {}.", inQuotes(job.name)), "Rename one.");
    }
    draft.controller = &job;
    draft.groups.push_back(&world_.madeGroups.emplace_back(admission_.groupOf(job)));
    if (scheduler_.placesJobs()) world_.madeGroups.back().phase = nameOf(JobPhase::Accepted);
    const std::vector<Role> roles = job.allRoles();
    for (std::size_t i = 0; i < roles.size(); ++i) {
      PodKind& kind = addKind(world_.templates.emplace_back(admission_.podOf(job, roles[i])), job.space);
      kind.onEviction = roles[i].onEviction.empty() ? job.onEviction : job.roles[i].onEviction;
      for (int index = 0; index < roles[i].pods; ++index) {
        draft.pods.push_back({.name = std::format("{}-{}-{}", job.name, roles[i].name, index), .kind = &kind});
      }
    }
  }

  void draftPod(const Pod& pod) {
    const bool repeats = lastPod_ != nullptr && lastPod_->form == pod.form && lastPod_->space == pod.space &&
                         lastPod_->at == pod.at && lastPod_->created.has_value() == pod.created.has_value();
    lastPod_ = &pod;
    if (!repeats)
      addKind(pod.created ? *pod.form : world_.templates.emplace_back(admission_.admit(*pod.form, pod)), pod.space);
    const PodKind& kind = world_.kinds.back();
    PodInfo info{.name = pod.name, .kind = &kind, .stored = &pod};
    const std::string_view groupName = valueOf(kind.form->annotations, keys::group);
    const auto draft = groupName.empty() ? drafts_.end() : drafts_.find(pod.space + "/" + std::string(groupName));
    const bool grouped = draft != drafts_.end() && draft->second.controller == nullptr;
    if (kind.form->spec.schedulerName == scenario_.scheduler && !grouped) {
      if (scheduler_.placesJobs()) return draftInApplication(std::move(info));
      if (groupName.empty()) return draftAlone(std::move(info));
    }
    (grouped ? draft->second.pods : loose_).push_back(std::move(info));
    if (grouped || groupName.empty() || repeats) return;
    world_.notes.push_back(
        {.kind = "warning",
         .object = "Pod " + keyOf(pod),
         .field = std::string(keys::group),
         .message = std::format("The input has no PodGroup {}, so this pod is in no queue and is never "
                                "placed or evicted.",
                                inQuotes(groupName))});
  }

  void draftAlone(PodInfo pod) {
    const PodGroup& group = world_.madeGroups.emplace_back(Admission::groupOf(*pod.stored, *pod.kind->form));
    drafts_[keyOf(group)].groups.push_back(&group);
    drafts_[keyOf(group)].pods.push_back(std::move(pod));
  }

  // Its name is one for the whole cluster, and it begins with its first pod.
  void draftInApplication(PodInfo pod) {
    const std::string name = scheduler_.jobNameOf(*pod.kind->form, pod.kind->space);
    Draft& draft = drafts_["/" + name];
    const auto age = [](const NamespacedObject& object) { return std::tie(object.at, object.created, object.space); };
    if (draft.made == nullptr) draft.groups.push_back(draft.made = &world_.madeGroups.emplace_back());
    if (draft.pods.empty() || age(*pod.stored) < age(*draft.made)) {
      *draft.made = {static_cast<const NamespacedObject&>(*pod.stored)};
      draft.made->name = name;
      draft.made->phase = nameOf(JobPhase::Accepted);
    }
    draft.pods.push_back(std::move(pod));
  }

  void addPods(std::vector<PodInfo>& pods, JobId job) {
    std::ranges::stable_sort(pods, [](const PodInfo& left, const PodInfo& right) {
      if (left.kind->space != right.kind->space) return left.kind->space < right.kind->space;
      if (left.name != right.name || left.stored == nullptr) return naturalLess(left.name, right.name);
      return left.stored->at < right.stored->at;
    });
    for (PodInfo& pod : pods) {
      pod.job = job;
      world_.pods.push_back(std::move(pod));
    }
  }

  void addJob(Draft& draft) {
    const auto id = static_cast<JobId>(world_.jobs.size());
    const auto firstPod = static_cast<PodId>(world_.pods.size());
    addPods(draft.pods, id);
    std::ranges::stable_sort(draft.groups, {}, &PodGroup::at);
    const PodGroup& first = *draft.groups.front();
    world_.jobs.push_back({.name = first.name,
                           .space = first.space,
                           .controller = draft.controller,
                           .firstPod = firstPod,
                           .endPod = static_cast<PodId>(world_.pods.size())});
    for (const PodGroup* group : draft.groups) {
      const GroupVersion& version = world_.groupVersions.emplace_back(
          GroupVersion{.spec = group,
                       .queue = world_.queueId(group->queue.empty() ? "default" : group->queue),
                       .priorityClass = indexOf(world_.priorityClasses, group->priorityClass),
                       .priority = draft.controller != nullptr ? draft.controller->priority : std::nullopt,
                       .created = creationOf(world_, first)});
      world_.changes.push_back({.at = group->at, .slot = id, .what = &version});
    }
    if (draft.controller != nullptr && draft.controller->deleteAt) {
      world_.changes.push_back({.at = *draft.controller->deleteAt, .slot = id, .what = Change::DeleteJob{}});
    }
  }

  void addArrivals() {
    std::vector<PodId> stored;
    for (PodId id = 0; id < world_.pods.size(); ++id) {
      const PodInfo& pod = world_.pods[id];
      if (pod.stored == nullptr) continue;
      stored.push_back(id);
      world_.changes.push_back({.at = pod.stored->at, .slot = id, .what = Change::AddPod{}});
    }
    if (std::ranges::all_of(scenario_.pods, [](const Pod& pod) { return pod.at == Time(0); })) return;
    std::ranges::stable_sort(stored, {}, [&](PodId id) { return world_.pods[id].stored->at; });
    std::map<std::string, PodId> latest;
    for (const PodId id : stored) {
      world_.pods[id].replaces = std::exchange(latest.try_emplace(world_.podKey(id), none).first->second, id);
    }
  }

  World& world_;
  const Scenario& scenario_;
  const Scheduler& scheduler_ = schedulerNamed(scenario_.scheduler);
  Admission admission_;
  std::map<std::string, Draft> drafts_;  // in the order in which Volcano breaks ties between jobs
  std::vector<PodInfo> loose_;
  const Pod* lastPod_ = nullptr;
};

}  // namespace

void addWorkload(World& world) { WorkloadBuilder(world).build(); }

}  // namespace fairground

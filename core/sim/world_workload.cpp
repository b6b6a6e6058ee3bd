#include <format>

#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/sim/drafts.h"
#include "core/sim/pod_groups.h"

namespace fairground {
namespace {

std::string_view annotationOrLabel(const PodTemplate& form, std::string_view key) {
  const std::string_view value = valueOf(form.annotations, key);
  return value.empty() ? valueOf(form.labels, key) : value;
}

class WorkloadBuilder {
 public:
  WorkloadBuilder(World& world, const Refusals& refusals) : world_(world), refusals_(refusals), drafts_(world) {}

  void build() {
    for (const PodGroup& group : drafts_.scenario.groups) {
      if (!refused("PodGroup", group)) drafts_.byName[keyOf(group)].groups.push_back(&group);
    }
    ControllerDrafts controllers(drafts_, refusals_);
    for (const Pod& pod : drafts_.scenario.pods) {
      if (!refused("Pod", pod)) draftPod(pod, controllers);
    }
    controllers.addSlots();
    for (Draft& draft : drafts_.byName | std::views::values) addJob(draft);
    world_.firstLoosePod = static_cast<PodId>(world_.pods.size());
    addPods(drafts_.loose);
    controllers.link();
    addArrivals();
  }

 private:
  bool refused(std::string_view kind, const NamespacedObject& object) {
    const auto found = refusals_.find(&object);
    if (found == refusals_.end()) return false;
    world_.changes.push_back(
        {.at = object.at, .what = &addRefusal(world_, kind, object, keyOf(object), found->second)});
    return true;
  }

  void draftPod(const Pod& pod, ControllerDrafts& controllers) {
    const bool repeats = lastPod_ != nullptr && lastPod_->form == pod.form && lastPod_->space == pod.space &&
                         lastPod_->at == pod.at && lastPod_->created.has_value() == pod.created.has_value();
    lastPod_ = &pod;
    if (!repeats) {
      drafts_.addKind(pod.created ? *pod.form : world_.templates.emplace_back(drafts_.admission.admit(*pod.form, pod)),
                      pod.space);
    }
    const PodKind& kind = world_.kinds.back();
    PodInfo info{.name = pod.name, .kind = &kind, .stored = &pod};
    Draft* draft = drafts_.namedBy(kind);
    if (controllers.adopt(info, draft)) return;
    const bool namesGroup = !valueOf(kind.form->annotations, keys::group).empty();
    if (draft == nullptr && drafts_.isOurs(kind) && drafts_.scheduler.placesJobs()) {
      draft = &drafts_.applicationOf(kind, pod);
    } else if (draft == nullptr && drafts_.isOurs(kind) && !namesGroup) {
      const PodGroup& group = world_.madeGroups.emplace_back(groupOf(pod, *kind.form));
      draft = &drafts_.byName[keyOf(group)];
      draft->groups.push_back(&group);
      draft->randomName = pod.uid.empty();
    } else if (draft == nullptr && namesGroup && !repeats && !pod.finished()) {
      drafts_.warnOfMissingGroup(kind, "Pod " + keyOf(pod));
    }
    (draft != nullptr ? *draft : drafts_.loose).pods.push_back(std::move(info));
  }

  void addPods(Draft& draft) {
    std::ranges::stable_sort(draft.pods, [](const PodInfo& left, const PodInfo& right) {
      if (left.kind->space != right.kind->space) return left.kind->space < right.kind->space;
      if (left.name != right.name) return naturalLess(left.name, right.name);
      const auto arrival = [](const PodInfo& pod) { return pod.stored != nullptr ? pod.stored->at : never; };
      return arrival(left) < arrival(right);
    });
    for (PodInfo& pod : std::exchange(draft.pods, {})) {
      pod.job = draft.id;
      world_.pods.push_back(std::move(pod));
    }
  }

  void addJob(Draft& draft) {
    draft.id = static_cast<JobId>(world_.jobs.size());
    const auto firstPod = static_cast<PodId>(world_.pods.size());
    addPods(draft);
    std::ranges::stable_sort(draft.groups, {}, &PodGroup::at);
    const PodGroup& first = *draft.groups.front();
    const Job* controller = draft.owner != none ? world_.controllers[draft.owner].spec : nullptr;
    world_.jobs.push_back({.name = controller != nullptr ? controller->name : first.name,
                           .space = first.space,
                           .controller = controller,
                           .owner = draft.owner,
                           .refusal = draft.refusal,
                           .randomName = draft.randomName,
                           .firstPod = firstPod,
                           .endPod = static_cast<PodId>(world_.pods.size())});
    for (const PodGroup* group : draft.groups) {
      const GroupVersion& version = world_.groupVersions.emplace_back(
          GroupVersion{.spec = group,
                       .queue = world_.queueId(group->queue.empty() ? "default" : group->queue),
                       .priorityClass = indexOf(world_.priorityClasses, group->priorityClass),
                       .priority = controller != nullptr ? controller->priority : std::nullopt,
                       .created = creationOf(world_, first)});
      world_.changes.push_back({.at = group->at, .slot = draft.id, .what = &version});
    }
    if (draft.refusal != nullptr) world_.changes.push_back({.at = first.at, .slot = draft.id, .what = draft.refusal});
  }

  void addArrivals() {
    std::vector<PodId> stored;
    for (PodId id = 0; id < world_.pods.size(); ++id) {
      const Pod* pod = world_.pods[id].stored;
      if (pod == nullptr) continue;
      stored.push_back(id);
      Change& change = world_.changes.emplace_back(Change{.at = pod->at, .slot = id, .what = Change::AddPod{}});
      if (pod->submitted()) change.what = Change::SubmitPod{};
    }
    if (std::ranges::all_of(drafts_.scenario.pods, [](const Pod& pod) { return pod.at == Time(0); })) return;
    std::ranges::stable_sort(stored, {}, [&](PodId id) { return world_.pods[id].stored->at; });
    std::map<std::string, PodId> latest;
    for (const PodId id : stored) {
      world_.pods[id].replaces = std::exchange(latest.try_emplace(world_.podKey(id), none).first->second, id);
    }
  }

  World& world_;
  const Refusals& refusals_;
  Drafts drafts_;
  const Pod* lastPod_ = nullptr;
};

}  // namespace

const PodKind& Drafts::addKind(const PodTemplate& form, std::string_view space) {
  const bool flagged = form.annotations.contains(keys::preemptable) || form.labels.contains(keys::preemptable);
  return world.kinds.emplace_back(
      PodKind{.id = static_cast<Id>(world.kinds.size()),
              .form = &form,
              .space = space,
              .role = annotationOrLabel(form, keys::role),
              .duration = parseDuration(valueOf(form.annotations, keys::duration)),
              .grace = std::chrono::seconds(form.spec.graceSeconds),
              .preemptable = !flagged || parseFlag(annotationOrLabel(form, keys::preemptable)).value_or(false),
              .replicaSet = replicaSetOf(form, space)});
}

Id Drafts::replicaSetOf(const PodTemplate& form, std::string_view space) {
  if (form.owners.empty() || form.owners.front().name.empty()) return none;
  const PodOwner& owner = form.owners.front();
  if (owner.kind != "Deployment" && owner.kind != "StatefulSet") return none;
  const std::string key = identityOf(owner, space).append(valueOf(form.labels, "pod-template-hash"));
  return replicaSets_.try_emplace(key, static_cast<Id>(replicaSets_.size())).first->second;
}

Draft* Drafts::namedBy(const PodKind& kind) {
  const std::string_view name = valueOf(kind.form->annotations, keys::group);
  const auto found = name.empty() ? byName.end() : byName.find(std::string(kind.space).append("/").append(name));
  return found != byName.end() ? &found->second : nullptr;
}

Draft& Drafts::applicationOf(const PodKind& kind, const NamespacedObject& founder) {
  const std::string name = scheduler.jobNameOf(*kind.form, kind.space);
  Draft& draft = byName["/" + name];
  const auto age = [](const NamespacedObject& object) { return std::tie(object.at, object.created, object.space); };
  if (draft.made != nullptr && age(founder) >= age(*draft.made)) return draft;
  if (draft.made == nullptr) draft.groups.push_back(draft.made = &world.madeGroups.emplace_back());
  *draft.made = {founder};
  draft.made->name = name;
  draft.made->phase = nameOf(JobPhase::Accepted);
  return draft;
}

void Drafts::warnOfMissingGroup(const PodKind& kind, std::string object) {
  world.notes.push_back(
      {.kind = "warning",
       .object = std::move(object),
       .field = std::string(keys::group),
       .message = std::format("There is no PodGroup {}, so this pod is in no queue and is never placed or evicted.",
                              inQuotes(valueOf(kind.form->annotations, keys::group)))});
}

void addWorkload(World& world, const Refusals& refusals) { WorkloadBuilder(world, refusals).build(); }

}  // namespace fairground

#include <format>
#include <set>

#include "core/kube/validation.h"
#include "core/model/well_known.h"
#include "core/sim/drafts.h"
#include "core/sim/pod_groups.h"

namespace fairground {
namespace {

// Whether a later manifest only scales the earlier one.
bool scales(const Job& earlier, Job later) {
  if (later.podCount() == 0 || later.roles.size() != earlier.roles.size()) return false;
  std::tie(later.at, later.created, later.deleteAt) = std::tie(earlier.at, earlier.created, earlier.deleteAt);
  std::tie(later.pods, later.min, later.atOnce) = std::tie(earlier.pods, earlier.min, earlier.atOnce);
  for (std::size_t i = 0; i < later.roles.size(); ++i)
    std::tie(later.roles[i].pods, later.roles[i].min) = std::tie(earlier.roles[i].pods, earlier.roles[i].min);
  return later == earlier;
}

// "r" marks a number that stands for a random ending. Volcano orders by a plain number, and not by such a one.
std::string podName(const Job& job, const Role& role, int index) {
  const WorkloadKind& kind = job.behaviour();
  const bool hasRoles = kind.by != Operator::Kubernetes || job.roles.size() > 1;
  std::string stem = hasRoles ? job.name + "-" + role.name : job.name;
  if (kind.by == Operator::Spark && role.name != "driver") return std::format("{}-exec-{}", job.name, index + 1);
  const bool onlyOne =
      role.name == "driver" ? kind.by == Operator::Spark : role.name == "launcher" && kind.apiKind == "MPIJob";
  if (onlyOne && index == 0) return stem;
  return stem.append(kind.randomNames ? "-r" : "-").append(std::to_string(index));
}

}  // namespace

ControllerDrafts::ControllerDrafts(Drafts& drafts, const Refusals& refusals) : drafts_(drafts), world_(drafts.world) {
  std::vector<std::pair<std::string, const Job*>> jobs;
  jobs.reserve(drafts.scenario.jobs.size());
  for (const Job& job : drafts.scenario.jobs) jobs.emplace_back(keyOf(job) + "-", &job);
  std::ranges::sort(jobs, {}, [](const auto& job) { return std::tie(job.first, job.second->kind, job.second->at); });
  for (const auto& [key, job] : jobs) {
    if (const auto refusal = refusals.find(job); refusal != refusals.end()) {
      Draft& draft = drafts.byName[std::format("{}\n{}{}", key, job->kind, job->at.count())];
      draft.groups.push_back(&world_.madeGroups.emplace_back(groupOf(*job, drafts.admission)));
      draft.refusal = &addRefusal(world_, job->behaviour().apiKind, *job, keyOf(*job), refusal->second);
      continue;
    }
    const Job* last = plans_.empty() ? nullptr : plans_.back().versions.back();
    if (last != nullptr && identityOf(*last) == identityOf(*job) && plans_.back().ends > job->at) {
      if (scales(*last, *job)) {
        plans_.back().versions.push_back(job);
        plans_.back().ends = job->deleteAt.value_or(never);
        continue;
      }
      plans_.back().ends = job->at;
      if (job->podCount() > 0) {
        world_.notes.push_back({.kind = "assumed",
                                .object = std::format("{} {}", job->behaviour().apiKind, keyOf(*job)),
                                .field = "at " + formatDuration(job->at),
                                .message = "More than its size changes, so it is deleted and made anew at once."});
      }
    }
    if (job->podCount() == 0 && job->behaviour().by == Operator::Kubernetes) continue;  // it has no PodGroup
    if (job->created) stored_[identityOf(*job)] = static_cast<ControllerId>(plans_.size());
    plans_.push_back({.versions = {job}, .ends = job->deleteAt.value_or(never)});
    const bool awaits = job->behaviour().awaitsAdmission && !drafts.scheduler.placesJobs();
    world_.controllers.push_back({.spec = job, .awaitsAdmission = awaits});
  }
  for (const PodGroup& group : drafts.scenario.groups) {
    const auto draft = drafts.byName.find(keyOf(group));
    for (const PodOwner& owner : group.owners) {
      if (draft != drafts.byName.end()) ownedGroups_[identityOf(owner, group.space)] = &draft->second;
    }
  }
}

bool ControllerDrafts::adopt(const PodInfo& pod, Draft* group) {
  const PodTemplate& form = *pod.kind->form;
  if (form.owners.empty() || pod.stored->at > Time(0) || !drafts_.isOurs(*pod.kind)) return false;
  const auto found = stored_.find(identityOf(form.owners.front(), pod.stored->space));
  if (found == stored_.end()) return false;
  const Job& job = *world_.controllers[found->second].spec;
  const auto role = std::ranges::find(job.roles, valueOf(form.labels, job.behaviour().roleLabel), &Role::name);
  if (job.roles.size() > 1 && role == job.roles.end()) return false;
  PodInfo& own = plans_[found->second].adopted.emplace_back(pod, group).first;
  own.controller = found->second;
  own.crew = job.roles.size() > 1 ? static_cast<Id>(role - job.roles.begin()) : 0;
  return true;
}

Draft& ControllerDrafts::ownDraft(ControllerId id) {
  const Plan& plan = plans_[id];
  const Job& job = *plan.versions.front();
  if (job.kind.empty() && drafts_.byName.contains(keyOf(job)))
    throw InputError(job.place, std::format("There is already a job \"{}\".", job.name), "Rename one.");
  std::string key = job.space + "/" + groupNameOf(job);
  const auto taken = drafts_.byName.find(key);
  if (taken != drafts_.byName.end() && taken->second.owner != none && taken->second.owner != id)
    key += std::format("\n{}", id);
  Draft& draft = drafts_.byName[key];
  draft.owner = id;
  if (!draft.groups.empty()) return draft;
  draft.randomName = job.behaviour().by == Operator::Kubernetes;
  for (const Job* version : plan.versions) {
    PodGroup& group = world_.madeGroups.emplace_back(groupOf(*version, drafts_.admission));
    draft.groups.push_back(&group);
    const auto runs = [](const auto& entry) { return !entry.first.stored->node.empty(); };
    if (drafts_.scheduler.placesJobs()) {
      group.phase = nameOf(JobPhase::Accepted);
    } else if (version == &job && std::ranges::any_of(plan.adopted, runs)) {
      group.phase = nameOf(JobPhase::Running);
    } else if (version == &job && !plan.adopted.empty() && job.behaviour().awaitsAdmission) {
      group.phase = nameOf(JobPhase::Inqueue);
    }
    if (draft.randomName) break;  // scaling leaves such a PodGroup as it is
  }
  return draft;
}

// Where the controller's new pods of this kind go.
Draft& ControllerDrafts::homeOf(ControllerId id, const PodKind& kind) {
  const Job& job = *world_.controllers[id].spec;
  const Operator by = job.behaviour().by;
  Draft*& home = plans_[id].home;
  if (by != Operator::Volcano && !drafts_.isOurs(kind)) return drafts_.loose;
  if (by != Operator::Volcano && drafts_.scheduler.placesJobs() && (home == nullptr || home->made != nullptr)) {
    Draft* named = drafts_.namedBy(kind);
    Draft& draft = named != nullptr ? *named : drafts_.applicationOf(kind, job);
    if (home == nullptr) home = &draft;
    return draft;
  }
  if (home != nullptr) return *home;
  const std::string_view groupName = valueOf(kind.form->annotations, keys::group);
  if (by == Operator::Kubernetes && !groupName.empty() && !groupName.starts_with(keys::madeGroupPrefix)) {
    if (home = drafts_.namedBy(kind); home != nullptr) return *home;
    drafts_.warnOfMissingGroup(kind, std::format("{} {}", job.behaviour().apiKind, keyOf(job)));
    return *(home = &drafts_.loose);
  }
  return *(home = &ownDraft(id));
}

// The PodGroup of its newest pod is a controller's own, unless somebody wrote it.
void ControllerDrafts::placeAdopted(ControllerId id) {
  Plan& plan = plans_[id];
  const Job& job = *plan.versions.front();
  std::ranges::sort(plan.adopted, {}, [](const auto& entry) {
    return std::tie(entry.first.crew, entry.first.stored->created, entry.first.name);
  });
  if (!plan.adopted.empty()) plan.home = plan.adopted.back().second;
  if (const auto owned = ownedGroups_.find(identityOf(job)); plan.home == nullptr && owned != ownedGroups_.end())
    plan.home = owned->second;
  if (plan.home != nullptr && plan.home->owner == none &&
      (job.behaviour().by != Operator::Kubernetes ||
       plan.home->groups.front()->name.starts_with(keys::madeGroupPrefix))) {
    plan.home->owner = id;
  }
  for (const auto& [pod, group] : plan.adopted) (group != nullptr ? *group : homeOf(id, *pod.kind)).pods.push_back(pod);
}

void ControllerDrafts::addCrew(ControllerId id, const std::vector<Role>& roles, std::size_t index,
                               std::span<const PodInfo> adopted) {
  const Job& job = *world_.controllers[id].spec;
  const Role& role = roles[index];
  Crew& crew = world_.controllers[id].crews.emplace_back(
      Crew{.name = role.name, .onEviction = role.onEviction.empty() ? job.onEviction : role.onEviction});
  crew.after = role.after;
  // A stored pod has been through every webhook, so it shows best what the next one will be.
  const PodKind& kind =
      adopted.empty() ? drafts_.addKind(world_.templates.emplace_back(drafts_.admission.podOf(job, role)), job.space)
                      : *adopted.back().kind;
  if (!job.kind.empty() && !job.created) {
    crew.refusal = drafts_.admission.classRefusal(kind.form->spec.priorityClass, job.at);
    if (crew.refusal.empty()) crew.refusal = kube::specRefusal(role.spec);
    if (!crew.refusal.empty()) {
      world_.notes.push_back({.kind = "warning",
                              .object = std::format("{} {}", job.behaviour().apiKind, keyOf(job)),
                              .field = "template",
                              .message = "Its pods are refused. " + crew.refusal});
    }
  }

  int slots = 0;
  for (const Job* version : plans_[id].versions) slots = std::max(slots, version->podsOfRole(index));
  // A replacement needs a slot while the evicted pod still holds its own.
  const bool overlaps = job.behaviour().replacesAtOnce && drafts_.isOurs(kind) && crew.onEviction.empty();
  if (overlaps && slots > 0) slots += std::min(slots, job.atOnce.value_or(slots)) + 2;
  std::set<std::string_view> taken;
  for (const PodInfo& pod : adopted) {
    const bool spent = job.behaviour().randomNames && pod.stored->finished();
    taken.insert(pod.name);
    if (!spent) --slots;
  }
  Draft& home = homeOf(id, kind);
  for (int number = 0; slots > 0; ++number) {
    std::string name = podName(job, role, number);
    if (taken.contains(name)) continue;
    home.pods.push_back({.name = std::move(name), .kind = &kind, .controller = id, .crew = static_cast<Id>(index)});
    --slots;
  }
}

void ControllerDrafts::addSlots() {
  for (ControllerId id = 0; id < plans_.size(); ++id) {
    placeAdopted(id);
    const std::vector<Role> roles = world_.controllers[id].spec->allRoles();
    std::vector<std::vector<PodInfo>> byCrew(roles.size());
    for (auto& [pod, group] : std::exchange(plans_[id].adopted, {})) byCrew[pod.crew].push_back(std::move(pod));
    for (std::size_t i = 0; i < roles.size(); ++i) addCrew(id, roles, i, byCrew[i]);
  }
}

void ControllerDrafts::link() {
  for (PodId pod = 0; pod < world_.pods.size(); ++pod) {
    const PodInfo& info = world_.pods[pod];
    if (info.controller != none) world_.controllers[info.controller].crews[info.crew].slots.push_back(pod);
  }
  for (ControllerId id = 0; id < plans_.size(); ++id) {
    const Plan& plan = plans_[id];
    ControllerInfo& controller = world_.controllers[id];
    controller.job = plan.home != nullptr ? plan.home->id : none;
    controller.ownsJob = plan.home != nullptr && plan.home->owner == id;
    controller.awaitsAdmission = controller.awaitsAdmission && controller.ownsJob;
    for (const Job* version : plan.versions) world_.changes.push_back({.at = version->at, .slot = id, .what = version});
    if (plan.ends != never) world_.changes.push_back({.at = plan.ends, .slot = id, .what = Change::DeleteJob{}});
  }
}

}  // namespace fairground

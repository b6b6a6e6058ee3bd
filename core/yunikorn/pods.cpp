// yunikorn-k8shim v1.9.0: pkg/common/resource.go, pkg/common/utils/utils.go, and pkg/cache/metadata.go and
// placeholder.go.
#include "core/yunikorn/pods.h"

#include <format>

#include "core/kube/requests.h"
#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/yaml/field_reader.h"
#include "core/yaml/yaml_reader.h"
#include "core/yunikorn/config/quantities.h"

namespace fairground::yunikorn {
namespace {

struct TaskGroup {
  std::string name;
  int members = 0;
  PodTemplate form;  // of its placeholders
};

std::string_view firstGiven(std::initializer_list<std::string_view> choices) {
  const auto* found = std::ranges::find_if_not(choices, &std::string_view::empty);
  return found == choices.end() ? "" : *found;
}

User userOf(const PodTemplate& pod) {
  User user;
  if (const std::string_view info = valueOf(pod.annotations, ownKey("user.info")); info.empty()) {
    user.name = valueOf(pod.labels, ownKey("username"));
  } else {
    try {
      readYaml(std::string(info), {}, {.document = [&](Value document) {
                 user.name = document["user"].text();
                 for (const Value group : document["groups"].items()) user.groups.emplace_back(group.text());
               }});
    } catch (const InputError&) {
      user = {};
    }
  }
  if (user.name.empty()) user.name = "nobody";
  return user;
}

// Throws InputError.
std::vector<TaskGroup> readTaskGroups(std::string_view text) {
  std::vector<TaskGroup> groups;
  Notes unused;
  const auto read = [&](Value document) {
    for (const Value entry : document.items()) {
      if (entry["name"].text().empty() || !entry["minMember"] || !entry["minResource"])
        entry.fail("A task group needs name, minMember and minResource.");
      TaskGroup& group = groups.emplace_back(readText(entry["name"]),
                                             static_cast<int>(readInteger(entry["minMember"], 1, limits::pods + 1)));
      readFields<Dialect::Kube>(entry, group.form.spec, unused);
      readInto<Dialect::Kube>(entry["labels"], group.form.labels, unused);
      group.form.spec.containers = {{.requests = readResources(entry["minResource"], Dialect::Kube)}};
    }
  };
  readYaml(std::string(text), {}, {.document = read});
  return groups;
}

std::string_view groupNameOf(const PodKind& kind) { return kind.role.empty() ? "main" : kind.role; }

class PodReader {
 public:
  PodReader(World& world, Catalog& catalog, const QueuePaths& paths) : world_(world), catalog_(catalog), paths_(paths) {
    for (const PriorityClass& known : world.scenario->priorityClasses) classes_.emplace(known.name, &known);
    for (const Change& change : world.changes) {
      if (const auto* group = std::get_if<const GroupVersion*>(&change.what)) groups_.emplace(change.slot, *group);
    }
  }

  void readAll() {
    catalog_.traits.resize(world_.kinds.size());
    std::vector<bool> done(world_.kinds.size());
    for (PodId pod = 0, end = world_.firstLoosePod; pod < end; ++pod) {
      const Id kind = world_.pods[pod].kind->id;
      if (!done[kind]) describe(world_.kinds[kind], world_.pods[pod].job, pod);
      done[kind] = true;
    }
    // A job that pods alone make up shows the queue and the minimum that they ask for.
    for (PodGroup& group : world_.madeGroups) {
      if (const auto found = asked_.find(&group); found != asked_.end())
        std::tie(group.queue, group.minMember) = found->second;
    }
  }

 private:
  const PriorityClass& classOf(const PodSpec& spec) const {
    static const PriorityClass noClass;
    const auto found = classes_.find(spec.priorityClass);
    return found != classes_.end() ? *found->second : noClass;
  }

  std::string pathOf(const std::string& queue) const { return paths_.contains(queue) ? paths_.at(queue) : queue; }

  void describe(PodKind& kind, JobId job, PodId pod) {
    const PodTemplate& form = *kind.form;
    const PodGroup& group = *groups_.at(job)->spec;
    // Such a job says in the scenario's own words what labels and annotations would.
    const bool stated = world_.jobs[job].controller != nullptr || valueOf(form.annotations, keys::group) == group.name;
    Traits traits = traitsOf(form, classOf(form.spec));
    traits.optedOut = traits.optedOut || (stated && !kind.preemptable);
    kind.preemptable = !traits.optedOut;
    Request& request = traits.request;
    request = {
        .queue = std::string(firstGiven({valueOf(form.labels, ownKey("queue")),
                                         valueOf(form.annotations, ownKey("queue")), valueOf(form.labels, "queue")})),
        .user = userOf(form),
        .space = kind.space};
    if (stated && request.queue.empty()) request.queue = pathOf(group.queue);
    if (const ControllerId maker = world_.pods[pod].controller; maker != none && request.queue.empty()) {
      if (const std::string& queue = world_.controllers[maker].spec->queue; queue != "default")
        request.queue = pathOf(queue);
    }
    const std::string_view written = valueOf(form.annotations, ownKey("task-groups"));
    if (traits.ours && (!written.empty() || (stated && group.minMember > 1))) {
      const auto [known, isNew] = gangs_.try_emplace({job, written});
      if (isNew) known->second = addGang(job, pod, written);
      request.gang = known->second;
      if (written.empty()) traits.taskGroup = groupNameOf(kind);
    }
    const int members = request.gang != nullptr ? static_cast<int>(request.gang->pods().size()) : 1;
    if (!stated) asked_.try_emplace(&group, request.queue.empty() ? "no queue" : request.queue, members);
    catalog_.traits[kind.id] = std::move(traits);
  }

  Traits traitsOf(const PodTemplate& form, const PriorityClass& priorityClass) const {
    const PodSpec& spec = form.spec;
    const std::string_view own = valueOf(form.annotations, ownKey("allow-preemption"));
    const std::string_view ofClass = valueOf(priorityClass.annotations, ownKey("allow-preemption"));
    Traits traits{.ours = spec.schedulerName == "yunikorn",
                  .gated = !spec.gates.empty(),
                  .optedOut = own == "false" || (own != "true" && ofClass == "false"),
                  .mayPreempt = firstGiven({spec.preemptionPolicy, priorityClass.preemptionPolicy}) != "Never",
                  .priority = spec.priority.value_or(priorityClass.value),
                  .taskGroup = valueOf(form.annotations, ownKey("task-group-name"))};
    if (!spec.requiredNodes || std::ranges::count(form.owners, "DaemonSet", &PodOwner::kind) == 0) return traits;
    for (const NodeTerm& term : *spec.requiredNodes) {
      for (const Requirement& field : term.fields) {
        if (field.key != "metadata.name" || field.values.empty()) continue;
        traits.pinned = true;
        traits.pin = world_.nodeId(field.values.front());
      }
    }
    return traits;
  }

  // A job's minimum, shared out among its roles: first their own minimums, then in order.
  std::vector<TaskGroup> groupsForMinimum(JobId job) const {
    const PodGroup& spec = *groups_.at(job)->spec;
    std::vector<TaskGroup> groups;
    std::vector<int> pods;
    for (const PodId pod : world_.jobs[job].pods()) {
      const PodKind& kind = *world_.pods[pod].kind;
      auto group = std::ranges::find(groups, groupNameOf(kind), &TaskGroup::name);
      if (group == groups.end()) {
        group = groups.insert(group, {.name = std::string(groupNameOf(kind)), .form = *kind.form});
        pods.push_back(0);
      }
      ++pods[static_cast<std::size_t>(group - groups.begin())];
    }
    std::int64_t roleMinimums = 0;
    for (const int minimum : spec.minTaskMember | std::views::values) roleMinimums += minimum;
    int left = spec.minMember;
    for (TaskGroup& group : groups) {
      const auto own = spec.minTaskMember.find(group.name);
      if (own != spec.minTaskMember.end() && roleMinimums <= spec.minMember) left -= group.members = own->second;
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
      const int more = i + 1 == groups.size() ? left : std::clamp(pods[i] - groups[i].members, 0, left);
      groups[i].members += more;
      left -= more;
    }
    return groups;
  }

  const Gang* addGang(JobId job, PodId originator, std::string_view written) {
    const PodKind& first = *world_.pods[originator].kind;
    std::vector<TaskGroup> groups;
    try {
      groups = written.empty() ? groupsForMinimum(job) : readTaskGroups(written);
    } catch (const InputError& error) {
      world_.notes.push_back({.kind = "ignored",
                              .object = "Pod " + world_.podKey(originator),
                              .field = ownKey("task-groups"),
                              .message = error.problem + " The application runs without a gang."});
    }
    if (groups.empty()) return nullptr;
    Gang& gang = catalog_.gangs.emplace_back(
        Gang{.firstPod = static_cast<PodId>(world_.pods.size()), .timeout = std::chrono::minutes(15)});
    for (const std::string_view parameter :
         split(valueOf(first.form->annotations, ownKey("schedulingPolicyParameters")), ' ')) {
      gang.hard = gang.hard || parameter == "gangSchedulingStyle=Hard";
      if (!parameter.starts_with("placeholderTimeoutInSeconds=")) continue;
      const auto seconds = parseInteger(parameter.substr(parameter.find('=') + 1)).value_or(0);
      if (seconds > 0 && std::in_range<int>(seconds)) gang.timeout = std::chrono::seconds(seconds);
    }
    for (TaskGroup& group : groups) addPlaceholders(gang, std::move(group), job, first);
    gang.endPod = static_cast<PodId>(world_.pods.size());
    return &gang;
  }

  void addPlaceholders(Gang& gang, TaskGroup group, JobId job, const PodKind& originator) {
    if (world_.pods.size() + static_cast<std::size_t>(group.members) > 2 * static_cast<std::size_t>(limits::pods))
      throw InputError({}, std::format("The gangs need more placeholders than the limit of {} pods.", limits::pods));
    PodTemplate& form = world_.templates.emplace_back(std::move(group.form));
    form.annotations.clear();
    form.spec.schedulerName = "yunikorn";
    form.spec.priorityClass = originator.form->spec.priorityClass;  // and nothing else of the originator's
    form.spec.graceSeconds = 0;
    Traits& traits = catalog_.traits.emplace_back(traitsOf(form, classOf(form.spec)));
    traits.taskGroup = catalog_.groupNames.emplace_back(std::move(group.name));
    const PodKind& kind = world_.kinds.emplace_back(PodKind{.id = static_cast<Id>(world_.kinds.size()),
                                                            .form = &form,
                                                            .space = originator.space,
                                                            .role = traits.taskGroup,
                                                            .preemptable = !traits.optedOut});
    add(gang.total, sizeOf(form.spec), group.members);
    if (group.members > 0) gang.firstOfEachGroup.push_back(static_cast<PodId>(world_.pods.size()));
    for (int i = 0; i < group.members; ++i) {
      world_.pods.push_back({.name = std::format("tg-{}-{}-{}", world_.jobs[job].name, kind.role, i),
                             .kind = &kind,
                             .job = job,
                             .placeholder = true});
    }
  }

  World& world_;
  Catalog& catalog_;
  const QueuePaths& paths_;
  std::map<std::string_view, const PriorityClass*> classes_;
  std::map<JobId, const GroupVersion*> groups_;
  std::map<std::pair<JobId, std::string_view>, const Gang*> gangs_;
  std::map<const PodGroup*, std::pair<std::string, int>> asked_;
};

}  // namespace

std::string ownKey(std::string_view name) { return std::string(keys::yunikornPrefix).append(name); }

std::string applicationIdOf(const PodTemplate& pod, std::string_view space) {
  const std::string key = ownKey("app-id");
  const std::string_view given =
      firstGiven({valueOf(pod.labels, key), valueOf(pod.annotations, key), valueOf(pod.labels, "applicationId"),
                  valueOf(pod.labels, "spark-app-selector")});
  return given.empty() ? std::format("yunikorn-{}-autogen", space).substr(0, 63) : std::string(given);
}

Resources sizeOf(const PodSpec& spec) {
  Resources size = inUnits(kube::podRequest(spec));
  size["pods"] = 1;
  return size;
}

void describePods(World& world, Catalog& catalog, const QueuePaths& paths) {
  PodReader(world, catalog, paths).readAll();
}

}  // namespace fairground::yunikorn

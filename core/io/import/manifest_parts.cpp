#include "core/io/import/manifest_parts.h"

#include <utility>

#include "core/model/text.h"
#include "core/model/well_known.h"

namespace fairground {
namespace {

bool affectsScheduling(std::string_view key) {
  // These differ from pod to pod, or only repeat a name.
  if (key == "volcano.sh/task-index" || key == "volcano.sh/template-uid" || key.starts_with("volcano.sh/job-") ||
      key == keys::queueLabel)
    return false;
  return key.contains("volcano.sh/") || key.starts_with(keys::yunikornPrefix) || key == keys::group ||
         key == keys::duration || key == "sla-waiting-time";
}

// Other timestamps, such as expiries, may lie in the future.
bool isPastTime(std::string_view key) {
  constexpr auto names = std::to_array<std::string_view>(
      {"lastTransitionTime", "lastHeartbeatTime", "lastUpdateTime", "lastProbeTime", "startTime", "startedAt",
       "finishedAt", "completionTime", "lastReconcileTime", "lastScheduleTime", "lastSubmissionAttemptTime"});
  return std::ranges::count(names, key) > 0;
}

class Newest {
 public:
  void consider(Value value) {
    // Most repeat the one before.
    if (!value.isScalar() || std::exchange(last_, value.text()) == value.text()) return;
    found = std::max(found, parseTimestamp(last_));
  }

  void search(Value value) {
    for (const Value child : value.isMap() ? value.members() : value.items()) {
      if (child.isMap() || child.isList()) {
        search(child);
      } else if (isPastTime(child.key())) {
        consider(child);
      }
    }
  }

  std::optional<Timestamp> found;

 private:
  std::string_view last_;
};

PodOwner ownerFrom(Value reference, const Labels& labels) {
  const std::string_view kind = reference["kind"].text();
  const std::string_view version = reference["apiVersion"].text();
  std::string name = readText(reference["name"]);
  if (kind == "ReplicaSet" && !name.empty()) {
    const std::string ending = "-" + std::string(valueOf(labels, "pod-template-hash"));
    if (name.ends_with(ending)) name.resize(name.size() - ending.size());
    return {.kind = "Deployment", .name = std::move(name)};
  }
  // An executor belongs to its driver's pod, and a launcher to a Job.
  if (const std::string* application = lookUp(labels, "sparkoperator.k8s.io/app-name"))
    return {.kind = "SparkApplication", .name = *application};
  if (const std::string* job = lookUp(labels, "training.kubeflow.org/job-name"); job != nullptr && kind == "Job")
    return {.kind = "MPIJob", .name = *job};
  const WorkloadKind* known = version.empty() ? findWorkloadKind(kind) : workloadKindOf(version, kind);
  if (known == nullptr) return {.kind = readText(reference["kind"])};
  return {.kind = std::string(known->name), .name = std::move(name)};
}

}  // namespace

Labels annotationsOf(Value object) {
  Labels kept;
  for (const Value member : object.at("metadata.annotations").members()) {
    if (member.key() == keys::duration) readDuration(member);
    if (!affectsScheduling(member.key())) continue;
    refuseTemplate(member);
    kept.emplace(member.key(), member.text());
  }
  return kept;
}

Time arrivalOf(Value object) {
  const Value at = object.at("metadata.annotations")[keys::at];
  return at ? readDuration(at) : Time(0);
}

std::optional<Time> departureOf(Value object) {
  const Value until = object.at("metadata.annotations")[keys::until];
  if (!until) return std::nullopt;
  if (readDuration(until) <= arrivalOf(object)) until.fail("It is deleted before it is applied.", "Make this later.");
  return readDuration(until);
}

const WorkloadKind* workloadKindOf(std::string_view apiVersion, std::string_view kind) {
  const auto groupOf = [](std::string_view version) { return version.substr(0, version.find('/')); };
  if (kind == "ReplicaSet") kind = "Deployment";
  const WorkloadKind* found = nullptr;
  for (const WorkloadKind& known : workloadKinds) {
    if (known.apiKind != kind || groupOf(known.apiVersion) != groupOf(apiVersion)) continue;
    if (found == nullptr || known.apiVersion == apiVersion) found = &known;
  }
  return found;
}

std::vector<PodOwner> ownersOf(Value object, const Labels& labels) {
  if (const Value exported = object.at("metadata.annotations")[keys::owner]) {
    const std::string text = readText(exported);
    const std::size_t slash = std::min(text.find('/'), text.size());
    return {{.kind = text.substr(0, slash), .name = text.substr(std::min(slash + 1, text.size()))}};
  }
  std::vector<PodOwner> owners;
  for (const Value reference : object.at("metadata.ownerReferences").items())
    owners.insert(reference["controller"].text() == "true" ? owners.begin() : owners.end(),
                  ownerFrom(reference, labels));
  return owners;
}

PodTemplate readTemplate(Value object, Notes& notes) {
  PodTemplate form{.annotations = annotationsOf(object)};
  readFields<Dialect::Kube>(object, form, notes);
  form.owners = ownersOf(object, form.labels);
  for (const std::string_view key : {keys::at, std::string_view("volcano.sh/task-index")}) {
    if (const auto found = form.labels.find(key); found != form.labels.end()) form.labels.erase(found);
  }
  for (Container& container : form.spec.containers) {
    std::erase_if(container.ports, [&](const Port& port) { return port.hostPort == 0 && !form.spec.hostNetwork; });
  }
  return form;
}

void noteDefaults(const PodSpec& spec, Notes& notes) {
  for (const Container& container : spec.containers) {
    const auto unrequested = [&](const auto& limit) { return !container.requests.contains(limit.first); };
    if (std::ranges::none_of(container.limits, unrequested)) continue;
    notes.add("defaulted", "resources.requests", "A limit without a request is the request too.");
    break;
  }
  if (!spec.priority && !spec.priorityClass.empty())
    notes.add("defaulted", "priority", "It is taken from the PriorityClass.");
}

std::optional<Timestamp> newestTimeOf(Value object, bool withStatus) {
  Newest newest;
  const Value metadata = object["metadata"];
  newest.consider(metadata["creationTimestamp"]);
  for (const Value entry : metadata["managedFields"].items()) newest.consider(entry["time"]);
  if (object["kind"].text() == "Lease") newest.consider(object.at("spec.renewTime"));
  if (object["kind"].text() == "Event") newest.consider(object["lastTimestamp"]);
  if (withStatus && object["status"].isMap()) newest.search(object["status"]);
  const auto deleted = parseTimestamp(metadata["deletionTimestamp"].text());
  if (const Value grace = metadata["deletionGracePeriodSeconds"]; deleted && grace) {
    const auto seconds = std::chrono::seconds(readInteger(grace, 0, std::numeric_limits<int>::max()));
    newest.found = std::max(newest.found, std::optional(*deleted - seconds));
  }
  return newest.found;
}

}  // namespace fairground

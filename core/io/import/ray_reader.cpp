// KubeRay v1.8.0, controllers/ray: utils/util.go, common/job.go and batchscheduler/.
#include <format>

#include "core/io/import/workload_reader.h"
#include "core/io/report.h"
#include "core/io/task_groups.h"
#include "core/kube/requests.h"
#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/model/well_known.h"
#include "core/yaml/resource_text.h"

namespace fairground {
namespace {

Container defaultSubmitter() {
  return {.requests = parseResources("cpu=500m,memory=200Mi"), .limits = parseResources("cpu=1,memory=1Gi")};
}

// Returns how many pods `replicas` asks for as it is written, which is what a cluster of fixed size books.
int addWorkers(Job& job, Value group, Notes& notes) {
  const bool suspended = group["suspend"] && group["suspend"].boolean();
  const std::int64_t hosts = suspended ? 0 : countOr(group["numOfHosts"], 1);
  const auto podsOf = [&](int replicas) {
    return static_cast<int>(std::min<std::int64_t>(replicas * hosts, limits::pods + 1));
  };
  const int least = countOr(group["minReplicas"], 0);
  const int written = countOr(group["replicas"], 0);
  const int replicas = written < least ? least : std::min(written, countOr(group["maxReplicas"], written));
  Role& role = addRole(job, readText(group["groupName"]), podsOf(replicas), group["template"], notes);
  role.min = std::min(podsOf(least), role.pods);
  return podsOf(written);
}

void addSubmitter(Job& job, Value spec, Notes& notes) {
  const std::string_view mode = spec["submissionMode"].text();
  if (mode == "SidecarMode") job.roles.front().spec.containers.push_back(defaultSubmitter());
  if (!mode.empty() && mode != "K8sJobMode") return;
  Names cluster;
  for (const Role& role : job.roles) cluster.push_back(role.name);
  if (spec["submitterPodTemplate"]) {
    addRole(job, std::string(raySubmitter), 1, spec["submitterPodTemplate"], notes);
  } else {
    job.roles.push_back({.name = std::string(raySubmitter), .spec = {.containers = {defaultSubmitter()}}});
  }
  job.roles.back().after = std::move(cluster);
}

void markForYuniKorn(Job& job, const Labels& labels) {
  Tree groups;
  for (const Role& role : job.roles) {
    PodSpec placement = role.spec;
    placement.spread.clear();
    groups.push(taskGroupOf(role.name, role.min.value_or(role.pods), kube::containersRequest(role.spec), placement));
  }
  const std::string* given = lookUp(job.annotations, keys::taskGroups);
  const std::string annotation = given != nullptr ? *given : toJsonLine(groups);
  for (Role& role : job.roles) {
    if (const std::string* id = lookUp(labels, "yunikorn.apache.org/app-id")) role.labels["applicationId"] = *id;
    if (const std::string* queue = lookUp(labels, "yunikorn.apache.org/queue")) role.labels["queue"] = *queue;
    if (!labels.contains("ray.io/gang-scheduling-enabled")) continue;
    role.annotations[std::string(keys::taskGroups)] = annotation;
    role.annotations[std::string(keys::taskGroup)] = role.name;
  }
}

}  // namespace

void readRayWorkload(Job& job, Value object, Notes& notes) {
  const bool isJob = job.kind == "RayJob";
  const Value cluster = isJob ? object.at("spec.rayClusterSpec") : object["spec"];
  if (!cluster["headGroupSpec"]) {
    object.fail(std::format("The {} {} has no head group.", job.kind, inQuotes(job.name)),
                isJob ? "Give it a rayClusterSpec, or leave it out and give the RayCluster that it uses."
                      : "Add spec.headGroupSpec.");
  }
  addRole(job, std::string(rayHead), 1, cluster.at("headGroupSpec.template"), notes);
  std::vector<int> booked{1};
  for (const Value group : cluster["workerGroupSpecs"].items()) booked.push_back(addWorkers(job, group, notes));
  if (cluster["enableInTreeAutoscaling"] && cluster["enableInTreeAutoscaling"].boolean()) {
    std::int64_t least = 0;
    for (const Role& role : job.roles) least += role.min.value_or(role.pods);
    job.min = static_cast<int>(std::min<std::int64_t>(least, limits::pods));
    notes.add("assumed", "enableInTreeAutoscaling",
              "The cluster stays at its replicas, and the autoscaler's container on the head requests nothing.");
  }
  // A RayJob that has started goes on as its cluster. Its submitter is a Job of its own by then.
  if (const Value started = object.at("status.rayClusterName"); isJob && job.created && started) {
    job.kind = "RayCluster";
    job.name = readText(started);
  } else if (isJob) {
    addSubmitter(job, object["spec"], notes);
  }
  booked.resize(job.roles.size(), 1);
  if (!job.min && !std::ranges::equal(booked, job.roles, {}, {}, &Role::pods)) {
    Resources& total = job.minResources.emplace();
    for (std::size_t i = 0; i < booked.size(); ++i) add(total, kube::containersRequest(job.roles[i].spec), booked[i]);
  }

  Labels labels;
  readInto<Dialect::Kube>(object.at("metadata.labels"), labels, notes);
  if (const std::string* queue = lookUp(labels, keys::queueLabel)) job.queue = *queue;
  job.priorityClass = valueOf(labels, "ray.io/priority-class-name");
  for (Role& role : job.roles) role.spec.schedulerName.clear();
  markForYuniKorn(job, labels);
  if (job.created) return;
  notes.add("assumed", "operator", "KubeRay is taken to use this scheduler as its batch scheduler.");
  notes.add("not-modelled", "subGroupPolicy",
            "Under Volcano, KubeRay adds sub-groups. The run places one ordinary gang.");
}

}  // namespace fairground

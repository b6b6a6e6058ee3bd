// Kubeflow Training Operator v1.9.4: pkg/controller.v1/common/job.go and pkg/apis/kubeflow.org/v1/*_defaults.go.
// MPI Operator v0.8.2: pkg/controller/podgroup.go and mpi_job_controller.go.
#include <format>

#include "core/io/import/workload_reader.h"
#include "core/model/text.h"
#include "core/model/well_known.h"

namespace fairground {

void readKubeflowJob(Job& job, Value object, Notes& notes) {
  const WorkloadKind& kind = job.behaviour();
  const Value spec = object["spec"];
  const bool mpi = kind.apiKind == "MPIJob";
  const std::string field = replicaSpecsKey(kind);
  for (const Value replicas : spec[field].members()) {
    const std::string name = lowerCase(printable(replicas.key()));
    const int pods = countOr(replicas["replicas"], mpi && name == "worker" ? 0 : 1);
    Role& role = addRole(job, name, pods, replicas["template"], notes);
    if (kind.by == Operator::Mpi) role.spec.schedulerName.clear();
    const bool waits = spec["launcherCreationPolicy"].text() == "WaitForWorkersReady";
    if (name == "launcher" && waits && spec[field]["Worker"]) role.after = {"worker"};
  }
  if (job.roles.empty())
    object.fail(std::format("The {} {} has no replicas.", kind.apiKind, inQuotes(job.name)),
                "List them under spec." + field + ".");

  const Value policy = spec.at("runPolicy.schedulingPolicy");
  const auto annotated = job.annotations.extract(std::string(keys::queue));
  if (policy["queue"] && !policy["queue"].text().empty()) {
    job.queue = readText(policy["queue"]);
  } else if (annotated && kind.by == Operator::Mpi) {
    job.queue = readText(object.at("metadata.annotations")[keys::queue]);
  } else if (annotated) {
    notes.add("warning", keys::queue, "The operator does not read this. It takes runPolicy.schedulingPolicy.queue.");
  }
  job.priorityClass = readText(policy["priorityClass"]);
  if (policy["minAvailable"]) job.min = countOr(policy["minAvailable"], 0);
  if (policy["minResources"]) job.minResources = readResources(policy["minResources"], Dialect::Kube);
  if (!job.created)
    notes.add("assumed", "operator", "Under Volcano, its operator is taken to have gang scheduling turned on.");
  notes.add("assumed", "restartPolicy", "An evicted pod is made again once it is gone, and the job does not fail.");
  if (spec["elasticPolicy"]) notes.add("assumed", "elasticPolicy", "It stays at its replicas, and does not scale.");
}

}  // namespace fairground

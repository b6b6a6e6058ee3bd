#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace fairground {

// Whose code makes a workload's PodGroup. docs/workloads.md names the release and the files of each.
enum class Operator : std::uint8_t { Volcano, Kubernetes, Training, Mpi, Ray, Spark };

// A kind of object that makes pods, and how its controller treats them.
struct WorkloadKind {
  std::string_view name;  // in a scenario
  std::string_view apiVersion;
  std::string_view apiKind;
  Operator by = Operator::Volcano;
  std::string_view roleLabel;    // on its pods
  bool awaitsAdmission = false;  // it makes pods only once its PodGroup has been enqueued
  bool randomNames = false;      // or else an evicted pod returns under its name
  bool replacesAtOnce = false;   // or else only when the evicted pod is gone
};

inline constexpr std::string_view kubeflowRole = "training.kubeflow.org/replica-type";

inline constexpr auto workloadKinds = std::to_array<WorkloadKind>({
    {"VolcanoJob", "batch.volcano.sh/v1alpha1", "Job", Operator::Volcano, "volcano.sh/task-spec", true},
    {"Deployment", "apps/v1", "Deployment", Operator::Kubernetes, "", false, true, true},
    {"StatefulSet", "apps/v1", "StatefulSet", Operator::Kubernetes},
    {"BatchJob", "batch/v1", "Job", Operator::Kubernetes, "", false, true, true},
    {"PyTorchJob", "kubeflow.org/v1", "PyTorchJob", Operator::Training, kubeflowRole, true},
    {"TFJob", "kubeflow.org/v1", "TFJob", Operator::Training, kubeflowRole, true},
    {"MPIJob", "kubeflow.org/v2beta1", "MPIJob", Operator::Mpi, "training.kubeflow.org/job-role"},
    {"MPIJobV1", "kubeflow.org/v1", "MPIJob", Operator::Training, kubeflowRole, true},
    {"RayCluster", "ray.io/v1", "RayCluster", Operator::Ray, "ray.io/group", false, true},
    {"RayJob", "ray.io/v1", "RayJob", Operator::Ray, "ray.io/group", false, true},
    {"SparkApplication", "sparkoperator.k8s.io/v1beta2", "SparkApplication", Operator::Spark, "spark-role", false, true,
     true},
});

inline constexpr std::string_view workloadKindNames =
    "VolcanoJob Deployment StatefulSet BatchJob PyTorchJob TFJob MPIJob MPIJobV1 RayCluster RayJob SparkApplication";

// The roles that KubeRay names itself.
inline constexpr std::string_view rayHead = "headgroup";
inline constexpr std::string_view raySubmitter = "submittergroup";

// Where a Kubeflow job lists its roles.
inline std::string replicaSpecsKey(const WorkloadKind& kind) {
  if (kind.apiKind == "MPIJob") return "mpiReplicaSpecs";
  return kind.apiKind == "TFJob" ? "tfReplicaSpecs" : "pytorchReplicaSpecs";
}

// Null for any other name.
inline const WorkloadKind* findWorkloadKind(std::string_view name) {
  const auto* found = std::ranges::find(workloadKinds, name, &WorkloadKind::name);
  return found != workloadKinds.end() ? found : nullptr;
}

}  // namespace fairground

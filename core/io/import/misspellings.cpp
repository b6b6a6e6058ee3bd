// The fields are those of Kubernetes 1.35 and volcano.sh/apis v1.15.
#include "core/io/import/misspellings.h"

#include <format>

#include "core/model/text.h"
#include "core/model/well_known.h"

namespace fairground {
namespace {

struct Fields {
  std::string_view kind;
  std::string_view path;
  std::string_view known;
};

constexpr auto fieldsByKind = std::to_array<Fields>({
    {"Queue", "spec",
     "weight capability reclaimable extendClusters guarantee affinity type parent deserved priority dequeueStrategy"},
    {"Queue", "spec.guarantee", "resource"},
    {"PodGroup", "spec", "minMember minTaskMember queue priorityClassName minResources networkTopology subGroupPolicy"},
    {"Node", "spec", "podCIDR podCIDRs providerID unschedulable taints configSource externalID"},
    {"ResourceQuota", "spec", "hard scopes scopeSelector"},
    {"PodDisruptionBudget", "spec", "minAvailable maxUnavailable selector unhealthyPodEvictionPolicy"},
    {"Deployment", "spec",
     "replicas selector template strategy minReadySeconds revisionHistoryLimit paused progressDeadlineSeconds"},
    {"StatefulSet", "spec",
     "replicas selector template volumeClaimTemplates serviceName podManagementPolicy updateStrategy "
     "revisionHistoryLimit minReadySeconds persistentVolumeClaimRetentionPolicy ordinals"},
    {"PyTorchJob", "spec", "runPolicy elasticPolicy pytorchReplicaSpecs nprocPerNode"},
    {"TFJob", "spec", "runPolicy successPolicy tfReplicaSpecs enableDynamicWorker"},
    {"", "spec.runPolicy.schedulingPolicy", "minAvailable queue minResources priorityClass scheduleTimeoutSeconds"},
    {"", "spec.batchSchedulerOptions", "queue priorityClassName resources"},
    {"", "metadata",
     "name generateName namespace labels annotations uid resourceVersion generation creationTimestamp "
     "deletionTimestamp deletionGracePeriodSeconds ownerReferences finalizers managedFields selfLink"},
});

constexpr std::string_view volcanoJobFields =
    "schedulerName minAvailable volumes tasks policies plugins runningEstimate queue maxRetry "
    "ttlSecondsAfterFinished priorityClassName minSuccess networkTopology";
constexpr std::string_view taskFields =
    "name replicas minAvailable template policies topologyPolicy maxRetry dependsOn partitionPolicy";
constexpr std::string_view batchJobFields =
    "parallelism completions activeDeadlineSeconds podFailurePolicy successPolicy backoffLimit backoffLimitPerIndex "
    "maxFailedIndexes selector manualSelector template ttlSecondsAfterFinished completionMode suspend "
    "podReplacementPolicy managedBy";
constexpr std::string_view podSpecFields =
    "volumes initContainers containers ephemeralContainers restartPolicy terminationGracePeriodSeconds "
    "activeDeadlineSeconds dnsPolicy nodeSelector serviceAccountName serviceAccount automountServiceAccountToken "
    "nodeName hostNetwork hostPID hostIPC shareProcessNamespace securityContext imagePullSecrets hostname subdomain "
    "affinity schedulerName tolerations hostAliases priorityClassName priority dnsConfig readinessGates "
    "runtimeClassName enableServiceLinks preemptionPolicy overhead topologySpreadConstraints setHostnameAsFQDN os "
    "hostUsers schedulingGates resourceClaims resources hostnameOverride workloadRef";
constexpr std::string_view containerFields =
    "name image command args workingDir ports envFrom env resources resizePolicy restartPolicy restartPolicyRules "
    "volumeMounts volumeDevices livenessProbe readinessProbe startupProbe lifecycle terminationMessagePath "
    "terminationMessagePolicy imagePullPolicy securityContext stdin stdinOnce tty";
constexpr std::string_view affinityFields =
    "requiredDuringSchedulingIgnoredDuringExecution preferredDuringSchedulingIgnoredDuringExecution";

void check(Value map, std::string_view path, std::string_view fields, Notes& notes) {
  if (!map.isMap()) return;
  const std::vector<std::string_view> known = split(fields, ' ');
  for (const Value member : map.members()) {
    if (std::ranges::count(known, member.key()) > 0) continue;
    const std::string hint = suggest(member.key(), known);
    notes.add("warning", std::format("{}{}", path, member.key()),
              "There is no such field here, so it has no effect, and kubectl refuses it. " +
                  (hint.starts_with("Did") || known.size() < 4 ? hint : "Check its indentation."));
  }
}

// A key that is one slip away from one that schedulers read.
void checkKeys(Value object, Notes& notes) {
  constexpr auto read = std::to_array({keys::at, keys::until, keys::duration, keys::group, keys::queue, keys::minMember,
                                       keys::preemptable, keys::cooldown, keys::taskGroups, keys::taskGroup});
  for (const char* field : {"metadata.annotations", "metadata.labels"}) {
    for (const Value member : object.at(field).members()) {
      if (std::ranges::count(read, member.key()) > 0 || member.key().contains("kubernetes.io/")) continue;
      if (const std::string hint = suggest(member.key(), read); hint.starts_with("Did"))
        notes.add("warning", member.key(), "Nothing reads this key. " + hint);
    }
  }
}

}  // namespace

void noteUnknownFields(Value object, Notes& notes) {
  const std::string_view kind = object["kind"].text();
  if (kind != "PriorityClass") check(object, "", "apiVersion kind metadata spec status", notes);
  if (kind == "PriorityClass")
    check(object, "", "apiVersion kind metadata value globalDefault description preemptionPolicy", notes);
  for (const Fields& fields : fieldsByKind) {
    if (fields.kind.empty() || fields.kind == kind)
      check(object.at(fields.path), std::string(fields.path) + ".", fields.known, notes);
  }
  if (kind == "Job") {
    const bool volcano = object["apiVersion"].text().contains("volcano.sh");
    check(object["spec"], "spec.", volcano ? volcanoJobFields : batchJobFields, notes);
    for (const Value task : object.at("spec.tasks").items()) check(task, "spec.tasks.", taskFields, notes);
  }
  if (kind != "Pod") checkKeys(object, notes);
}

void noteUnknownPodFields(Value pod, Notes& notes) {
  if (!pod["kind"]) check(pod, "template.", "metadata spec", notes);
  checkKeys(pod, notes);
  const Value spec = pod["spec"];
  check(spec, "spec.", podSpecFields, notes);
  check(spec["affinity"], "affinity.", "nodeAffinity podAffinity podAntiAffinity", notes);
  for (const Value side : spec["affinity"].members()) check(side, "affinity.", affinityFields, notes);
  for (const char* list : {"containers", "initContainers"}) {
    for (const Value container : spec[list].items()) {
      check(container, "containers.", containerFields, notes);
      check(container["resources"], "resources.", "requests limits claims", notes);
    }
  }
}

}  // namespace fairground

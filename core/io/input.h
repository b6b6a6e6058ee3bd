#pragma once

#include <functional>
#include <set>

#include "core/io/import/import_report.h"
#include "core/yaml/notes.h"

namespace fairground {

class Scheduler;

// The input is sound, but cannot be run without more. Nothing is guessed in its place.
class IncompleteInput : public InputError {
 public:
  IncompleteInput(bool nodes, bool policy);

  bool lacksNodes;
  bool lacksPolicy;
};

// Prints all that an import of a cluster with Volcano can use.
inline constexpr std::string_view captureCommand =
    "{ kubectl get nodes,priorityclasses,queues.scheduling.volcano.sh,podgroups.scheduling.volcano.sh,"
    "jobs.batch.volcano.sh,jobs.batch,deployments,statefulsets,pods,resourcequotas,poddisruptionbudgets -A -o yaml; "
    "echo ---; kubectl get configmap -n volcano-system volcano-scheduler-configmap -o yaml; } > cluster.yaml";

// Under this key a ConfigMap holds a job as a scenario would, so that it travels with manifests and makes no pods.
inline constexpr std::string_view capturedJobKey = "fairground-job.yaml";

// Gathers scenario files, manifests, scheduler configurations, bug reports and traces, in any mix, into one scenario.
// Everything here throws InputError.
class Input {
 public:
  // What people say beside their files.
  struct Supplied {
    std::string preset;  // in place of any configuration in the input
    std::string nodes;   // as nodesFromLine() reads them
    std::optional<Timestamp> now;
    bool needsNodes = true;  // if it has work to do
  };

  std::string columns;                          // of traces
  std::function<void(std::size_t)> onProgress;  // with the bytes read so far of the current file

  void add(std::string text, const std::string& file);
  // Of a folder's files, those that hold no objects are passed over. Only the likely ones need be read.
  void addFromFolder(std::string text, const std::string& file);
  static bool mayHoldManifests(std::string_view file);
  static bool isTrace(std::string_view text, std::string_view file);
  // If it throws IncompleteInput, or finds fault with what is supplied, it can be called again.
  Scenario finish(const Supplied& supplied);

  // Whether the input was one scenario document and nothing else.
  bool isOneScenario() const { return documents_ == 1 && scenarios_ == 1 && !reshaped_; }
  bool hasScenario() const { return scenarios_ > 0; }
  const ImportReport& report() const { return report_; }

 private:
  void addMarkdown(std::string_view text, const std::string& file);
  void addYaml(std::string text, const Place& start);
  void addDocument(Value document);
  void addPolicy(const Scheduler& scheduler, Policy policy, Value source);
  void settle(const Supplied& supplied);

  // import/scenario_reader.cpp
  void addScenario(Value document);
  void addJobEntry(Value entry);

  // import/manifest_reader.cpp
  void addManifest(Value object);
  bool addKnownKind(Value object);
  bool addConfigMap(Value object);
  void addNode(Value object);
  void addQueue(Value object);
  void addGroup(Value object);
  void addPod(Value object);
  void addWorkload(const WorkloadKind& kind, Value object);
  void dropUnschedulable(Resources& resources, std::string_view field);

  Scenario scenario_;
  Notes notes_;
  ImportReport report_;
  std::map<Time, Place> policyPlaces_;
  std::optional<std::pair<const Scheduler*, Policy>> fallback_;
  std::optional<Timestamp> newest_;
  std::set<std::string> settled_;  // workloads that have ended, or that a scenario describes as it means them
  std::set<std::string> traceQueues_;
  int documents_ = 0;
  int scenarios_ = 0;
  bool inScenario_ = false;
  bool anyManifest_ = false;
  bool reshaped_ = false;  // the text as it came is not what was read
};

Scenario readScenario(std::string text, const std::string& file);

}  // namespace fairground

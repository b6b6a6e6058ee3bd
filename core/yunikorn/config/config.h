#pragma once

#include <functional>

#include "core/model/scenario.h"
#include "core/model/tree.h"

// queues.yaml, as written. YuniKorn v1.9.0, pkg/common/configs/config.go.
namespace fairground::yunikorn {

struct Quotas {
  std::optional<Labels> guaranteed;
  std::optional<Labels> max;
  Place place;
};

// On what some users, or groups, may have in a queue and those below it.
struct Limit {
  std::string about;
  Names users;
  Names groups;
  Labels maxResources;
  std::int64_t maxApplications = 0;
  Place place;
  bool operator==(const Limit&) const = default;
};

struct ChildTemplate {
  std::int64_t maxApplications = 0;
  Labels properties;
  Quotas resources;
};

struct QueueSpec {
  std::string name;
  bool parent = false;
  Quotas resources;
  std::int64_t maxApplications = 0;
  Labels properties;
  std::string adminAcl;
  std::string submitAcl;
  ChildTemplate childTemplate;
  std::vector<QueueSpec> queues;
  std::vector<Limit> limits;
  Place place;
};

using Pattern = std::function<bool(const std::string&)>;

struct Filter {
  std::string type;
  Names users;
  Names groups;
  Pattern userPattern;  // where the only entry is a regular expression
  Pattern groupPattern;
};

struct PlacementRule {
  std::string name;
  bool create = false;
  Filter filter;
  std::shared_ptr<PlacementRule> parent;
  std::string value;
  Place place;
};

struct PreemptionSwitches {
  bool betweenQueues = true;
  bool onQuotaChange = false;
};

struct NodeSorting {
  std::string type;
  Labels weights;
};

struct Resolver {
  std::string type;
};

struct PartitionSpec {
  std::string name;
  std::vector<QueueSpec> queues;  // once read, only root
  std::vector<PlacementRule> rules;
  std::vector<Limit> limits;
  PreemptionSwitches preemption;
  NodeSorting nodeSorting;
  Resolver resolver;
  Place place;

  const QueueSpec& root() const { return queues.front(); }
};

struct Config : PolicyRules {
  std::vector<PartitionSpec> partitions;
  std::string checksum;
  Tree document;
  std::size_t used = 0;  // the partition called default

  const PartitionSpec& partition() const { return partitions[used]; }
};

// Checks keys and types. validate() checks the rest.
Config readConfig(Value document);

inline const Config& configOf(const Policy& policy) { return static_cast<const Config&>(*policy.rules); }

namespace properties {
inline constexpr std::string_view sortPolicy = "application.sort.policy";
inline constexpr std::string_view sortPriority = "application.sort.priority";
inline constexpr std::string_view backoff = "application.unschedasks.backoff";
inline constexpr std::string_view backoffDelay = "application.unschedasks.backoff.delay";
inline constexpr std::string_view priorityPolicy = "priority.policy";
inline constexpr std::string_view priorityOffset = "priority.offset";
inline constexpr std::string_view preemptionPolicy = "preemption.policy";
inline constexpr std::string_view preemptionDelay = "preemption.delay";
inline constexpr std::string_view quotaDelay = "quota.preemption.delay";
}  // namespace properties

// Calls `visit` with each queue and its path as written, parents first.
void forEachQueue(const QueueSpec& queue, const std::function<void(const QueueSpec&, const std::string&)>& visit,
                  const std::string& above = "");

}  // namespace fairground::yunikorn

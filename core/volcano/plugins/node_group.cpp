// Volcano v1.15.1, plugins/nodegroup/nodegroup.go.
#include <set>

#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

constexpr std::string_view groupLabel = "volcano.sh/nodegroup-name";
constexpr kube::Objection nodeUngrouped{"node group label not found", true};
constexpr kube::Objection queueUngrouped{"node group affinity not specified", true};
constexpr kube::Objection wrongGroup{"node does not satisfy the node group affinity", true};

bool lists(const Names& groups, std::string_view group) { return std::ranges::count(groups, group) > 0; }

class NodeGroup final : public Plugin {
 public:
  NodeGroup(Session& session, Hooks declared, const PluginOption& option)
      : Plugin(session, declared),
        strict_(flagOr(option.arguments()["strict"], true)),
        ranked_(flagOr(option.arguments()["enablePreferredOrder"], false)),
        inherits_(session.config->plugin("nodegroup")->hierarchy) {}

  void filter(const Task& task, const NodeRecord& node, Objections& found) const override {
    const NodeGroupAffinity* rules = rulesFor(task);
    const bool unset = rules == nullptr || *rules == NodeGroupAffinity{};
    const std::string* group = lookUp(node.version->labels, groupLabel);
    if (group == nullptr) {
      if (strict_ || !unset) found.push_back(&nodeUngrouped);
    } else if (unset) {
      found.push_back(&queueUngrouped);
    } else if (!admits(*rules, *group)) {
      found.push_back(&wrongGroup);
    }
  }

  void score(const Task& task, std::span<const NodeId> nodes, std::span<Score> sums) const override {
    for (std::size_t i = 0; i < nodes.size(); ++i) sums[i] += scoreOn(task, session_.nodes[nodes[i]]);
  }

  Score scoreOn(const Task& task, const NodeRecord& node) const {
    const NodeGroupAffinity* rules = rulesFor(task);
    const std::string* group = lookUp(node.version->labels, groupLabel);
    if (rules == nullptr || group == nullptr) return {};
    if (lists(rules->antiAffinity.preferred, *group)) return {.fractional = -1};
    double points = lists(rules->affinity.required, *group) ? 100 : 0;
    const Names& preferred = rules->affinity.preferred;
    if (const auto last = std::ranges::find(preferred | std::views::reverse, *group); last != preferred.rend()) {
      const auto count = static_cast<double>(std::set<std::string_view>(preferred.begin(), preferred.end()).size());
      points += ranked_ ? 50 * (count - static_cast<double>(preferred.rend() - last - 1)) / count : 50;
    }
    return {.fractional = points};
  }

 private:
  // A group that is merely to be avoided is allowed, and one that is not named at all is not.
  static bool admits(const NodeGroupAffinity& rules, std::string_view group) {
    const bool wanted = lists(rules.affinity.required, group) || lists(rules.affinity.preferred, group);
    return lists(rules.antiAffinity.preferred, group) || (wanted && !lists(rules.antiAffinity.required, group));
  }

  const NodeGroupAffinity* rulesFor(const Task& task) const {
    const QueueVersion* queue = &session_.queue(session_.jobs[task.job].queue);
    for (std::size_t steps = 0; queue != nullptr && steps < session_.world.queues.size(); ++steps) {
      if (const auto& rules = queue->spec->nodeGroups) return &*rules;
      queue = inherits_ && queue->parent != none ? session_.cluster->queues[queue->parent] : nullptr;
    }
    return nullptr;
  }

  bool strict_;
  bool ranked_;
  bool inherits_;
};

}  // namespace

const PluginType nodeGroupPlugin{.choice = {"nodegroup", "Ties each queue to groups of nodes."},
                                 .hooks = {Hook::Predicate, Hook::NodeOrder},
                                 .hasHierarchy = true,
                                 .open = openPlugin<NodeGroup>};

}  // namespace fairground::volcano

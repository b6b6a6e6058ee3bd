// Volcano v1.15.1, plugins/nodeorder/nodeorder.go.
#include "core/kube/pod_affinity.h"
#include "core/kube/resource_scores.h"
#include "core/kube/scores.h"
#include "core/kube/topology_spread.h"
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

double weightOf(const PluginOption& option, std::string_view name, int otherwise) {
  return static_cast<double>(integerOr(option.arguments()[name], otherwise));
}

class NodeOrder final : public Plugin {
 public:
  NodeOrder(Session& session, Hooks declared, const PluginOption& option)
      : Plugin(session, declared),
        view_(session.podView),
        least_(weightOf(option, "leastrequested.weight", 1)),
        most_(weightOf(option, "mostrequested.weight", 0)),
        balance_(weightOf(option, "balancedresource.weight", 1)),
        image_(weightOf(option, "imagelocality.weight", 1)),
        nodeAffinity_(weightOf(option, "nodeaffinity.weight", 2)),
        podAffinity_(weightOf(option, "podaffinity.weight", 2)),
        taints_(weightOf(option, "tainttoleration.weight", 3)),
        spread_(weightOf(option, "podtopologyspread.weight", 2)) {}

  [[gnu::flatten]] void score(const Task& task, std::span<const NodeId> nodes, std::span<Score> sums) const override {
    const kube::Usage pod = view_.footprint(*task.kind).asked;
    const double untainted = view_.anySoftTaint() ? 0 : 100 * taints_;
    const auto scoreOf = [&](NodeId first, NodeId second) {
      const kube::ResourceScores resources(pod, view_.load(first), view_.load(second));
      kube::Lanes whole = kube::both(untainted);
      if (least_ != 0) whole += least_ * resources.leastRequested();
      if (most_ != 0) whole += most_ * resources.mostRequested();
      if (balance_ != 0) whole += balance_ * resources.balance();
      return whole;
    };
    kube::scoreInPairs(nodes, scoreOf, [&](std::size_t i, double whole) { sums[i].whole += whole; });
    for (std::size_t i = 0; view_.anyImage() && i < nodes.size(); ++i) {
      const std::int64_t cached = kube::imageScore(view_, task.kind->form->spec, *view_.host(nodes[i]).node);
      sums[i].fractional += image_ * static_cast<double>(cached);
    }
  }

  std::vector<double> compare(const Task& task, std::span<const NodeId> nodes) const override {
    const PodKind& pod = *task.kind;
    std::vector<double> points;
    const auto include = [&](bool applies, double weight, const auto& scorer) {
      if (!applies || weight == 0) return;
      const std::vector<std::int64_t> scores = scorer(view_, pod, nodes);
      if (!scores.empty()) points.resize(nodes.size());
      for (std::size_t i = 0; i < scores.size(); ++i) points[i] += weight * static_cast<double>(scores[i]);
    };
    include(!pod.form->spec.preferredNodes.empty(), nodeAffinity_, kube::nodeAffinityScores);
    include(view_.anySoftTaint(), taints_, kube::taintScores);
    include(kube::hasPodAffinityScore(view_, pod), podAffinity_, kube::podAffinityScores);
    include(kube::hasSpreadScore(pod), spread_, kube::spreadScores);
    return points;
  }

 private:
  const kube::PodView& view_;
  double least_;
  double most_;
  double balance_;
  double image_;
  double nodeAffinity_;
  double podAffinity_;
  double taints_;
  double spread_;
};

}  // namespace

const PluginType nodeOrderPlugin{.choice = {"nodeorder", "Kubernetes' node scores, which by default spread pods out."},
                                 .hooks = {Hook::NodeOrder},
                                 .open = openPlugin<NodeOrder>};

}  // namespace fairground::volcano

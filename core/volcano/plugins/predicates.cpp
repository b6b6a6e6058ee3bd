// Volcano v1.15.1, plugins/predicates/predicates.go.
#include <set>

#include "core/kube/pod_affinity.h"
#include "core/kube/topology_spread.h"
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

constexpr kube::Objection tooManyPods{"node(s) pod number exceeded"};
constexpr kube::Objection termsConflict{"plugin NodeAffinity pre-predicates failed pod affinity terms conflict"};
// Preempt filters a nominated node before preparing the task. Unless allocate prepared it, a filter fails on that.
constexpr kube::Objection unprepared{"reading \"PreFilterNodePorts\" from cycleState: not found"};

constexpr Rule victimForgotten{"predicates/victim-forgotten", Verdict::Defect,
                               "For the rest of this cycle, node filters and scores behave as if {pods} had gone"};

class Predicates final : public Plugin {
 public:
  Predicates(Session& session, Hooks declared, const PluginOption& option)
      : Plugin(session, declared),
        nodeAffinity_(flagOr(option.arguments()["predicate.NodeAffinityEnable"], true)),
        ports_(flagOr(option.arguments()["predicate.NodePortsEnable"], true)),
        taints_(flagOr(option.arguments()["predicate.TaintTolerationEnable"], true)),
        podAffinity_(flagOr(option.arguments()["predicate.PodAffinityEnable"], true)),
        spread_(flagOr(option.arguments()["predicate.PodTopologySpreadEnable"], true)) {
    session.placementsFail = std::ranges::all_of(
        session.config->tiers | std::views::join,
        [](const PluginOption& listed) { return listed.name != "predicates" || listed.disabled.has(Hook::Predicate); });
  }

  Preparation prepare(const Task& task) override {
    const PodKind& pod = *task.kind;
    if (nodeAffinity_ && kube::namesNoNode(pod.form->spec)) return {.objection = &termsConflict};
    current_ = {.task = task.id};
    const bool ownTerms = session_.podView.footprint(pod).hasPodAffinity;
    if (podAffinity_ && (ownTerms || session_.podView.anyListedForAntiAffinity) && !skipsAffinity_.contains(task.id)) {
      current_.affinity.emplace(session_.podView, pod);
      if (!current_.affinity->applies()) current_.affinity.reset();
      // Once skipped, the filter stays skipped for this task.
      const PodSpec& spec = pod.form->spec;
      if (!current_.affinity && spec.antiAffinity.required.empty()) skipsAffinity_.insert(task.id);
    }
    if (spread_ && !pod.form->spec.spread.empty()) current_.spread.emplace(session_.podView, pod);
    if (session_.cluster->pods[task.id].nominated != none) ofNominated_[task.id] = current_;
    const bool dependsOnOtherNodes = current_.affinity || (current_.spread && current_.spread->applies());
    const bool picky = !pod.form->spec.nodeSelector.empty() || pod.form->spec.requiredNodes ||
                       !session_.podView.footprint(pod).hostPorts.empty();
    return {.dependsOnOtherNodes = dependsOnOtherNodes, .acceptsOpenHosts = !dependsOnOtherNodes && !picky};
  }

  void filter(const Task& task, const NodeRecord& node, Objections& found) const override {
    const PodSpec& spec = task.kind->form->spec;
    const kube::PodView::Host& host = session_.podView.host(node.id);
    // Objections gather until an unresolvable one.
    const auto goesOn = [&](const kube::Objection* objection) {
      if (objection != nullptr) found.push_back(objection);
      return objection == nullptr || !objection->unresolvable;
    };
    if (host.podSlots <= host.podCount) found.push_back(&tooManyPods);
    if (!host.open && !goesOn(kube::checkCordon(spec, *node.version))) return;
    if (nodeAffinity_ && !goesOn(kube::checkNodeAffinity(spec, *node.version))) return;
    if (taints_ && !host.open && !goesOn(kube::checkTaints(spec, *node.version))) return;
    const Prepared* prepared = preparedFor(task.id);
    if (prepared == nullptr) {
      found.push_back(&unprepared);
      return;
    }
    if (ports_ && !host.hostPorts.empty()) goesOn(kube::checkHostPorts(session_.podView.footprint(*task.kind), host));
    if (prepared->affinity && !goesOn(prepared->affinity->check(node.id))) return;
    if (prepared->spread) goesOn(prepared->spread->check(node.id));
  }

  // Without this plugin, nodeorder sees the nodes as they were when the session opened.
  void charge(const Task& task, int sign) override {
    // Adding a pod first reserves its volumes, which fails unless it was prepared in this session. No victim was.
    if (task.now.node == none) return;
    if (sign < 0) {
      session_.podView.remove(task.id, task.now.node);
    } else if (task.now.status == Status::Running) {
      session_.journal->becauseOf(task.id, victimForgotten);
    } else if (!session_.placementsFail) {
      session_.podView.add(task.id, task.now.node);
    }
  }

 private:
  struct Prepared {
    PodId task = none;
    std::optional<kube::PodAffinityFilter> affinity;
    std::optional<kube::SpreadFilter> spread;
  };

  const Prepared* preparedFor(PodId task) const {
    if (current_.task == task) return &current_;
    const auto earlier = ofNominated_.find(task);
    return earlier == ofNominated_.end() ? nullptr : &earlier->second;
  }

  bool nodeAffinity_;
  bool ports_;
  bool taints_;
  bool podAffinity_;
  bool spread_;
  Prepared current_;
  std::map<PodId, Prepared> ofNominated_;
  std::set<PodId> skipsAffinity_;
};

}  // namespace

const PluginType predicatesPlugin{
    .choice = {"predicates", "Kubernetes' node filters: selectors, affinity, taints, ports and spread."},
    .hooks = {Hook::Predicate},
    .open = openPlugin<Predicates>};

}  // namespace fairground::volcano

// Volcano v1.15.1, plugins/pdb/pdb.go.
#include "core/kube/budgets.h"
#include "core/kube/selectors.h"
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

constexpr Rule withinBudget{"pdb/within", Verdict::MayGo, "pdb: no disruption budget objects"};
constexpr Rule budgetSpent{"pdb/spent", Verdict::Protected, "pdb: {text} allows only {allowed:disruption}"};
constexpr Rule unlabelled{"pdb/no-labels", Verdict::Protected, "pdb: never approves a pod without labels"};

class Pdb final : public Plugin {
 public:
  Pdb(Session& session, Hooks declared, const PluginOption& /*option*/) : Plugin(session, declared) {
    for (const Budget* budget : session.cluster->budgets) {
      if (budget != nullptr && !kube::isEmpty(budget->selector)) {
        budgets_.emplace_back(budget, kube::disruptionsAllowed(*budget, session.world, *session.cluster));
      }
    }
  }

  // Every ballot starts from the full budget, so several evictions in one cycle can overspend it.
  void approve(Ballot& ballot) const override {
    std::vector<std::vector<PodId>> covered(budgets_.size());
    for (const PodId id : ballot.candidates) {
      const PodKind& pod = *session_.tasks[id].kind;
      if (pod.form->labels.empty()) {
        decide(session_, ballot, id, unlabelled);
        continue;
      }
      const std::pair<const Budget*, int>* spent = nullptr;
      for (std::size_t i = 0; i < budgets_.size(); ++i) {
        if (!kube::covers(*budgets_[i].first, pod)) continue;
        covered[i].push_back(id);
        if (std::ssize(covered[i]) > budgets_[i].second) spent = &budgets_[i];
      }
      if (spent == nullptr) {
        decide(session_, ballot, id, withinBudget);
      } else {
        decide(session_, ballot, id, budgetSpent, {.text = spent->first->name}, spent->second);
      }
    }
    for (std::size_t i = 0; i < budgets_.size(); ++i) {
      if (budgets_[i].second > 0 && budgets_[i].second < std::ssize(covered[i])) orderCounts(ballot, covered[i]);
    }
  }

 private:
  std::vector<std::pair<const Budget*, int>> budgets_;
};

}  // namespace

const PluginType pdbPlugin{.choice = {"pdb", "Shields pods whose PodDisruptionBudget is spent."},
                           .hooks = {Hook::Preemptable, Hook::Reclaimable, Hook::Shuffle},
                           .open = openPlugin<Pdb>};

}  // namespace fairground::volcano

// Volcano v1.15.1, plugins/conformance/conformance.go.
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

constexpr Rule ordinary{"conformance/ordinary", Verdict::MayGo, "conformance: not a system pod"};
constexpr Rule critical{"conformance/critical", Verdict::Protected, "conformance: a system pod"};

class Conformance final : public Plugin {
 public:
  Conformance(Session& session, Hooks declared, const PluginOption& /*option*/) : Plugin(session, declared) {}

  void approve(Ballot& ballot) const override {
    for (const PodId pod : ballot.candidates) {
      const PodKind& kind = *session_.tasks[pod].kind;
      const std::string& priorityClass = kind.form->spec.priorityClass;
      const bool system = kind.space == "kube-system" || priorityClass == "system-cluster-critical" ||
                          priorityClass == "system-node-critical";
      decide(session_, ballot, pod, system ? critical : ordinary);
    }
  }
};

}  // namespace

const PluginType conformancePlugin{
    .choice = {"conformance", "Shields system pods, and offers every other pod as a victim."},
    .hooks = {Hook::Preemptable, Hook::Reclaimable, Hook::GangPreemptable, Hook::GangReclaimable},
    .open = openPlugin<Conformance>};

}  // namespace fairground::volcano

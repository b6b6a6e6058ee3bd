// Volcano v1.15.1, plugins/cdp/cdp.go.
#include "core/model/well_known.h"
#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {
namespace {

constexpr Rule cooledDown{"cdp/cooled-down", Verdict::MayGo, "cdp: not in a cooldown"};
constexpr Rule coolingDown{"cdp/cooling-down", Verdict::Protected,
                           "cdp: has run for {ran:time} of its {cooldown:time} cooldown"};

class Cdp final : public Plugin {
 public:
  Cdp(Session& session, Hooks declared, const PluginOption& /*option*/) : Plugin(session, declared) {}

  void approve(Ballot& ballot) const override {
    for (const PodId id : ballot.candidates) {
      const PodTemplate& form = *session_.tasks[id].kind->form;
      const auto cooldown = parseGoDuration(
          valueOf(form.labels.contains(keys::cooldown) ? form.labels : form.annotations, keys::cooldown));
      const PodState& pod = session_.cluster->pods[id];
      const Time now = session_.cluster->now;
      if (cooldown && pod.phase == PodPhase::Running && pod.scheduled && *pod.scheduled + *cooldown > now) {
        session_.wakeAt(*pod.scheduled + *cooldown);
        decide(session_, ballot, id, coolingDown, {}, (now - *pod.scheduled).count(), cooldown->count());
      } else {
        decide(session_, ballot, id, cooledDown);
      }
    }
  }
};

}  // namespace

const PluginType cdpPlugin{.choice = {"cdp", "Shields a pod for its volcano.sh/cooldown-time after it starts."},
                           .hooks = {Hook::Preemptable, Hook::Reclaimable},
                           .open = openPlugin<Cdp>};

}  // namespace fairground::volcano

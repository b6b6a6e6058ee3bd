#include "ui/glossary.h"

#include "core/model/text.h"

namespace fairground::ui {
namespace {

// Each name lists the forms of one term.
constexpr auto sharedTerms = std::to_array<Choice>({
    {"admit admitted", "Let a job through to be placed. Until then it waits without being tried."},
    {"bind bound", "Give a pod its node for good, so that it starts."},
    {"borrow borrowed", "Hold more than the queue's own share. Other queues may take that part back."},
    {"ceiling", "The most that a queue can have: its own limit, or less where others have a claim on the rest."},
    {"cordoned", "The node keeps its pods, but takes no new ones."},
    {"cycle", "One pass of the scheduler over the cluster."},
    {"evict evicted eviction",
     "Delete a running pod to make room. It holds its resources until its grace period ends."},
    {"gang", "Pods that are of use only together, so that none starts until enough of them can."},
    {"leaving terminating", "Deleted, but holding its resources until its grace period ends."},
    {"luck tie", "The real scheduler decides this at random, or by an order that differs from run to run."},
    {"nominated", "Marked with the node on which room is being made for it."},
    {"owed", "What the queue's waiting pods ask for, up to the part of its share that it does not hold."},
    {"pipeline pipelined promised", "Promised room that other pods have yet to give up. It starts in a later cycle."},
    {"placed", "Given a node for now. That is undone if the rest of its gang finds no room."},
    {"placeholder", "A stand-in pod that holds room for a member of a gang."},
    {"podgroup", "The object that makes pods one job, with a queue and a minimum."},
    {"preempt preemption", "Evict running pods to make room for one that has a better claim."},
    {"preemptable", "Whether a pod may be picked as a victim."},
    {"priority", "A job's rank. A higher one is tried first, and may be able to evict a lower."},
    {"protected", "Not available as a victim, for the reason beside it."},
    {"reserved reservation", "Kept free for one pod, until that pod fits."},
    {"share", "What a queue holds over what it is due, in the resource where that is highest. Lower shares go first."},
    {"starving", "Short of the pods that it needs, and so allowed to evict others."},
    {"tier", "A group of plugins. A later tier is asked only where the earlier ones leave the question open."},
    {"variant", "A behaviour that the real release does not have. It is off unless you turn it on."},
    {"victim", "A running pod that is picked for eviction."},
    {"waiting", "The pod has no node yet."},
});

}  // namespace

terms::Glossary glossaryOf(const Scheduler& scheduler) {
  terms::Glossary glossary;
  const auto add = [&](std::string_view term, std::string_view about) {
    if (!term.contains(' ')) glossary.try_emplace(lowerCase(term), about);
  };
  for (const Choice& action : scheduler.actions()) add(action.name, action.about);
  for (const Choice& term : sharedTerms) {
    for (const std::string_view form : split(term.name, ' ')) add(form, term.about);
  }
  for (const Choice& plugin : scheduler.plugins()) add(plugin.name, plugin.about);
  for (const Setting& setting : scheduler.queueSettings()) {
    if (setting.key != "state" && setting.key != "name") add(setting.title, setting.about);
    if (setting.key == "deserved") add(split(scheduler.vocabulary().deserves, ' ').back(), setting.about);
  }
  return glossary;
}

}  // namespace fairground::ui

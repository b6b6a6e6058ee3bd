#pragma once

#include <functional>
#include <memory>
#include <span>

#include "core/engine/chooser.h"
#include "core/journal/journal.h"
#include "core/model/cluster.h"
#include "core/model/tree.h"

namespace fairground {

// What one cycle asks of the cluster.
struct Decisions {
  std::vector<Event> events;  // in order
  std::vector<std::pair<JobId, JobPhase>> phases;
  std::vector<std::pair<PodId, NodeId>> nominations;
  std::vector<std::pair<PodId, NodeId>> reservations;
  bool countingDown = false;  // to something that could end a loop
  Time wakeAt = never;        // when it could decide otherwise on an unchanged cluster
  bool luckMayHelp = false;   // another tie-break might have changed the cluster, even if this one did not
  bool luckFailed = false;    // a search came to nothing, in an order that was drawn
  std::string crash;          // why the real scheduler dies in this cycle
};

// A scheduler at work on one World. Whatever it remembers between cycles is in the Cluster.
class Engine {
 public:
  virtual ~Engine() = default;

  // Takes in what has happened since its last cycle. It may set which queues exist, and jobs' queues and phases.
  virtual void observe(Cluster& /*cluster*/, Journal& /*journal*/, Chooser& /*chooser*/) {}
  virtual Decisions runCycle(Cluster& cluster, Journal& journal, Chooser& chooser) = 0;
};

// A named choice, with a line that explains it.
struct Choice {
  std::string_view name;
  std::string_view about;
};

struct Preset {
  std::string_view name;
  std::string_view about;
  std::string_view text;
};

// A field of a form.
struct Setting {
  std::string_view key;
  std::string_view title;
  std::string_view about;
  std::string_view unset;    // what it is when left empty
  std::string_view options;  // separated by spaces; with none, any text
};

// A scheduler's words for what every scheduler has.
struct Vocabulary {
  std::string_view deserved;
  std::string_view deserves;
  std::string_view capability;
  std::string_view shielded;  // a pod with preemptable: false
  std::string_view placed;    // PodLook::Placed
  std::string_view promised;  // PodLook::Pipelined
  std::string_view isPromised;
  std::string_view aboutGangs;
  std::string_view aboutShielding;
  std::string_view aboutVictimOrder;
};

// What a policy is for, as far as that carries over to another scheduler.
struct PolicyGist {
  bool reclaims = false;  // a queue below its share evicts pods of others
  bool packs = false;     // fuller nodes are preferred
  bool nested = false;
};

// A policy as a form shows it: settings, or actions in order and tiers of plugins with switches.
struct PolicyOutline {
  struct Switch {
    std::string_view name;
    bool on = true;
    bool byDefault = true;
  };
  struct Plugin {
    std::string name;
    std::vector<Switch> switches;
    Tree rest;  // its arguments and other keys, carried along unchanged
  };

  Labels settings;
  Names actions;
  std::vector<std::vector<Plugin>> tiers;
  Tree rest;
};

// A small change that might let a job run.
struct PolicyEdit {
  std::string title;
  std::string slot;  // two with the same slot set the same thing
  std::function<void(PolicyOutline&)> apply;
};

// The ConfigMap entry that a scheduler's own installation reads.
struct ConfigHome {
  std::string_view space;
  std::string_view name;
  std::string_view key;
};

struct ConfigVersion {
  Time at{};
  std::string text;
};

using Rename = std::function<std::string(std::string_view)>;

// Everything that the rest of the program knows about one scheduler.
class Scheduler {
 public:
  virtual ~Scheduler() = default;

  virtual std::string_view name() const = 0;
  virtual std::string_view title() const = 0;
  virtual std::string_view version() const = 0;
  virtual Time cyclePeriod() const = 0;

  virtual std::span<const Preset> presets() const = 0;
  virtual std::span<const Choice> variants() const { return {}; }
  virtual std::span<const Choice> actions() const = 0;
  virtual std::span<const Choice> plugins() const { return {}; }
  virtual std::span<const Setting> policySettings() const { return {}; }
  // By the names of a Queue's fields in a scenario.
  virtual std::span<const Setting> queueSettings() const = 0;
  virtual std::span<const Setting> queueProperties() const { return {}; }
  virtual const Vocabulary& vocabulary() const = 0;

  // Whether a ConfigMap entry under this key, or a bare document, is this scheduler's configuration.
  virtual bool ownsConfigKey(std::string_view key) const = 0;
  virtual bool ownsDocument(Value document) const = 0;

  // Throws InputError for a configuration that the real scheduler would refuse.
  virtual std::shared_ptr<const PolicyRules> readPolicy(Value document) const = 0;
  virtual PolicyOutline outline(const Policy& policy) const = 0;
  virtual PolicyOutline::Plugin newPlugin(std::string_view /*plugin*/) const { return {}; }
  virtual Tree policyDocument(const PolicyOutline& outline) const = 0;

  virtual std::vector<PolicyEdit> policyEdits(const Policy& policy) const = 0;
  // Switches off the check that made this refusal, to show what is behind it. False where it has no switch.
  virtual bool lift(const Fact& /*refusal*/, PolicyOutline& /*outline*/) const { return false; }

  // The fields of a Queue, by their names in a scenario, that make a difference under this policy.
  virtual std::vector<std::string_view> queueFields(const Policy& policy) const = 0;

  // For exports: what the real scheduler must be given, in order of time, and a policy without what tells of its users.
  virtual ConfigHome configHome() const = 0;
  virtual std::vector<ConfigVersion> configVersions(const World& world) const = 0;
  virtual Tree renamedPolicy(const Policy& policy, const Rename& rename) const = 0;

  // For a switch to another scheduler. `lost` receives the settings that have no place in a gist.
  virtual PolicyGist gistOf(const Policy& policy, Names& lost) const = 0;
  virtual std::string policyFor(const PolicyGist& gist) const = 0;
  // Restates, as queues and PodGroups of `scenario`, what only this scheduler reads from its policy and from pods.
  virtual void restateQueues(const World& /*world*/, Scenario& /*scenario*/) const {}
  virtual void restatePods(const World& /*world*/, Scenario& /*scenario*/) const {}

  // Whether it defines queues in its own configuration and decides which one a job joins. Pods then need no admission.
  virtual bool placesJobs() const { return false; }
  // If it does: the job of a pod that names no PodGroup.
  virtual std::string jobNameOf(const PodTemplate& /*pod*/, std::string_view /*space*/) const { return ""; }
  // Adds its own queues, pods and resource names to a world that is being built. Throws InputError.
  virtual void complete(World& /*world*/) const {}

  // What in this world the engine does not model, or the real scheduler would ignore.
  virtual std::vector<Note> review(const World& world) const = 0;
  virtual std::unique_ptr<Engine> start(const World& world) const = 0;
};

}  // namespace fairground

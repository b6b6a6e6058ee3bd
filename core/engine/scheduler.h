#pragma once

#include <memory>
#include <span>

#include "core/engine/chooser.h"
#include "core/journal/journal.h"
#include "core/model/cluster.h"
#include "core/model/tree.h"

namespace fairground {

// What one cycle asks of the cluster.
struct Decisions {
  std::vector<Event> events;  // enqueue, bind, evict and pipeline, in order
  std::vector<std::pair<JobId, JobPhase>> phases;
  std::vector<std::pair<PodId, NodeId>> nominations;
  Time wakeAt = never;       // when it could decide otherwise on an unchanged cluster
  bool luckMayHelp = false;  // another tie-break might have changed the cluster, even if this one did not
  std::string crash;         // why the real scheduler dies in this cycle
};

// A scheduler at work on one World. Whatever it remembers between cycles is in the Cluster.
class Engine {
 public:
  virtual ~Engine() = default;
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

// A policy as a form shows it: actions in order, and tiers of plugins with switches.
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

  Names actions;
  std::vector<std::vector<Plugin>> tiers;
  Tree rest;
};

// Everything that the rest of the program knows about one scheduler.
class Scheduler {
 public:
  virtual ~Scheduler() = default;

  virtual std::string_view name() const = 0;
  virtual std::string_view title() const = 0;
  virtual std::string_view version() const = 0;
  virtual Time cyclePeriod() const = 0;

  virtual std::span<const Preset> presets() const = 0;
  virtual std::span<const Choice> variants() const = 0;
  virtual std::span<const Choice> actions() const = 0;
  virtual std::span<const Choice> plugins() const = 0;

  // Whether a ConfigMap entry under this key, or a bare document, is this scheduler's configuration.
  virtual bool ownsConfigKey(std::string_view key) const = 0;
  virtual bool ownsDocument(Value document) const = 0;

  // Throws InputError for a configuration that the real scheduler would refuse.
  virtual std::shared_ptr<const PolicyRules> readPolicy(Value document) const = 0;
  virtual PolicyOutline outline(const Policy& policy) const = 0;
  virtual PolicyOutline::Plugin newPlugin(std::string_view name) const = 0;
  virtual Tree policyDocument(const PolicyOutline& outline) const = 0;

  // The fields of a Queue, by their names in a scenario, that make a difference under this policy.
  virtual std::vector<std::string_view> queueFields(const Policy& policy) const = 0;

  // What in this world the engine does not model, or the real scheduler would ignore.
  virtual std::vector<Note> review(const World& world) const = 0;
  virtual std::unique_ptr<Engine> start(const World& world) const = 0;
};

}  // namespace fairground

#pragma once

#include "core/model/world.h"
#include "core/yaml/notes.h"

namespace fairground {

class Scheduler;

// The input is sound, but does not say how to schedule it.
class NoPolicy : public InputError {
 public:
  using InputError::InputError;
};

// Gathers scenario files, manifests and scheduler configurations, in any mix, into one scenario.
// Everything here throws InputError.
class Input {
 public:
  void add(std::string text, const std::string& file);

  // `preset`, if given, replaces any configuration in the input.
  Scenario finish(std::string_view preset = "");

  // Whether the input was one scenario document and nothing else.
  bool isOneScenario() const { return documents_ == 1 && scenarios_ == 1; }

 private:
  void addDocument(Value document);
  void addPolicy(const Scheduler& scheduler, Policy policy, Value source);

  // scenario_reader.cpp
  void addScenario(Value document);

  // manifest_reader.cpp
  void addManifest(Value object);
  void addConfigMap(Value object);
  void addNode(Value object);
  void addQueue(Value object);
  void addGroup(Value object);
  void addPod(Value object);
  void addQuota(Value object);
  void addJob(Value object);
  void dropUnschedulable(Resources& resources, std::string_view field);

  Scenario scenario_;
  Notes notes_;
  std::map<Time, Place> policyPlaces_;
  int documents_ = 0;
  int scenarios_ = 0;
};

Scenario readScenario(std::string text, const std::string& file);

}  // namespace fairground

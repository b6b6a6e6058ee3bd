#pragma once

#include "core/model/job.h"

namespace fairground {

// Something to know beside a result.
struct Note {
  std::string kind = "not-modelled";  // or "ignored", "assumed", "warning"
  std::string object;
  std::string field;
  std::string message;
  auto operator<=>(const Note&) const = default;
};

// A policy as its scheduler has read it.
struct PolicyRules {
  virtual ~PolicyRules() = default;
};

// A scheduler's own configuration text, in force from `at`.
struct Policy {
  Time at{};
  std::string preset;  // where the text is a preset's
  std::string text;
  std::shared_ptr<const PolicyRules> rules;

  bool operator==(const Policy& other) const { return at == other.at && preset == other.preset && text == other.text; }
};

// What must hold at a moment of the run, by default its end.
struct Expectation {
  std::optional<Time> at;
  std::optional<Names> variants;  // in place of the scenario's
  std::string job;
  std::string queue;
  std::optional<int> running;
  std::optional<int> waiting;
  std::optional<int> finished;
  std::optional<int> evictions;
  std::string phase;
  Resources uses;
  Names says;
  std::optional<Time> loop;
  Place place;
  bool operator==(const Expectation&) const = default;
};

// A page may ask for a prediction, or set a challenge.
struct LessonPage {
  std::string say;
  std::optional<Time> at;
  Names highlight;
  Names choices;
  int answer = 0;  // counted from 1
  std::string then;
  std::vector<Expectation> goal;
  Names solution;
  bool operator==(const LessonPage&) const = default;
};

// Everything that a run depends on.
struct Scenario {
  std::string title;
  std::string about;
  std::string scheduler;
  std::vector<Policy> policies;  // in order of time; the first is at 0
  Labels otherPolicies;          // by scheduler: a preset or text, kept for a switch back
  Names variants;
  std::int64_t seed = 0;
  std::string ties;              // single tie-breaks, as Luck writes them
  std::optional<Timestamp> now;  // time 0, where that is later than every creationTimestamp
  std::vector<Node> nodes;
  std::vector<Queue> queues;
  std::vector<Job> jobs;
  std::vector<PriorityClass> priorityClasses;
  std::vector<PodGroup> groups;
  std::vector<Pod> pods;
  std::vector<Quota> quotas;
  std::vector<Budget> budgets;
  std::vector<LessonPage> lesson;
  std::vector<Expectation> expectations;
  std::vector<Note> notes;  // what was in the input and could not be kept
};

}  // namespace fairground

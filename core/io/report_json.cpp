#include <nlohmann/json.hpp>

#include "core/analysis/standing.h"
#include "core/io/report.h"
#include "core/journal/sentence.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

using Json = nlohmann::ordered_json;

Json numberOf(double value) {
  return value == std::floor(value) && std::abs(value) < 9e15 ? Json(static_cast<std::int64_t>(value)) : Json(value);
}

Json secondsOf(Time time) { return numberOf(toSeconds(time)); }

std::string_view endingName(Ending ending) {
  constexpr auto names =
      std::to_array<std::string_view>({"unfinished", "settled", "limit", "loop", "crash", "too-long"});
  return names[static_cast<std::size_t>(ending)];
}

// Writes the top-level object a member at a time, and its lists an entry to a line, so that none is held whole.
class JsonReport {
 public:
  JsonReport(const Report& report, const Writer& write)
      : report_(report), run_(report.run), world_(run_.world()), write_(write) {}

  void writeAll() {
    const Scenario& scenario = *world_.scenario;
    const Scheduler& scheduler = schedulerNamed(scenario.scheduler);
    member("scheduler",
           {{"name", scheduler.name()}, {"version", scheduler.version()}, {"variants", scenario.variants}});
    if (newestCreation(scenario) || scenario.now) member("start", formatTimestamp(world_.start));
    member("end", endJson());
    list("events", run_.events(), [&](const Event& event) { return eventJson(event); });
    const auto ids = [](const auto& table) { return std::views::iota(Id{0}, static_cast<Id>(table.size())); };
    const Cluster& cluster = run_.cluster();
    list("pods",
         ids(world_.pods) | std::views::filter([&](PodId pod) { return cluster.pods[pod].phase != PodPhase::Absent; }),
         [&](PodId pod) { return podJson(pod); });
    const std::vector<Standing> standings = standingsOf(run_);
    list("jobs", ids(world_.jobs) | std::views::filter([&](JobId job) { return cluster.jobs[job].group != nullptr; }),
         [&](JobId job) { return jobJson(job, standings[job]); });
    list("notes", world_.notes, [](const Note& note) {
      return Json{{"kind", note.kind}, {"object", note.object}, {"field", note.field}, {"message", note.message}};
    });
    list("expectations", report_.expectations, [](const ExpectationResult& result) {
      return Json{{"line", result.expectation->place.line}, {"checked", result.checked}, {"failures", result.failures}};
    });
    if (const OutcomeSearch* search = report_.outcomes) {
      member("outcomeSearch", {{"complete", search->complete()}, {"runs", search->runs()}});
      list("outcomes", search->outcomes(), [&](const Outcome& outcome) { return outcomeJson(outcome); });
    }
    if (report_.steps) list("cycles", ids(run_.cycles()), [&](std::size_t cycle) { return cycleJson(cycle); });
    write_("\n}\n");
  }

 private:
  void open(std::string_view key) {
    write_(std::exchange(started_, true) ? ",\n  \"" : "{\n  \"");
    write_(key);
    write_("\": ");
  }

  void member(std::string_view key, const Json& value) {
    open(key);
    write_(value.dump());
  }

  void list(std::string_view key, auto&& entries, const auto& convert) {
    open(key);
    bool any = false;
    for (const auto& entry : entries) {
      write_(std::exchange(any, true) ? ",\n    " : "[\n    ");
      write_(convert(entry).dump());
    }
    write_(any ? "\n  ]" : "[]");
  }

  void addSubjects(Json& json, const Subjects& about) const {
    if (about.pod != none) json["pod"] = world_.podKey(about.pod);
    if (about.job != none) json["job"] = world_.jobKey(about.job);
    if (about.queue != none) json["queue"] = world_.queues[about.queue];
    if (about.node != none) json["node"] = world_.nodes[about.node];
    if (about.resource != none) json["resource"] = world_.resources[about.resource];
  }

  Json endJson() const {
    Json json{{"reason", endingName(run_.ending())}, {"message", describeEnding(run_)}, {"ties", run_.ties()}};
    if (!run_.cycles().empty()) json["time"] = secondsOf(run_.cycles().back().time);
    if (const auto& loop = run_.loop(); loop && loop->evictions > 0) {
      json["loop"] = {{"from", secondsOf(loop->from)},
                      {"period", secondsOf(loop->period)},
                      {"evictions", loop->evictions},
                      {"endless", loop->endless}};
    }
    return json;
  }

  Json eventJson(const Event& event) const {
    Json json;
    json["cycle"] = event.cycle;
    json["time"] = secondsOf(event.time);
    json["type"] = nameOf(event.type);
    addSubjects(
        json,
        {.queue = event.type == Event::Type::Accept || (event.job == none && event.pod == none) ? event.queue : none,
         .job = event.pod == none ? event.job : none,
         .pod = event.pod,
         .node = event.node});
    if (!event.action.empty()) json["action"] = event.action;
    return json;
  }

  QueueId queueOf(JobId job) const { return job == none ? none : run_.cluster().jobs[job].queue; }

  static void addMessage(Json& json, const std::map<Id, StatusMessage>& messages, Id id) {
    const auto found = messages.find(id);
    if (found == messages.end()) return;
    json["reason"] = found->second.reason;
    json["message"] = found->second.text;
  }

  Json podJson(PodId id) const {
    const PodState& pod = run_.cluster().pods[id];
    const JobId job = world_.pods[id].job;
    Json json;
    addSubjects(json, {.queue = queueOf(job), .job = job, .pod = id, .node = pod.node});
    json["phase"] = pod.terminating && pod.live() ? "Terminating" : nameOf(pod.phase);
    if (pod.nominated != none) json["nominated"] = world_.nodes[pod.nominated];
    if (pod.reserved != none) json["reserved"] = world_.nodes[pod.reserved];
    if (world_.pods[id].placeholder) json["placeholder"] = true;
    addMessage(json, run_.statuses().pods, id);
    return json;
  }

  Json jobJson(JobId job, const Standing& standing) const {
    Json json;
    addSubjects(json, {.queue = queueOf(job), .job = job});
    json["phase"] = nameOf(run_.cluster().jobs[job].phase);
    json["running"] = standing.running;
    json["waiting"] = standing.waiting;
    json["finished"] = standing.finished;
    json["failed"] = standing.failed;
    json["evictions"] = standing.evictions;
    addMessage(json, run_.statuses().jobs, job);
    if (const auto events = run_.statuses().events.find(job); events != run_.statuses().events.end())
      json["events"] = events->second;
    return json;
  }

  Json outcomeJson(const Outcome& outcome) const {
    Json json{{"end", endingName(outcome.ending)},
              {"seed", outcome.luck.seed},
              {"ties", outcome.luck.scriptText()},
              {"fates", Json::array()}};
    for (const Fate& fate : outcome.fates) {
      json["fates"].push_back({{"job", world_.jobKey(fate.job)},
                               {"role", fate.role},
                               {"running", fate.running},
                               {"waiting", fate.waiting},
                               {"finished", fate.finished},
                               {"evictions", fate.evictions},
                               {"churns", fate.churns}});
    }
    return json;
  }

  Json factJson(const Fact& fact, Json json = Json::object()) const {
    json["rule"] = fact.rule->id;
    json["verdict"] = nameOf(fact.rule->verdict);
    json["text"] = sentenceOf(world_, fact);
    addSubjects(json, fact.about);
    if (!fact.list.empty()) json["names"] = listOf(world_, fact);
    for (const auto& [name, value] : valuesOf(world_, fact)) json["values"][std::string(name)] = numberOf(value);
    return json;
  }

  Json cycleJson(std::size_t cycle) const {
    const Journal journal = run_.detail(cycle).journal;
    Json steps = Json::array();
    for (const Step& step : journal.steps) {
      Json json{{"kind", nameOf(step.kind)}};
      if (step.action >= 0) json["action"] = journal.actions[static_cast<std::size_t>(step.action)];
      json = factJson(step.headline, std::move(json));
      for (const Fact& reason : step.reasons) json["reasons"].push_back(factJson(reason));
      steps.push_back(std::move(json));
    }
    return {{"cycle", run_.cycles()[cycle].number},
            {"time", secondsOf(run_.cycles()[cycle].time)},
            {"steps", std::move(steps)}};
  }

  const Report& report_;
  Run& run_;
  const World& world_;
  const Writer& write_;
  bool started_ = false;
};

Json jsonOf(const Tree& tree) {
  if (tree.kind == Tree::Kind::Null) return nullptr;
  if (tree.kind == Tree::Kind::Text) return tree.text;
  if (tree.kind == Tree::Kind::Flag) return tree.text == "true";
  if (tree.kind == Tree::Kind::Integer) return parseInteger(tree.text).value_or(0);
  if (tree.kind != Tree::Kind::List && tree.kind != Tree::Kind::Map)
    return numberOf(parseNumber(tree.text).value_or(0));
  Json json = tree.kind == Tree::Kind::Map ? Json::object() : Json::array();
  for (const Tree& child : tree.children) (json.is_object() ? json[child.key] : json.emplace_back()) = jsonOf(child);
  return json;
}

}  // namespace

void writeJson(const Report& report, const Writer& write) { JsonReport(report, write).writeAll(); }

std::string toJsonLine(const Tree& tree) { return jsonOf(tree).dump(); }

std::string toJson(const Tree& tree) { return jsonOf(tree).dump(2) + "\n"; }

}  // namespace fairground

#include <charconv>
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

bool isWhole(double value) { return value == std::floor(value) && std::abs(value) < 9e15; }

Json numberOf(double value) { return isWhole(value) ? Json(static_cast<std::int64_t>(value)) : Json(value); }

Json secondsOf(Time time) { return numberOf(toSeconds(time)); }

std::string_view endingName(Ending ending) {
  constexpr auto names =
      std::to_array<std::string_view>({"unfinished", "settled", "limit", "loop", "crash", "too-long"});
  return names[static_cast<std::size_t>(ending)];
}

// An object as text, for those of which a report has hundreds of thousands. Building each as a Json is far slower.
class Fields {
 public:
  Fields() { text_.reserve(256); }

  void addText(std::string_view key, std::string_view value) {
    const auto needsCare = [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; };
    if (std::ranges::any_of(value, needsCare)) return addJson(key, Json(value).dump());
    open(key) += '"';
    text_.append(value) += '"';
  }

  void addInteger(std::string_view key, std::int64_t value) {
    std::array<char, 20> digits{};
    open(key).append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  }

  void addNumber(std::string_view key, double value) {
    isWhole(value) ? addInteger(key, static_cast<std::int64_t>(value)) : addJson(key, Json(value).dump());
  }

  void addJson(std::string_view key, std::string_view json) { open(key).append(json); }

  void addList(std::string_view key, const auto& entries, const auto& convert) {
    open(key) += '[';
    for (const auto& entry : entries) text_.append(text_.back() == '[' ? "" : ",").append(convert(entry).dump());
    text_ += ']';
  }

  std::string dump() && { return std::move(text_ += '}'); }

 private:
  std::string& open(std::string_view key) {
    text_ += text_.empty() ? '{' : ',';
    text_ += '"';
    return text_.append(key).append("\":");
  }

  std::string text_;
};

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

  void addSubjects(Fields& json, const Subjects& about) const {
    if (about.pod != none) json.addText("pod", world_.podKey(about.pod));
    if (about.job != none) json.addText("job", world_.jobKey(about.job));
    if (about.queue != none) json.addText("queue", world_.queues[about.queue]);
    if (about.node != none) json.addText("node", world_.nodes[about.node]);
    if (about.resource != none) json.addText("resource", world_.resources[about.resource]);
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

  Fields eventJson(const Event& event) const {
    Fields json;
    json.addInteger("cycle", event.cycle);
    json.addNumber("time", toSeconds(event.time));
    json.addText("type", nameOf(event.type));
    addSubjects(
        json,
        {.queue = event.type == Event::Type::Accept || (event.job == none && event.pod == none) ? event.queue : none,
         .job = event.pod == none ? event.job : none,
         .pod = event.pod,
         .node = event.node});
    if (!event.action.empty()) json.addText("action", event.action);
    return json;
  }

  QueueId queueOf(JobId job) const { return job == none ? none : run_.cluster().jobs[job].queue; }

  static void addMessage(Fields& json, const std::map<Id, StatusMessage>& messages, Id id) {
    const auto found = messages.find(id);
    if (found == messages.end()) return;
    json.addText("reason", found->second.reason);
    json.addText("message", found->second.text);
  }

  Fields podJson(PodId id) const {
    const PodState& pod = run_.cluster().pods[id];
    const JobId job = world_.pods[id].job;
    Fields json;
    addSubjects(json, {.queue = queueOf(job), .job = job, .pod = id, .node = pod.node});
    json.addText("phase", pod.terminating && pod.live() ? "Terminating" : nameOf(pod.phase));
    if (pod.nominated != none) json.addText("nominated", world_.nodes[pod.nominated]);
    if (pod.reserved != none) json.addText("reserved", world_.nodes[pod.reserved]);
    if (world_.pods[id].placeholder) json.addJson("placeholder", "true");
    addMessage(json, run_.statuses().pods, id);
    return json;
  }

  Fields jobJson(JobId job, const Standing& standing) const {
    Fields json;
    addSubjects(json, {.queue = queueOf(job), .job = job});
    json.addText("phase", nameOf(run_.cluster().jobs[job].phase));
    json.addInteger("running", standing.running);
    json.addInteger("waiting", standing.waiting);
    json.addInteger("finished", standing.finished);
    json.addInteger("failed", standing.failed);
    json.addInteger("evictions", standing.evictions);
    addMessage(json, run_.statuses().jobs, job);
    if (const auto events = run_.statuses().events.find(job); events != run_.statuses().events.end())
      json.addJson("events", Json(events->second).dump());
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

  Fields factJson(const Fact& fact, Fields json = {}) const {
    json.addText("rule", fact.rule->id);
    json.addText("verdict", nameOf(fact.rule->verdict));
    json.addText("text", sentenceOf(world_, fact));
    addSubjects(json, fact.about);
    if (!fact.list.empty()) json.addJson("names", Json(listOf(world_, fact)).dump());
    if (const auto values = valuesOf(world_, fact); !values.empty()) {
      Fields named;
      for (const auto& [name, value] : values) named.addNumber(name, value);
      json.addJson("values", std::move(named).dump());
    }
    return json;
  }

  Fields stepJson(const Journal& journal, const Step& step) const {
    Fields json;
    json.addText("kind", nameOf(step.kind));
    if (step.action >= 0) json.addText("action", journal.actions[static_cast<std::size_t>(step.action)]);
    json = factJson(step.headline, std::move(json));
    if (!step.reasons.empty()) json.addList("reasons", step.reasons, [&](const Fact& fact) { return factJson(fact); });
    return json;
  }

  Fields cycleJson(std::size_t cycle) const {
    const Journal journal = run_.detail(cycle).journal;
    Fields json;
    json.addInteger("cycle", run_.cycles()[cycle].number);
    json.addNumber("time", toSeconds(run_.cycles()[cycle].time));
    json.addList("steps", journal.steps, [&](const Step& step) { return stepJson(journal, step); });
    return json;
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

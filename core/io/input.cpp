#include "core/io/input.h"

#include <format>

#include "core/io/import/dump.h"
#include "core/io/import/node_line.h"
#include "core/io/import/pasted_text.h"
#include "core/io/import/trace_reader.h"
#include "core/io/link.h"
#include "core/model/limits.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "core/sim/policy.h"
#include "core/sim/schedulers.h"
#include "core/yaml/yaml_reader.h"

namespace fairground {
namespace {

bool looksLikeScenario(Value document) {
  return std::ranges::any_of(split("fairground policy nodes queues jobs", ' '),
                             [&](std::string_view key) { return document[key].exists(); });
}

// What is left of a ConfigMap when only its data is pasted.
Value bareConfigEntry(Value document, const Scheduler& scheduler) {
  for (const Value entry : (document["data"].isMap() ? document["data"] : document).members()) {
    if (scheduler.ownsConfigKey(entry.key())) return entry;
  }
  return {};
}

bool hasExtension(std::string_view file, std::string_view extensions) {
  return file.contains('.') && std::ranges::count(split(extensions, ' '), lowerCase(file.substr(file.rfind('.')))) > 0;
}

std::string whatIsLacking(bool nodes, bool policy) {
  return std::format("The input has {}{}{}.", nodes ? "no nodes" : "", nodes && policy ? " and " : "",
                     policy ? "no scheduler configuration" : "");
}

std::string howToSupply(bool nodes, bool policy) {
  std::string mend =
      nodes ? std::format("Add the nodes' manifests, or describe them: --nodes '{}'. ", nodeLineExample) : "";
  if (!policy) return std::string(trim(mend));
  mend += "Add the scheduler's ConfigMap, or name a preset with --policy (in a scenario, \"policy:\"):";
  for (const Scheduler* each : schedulers()) {
    for (const Preset& known : each->presets())
      mend += std::format("\n  {:<17} {}: {}", known.name, each->title(), known.about);
  }
  return mend;
}

}  // namespace

IncompleteInput::IncompleteInput(bool nodes, bool policy)
    : InputError({}, whatIsLacking(nodes, policy), howToSupply(nodes, policy)),
      lacksNodes(nodes),
      lacksPolicy(policy) {}

// Without a file name to go by, a table shows in a first line with commas and none of YAML's signs.
bool Input::isTrace(std::string_view text, std::string_view file) {
  if (hasExtension(file, ".csv .tsv")) return true;
  const std::string_view header = text.substr(0, text.find('\n'));
  return !hasExtension(file, ".yaml .yml .json .conf .md") && header.find_first_of(",;\t") != std::string_view::npos &&
         header.find_first_of(":{[#") == std::string_view::npos && !mentionsObjects(text);
}

void Input::add(std::string text, const std::string& file) {
  if (std::ssize(text) > limits::fileBytes)
    throw InputError({.file = file}, "This file is larger than the limit of 2 GB.");
  text = decodeText(std::move(text), file);
  if (isLink(text)) text = decodeText(readLink(text).scenario, file);
  if (trim(text).empty()) throw InputError({.file = file}, "This file is empty.");
  const int before = documents_;
  if (isTrace(text, file)) {
    const std::size_t first = scenario_.jobs.size();
    readTrace(text, file, columns, scenario_, report_, notes_);
    for (const Job& job : scenario_.jobs | std::views::drop(first)) traceQueues_.insert(job.queue);
    ++documents_;
  } else if (isMarkdown(text, file)) {
    addMarkdown(text, file);
  } else if (const int line = kubectlTextLine(text); line > 0) {
    throw InputError({.file = file, .line = line}, std::string(kubectlTextProblem), std::string(kubectlTextMend));
  } else {
    addYaml(std::move(text), {.file = file});
  }
  if (documents_ == before) throw InputError({.file = file}, "This file is empty, but for comments.");
}

bool Input::mayHoldManifests(std::string_view file) { return hasExtension(file, ".yaml .yml .json .conf"); }

void Input::addFromFolder(std::string text, const std::string& file) {
  text = mayHoldManifests(file) ? decodeText(std::move(text), file) : "";
  if (mentionsObjects(text)) return add(std::move(text), file);
  ++report_.ignored["files of a folder that are not manifests"];
}

void Input::addMarkdown(std::string_view text, const std::string& file) {
  reshaped_ = true;
  const int before = documents_;
  int described = 0;
  for (CodeBlock& block : codeBlocksOf(text, file)) {
    notes_.objectKind = "Code block";
    notes_.objectName = std::format("at line {}", block.linesBefore + 1);
    if (const int line = kubectlTextLine(block.text); line > 0 && !block.text.contains("\napiVersion:")) {
      described = block.linesBefore + line;
      notes_.add("ignored", "kubectl", std::format("{} {}", kubectlTextProblem, kubectlTextMend));
    } else if (mentionsObjects(block.text)) {
      addYaml(std::move(block.text), {.file = file, .line = block.linesBefore});
    } else if (isFragment(block.text)) {
      notes_.add("warning", "kind", "This is only a part of an object, and is left out. Give the whole object.");
    } else {
      ++report_.ignored["code blocks without objects"];
    }
  }
  if (documents_ > before) return;
  if (described > 0)
    throw InputError({.file = file, .line = described}, std::string(kubectlTextProblem), std::string(kubectlTextMend));
  throw InputError({.file = file}, "No code block of this text holds a whole object.",
                   "Put each between two lines with ```.");
}

void Input::addYaml(std::string text, const Place& start) {
  const int helm = helmLine(text);
  const std::size_t size = text.size();
  separateDocuments(text);
  reshaped_ = reshaped_ || text.size() != size;
  const auto document = [&](Value value) {
    ++documents_;
    inScenario_ = false;
    addDocument(value);
  };
  const auto item = [&](Value value, std::string_view list) {
    inScenario_ = list == "manifests" || list == "jobs";
    list == "jobs" ? addJobEntry(value) : addManifest(value);
  };
  try {
    readYaml(std::move(text), start, {.document = document, .item = item, .progress = onProgress});
  } catch (const InputError& error) {
    // A template can break the YAML far from where it stands.
    if (helm == 0 || error.place.line < start.line + helm) throw;
    throw InputError({.file = start.file, .line = start.line + helm}, std::string(helmProblem), std::string(helmMend));
  }
}

void Input::addDocument(Value document) {
  if (document.isList()) return;  // its items have been read
  if (document.isMap()) {
    if (document["items"].exists()) return;
    if (document["kind"].exists() || document["apiVersion"].exists()) return addManifest(document);
    if (looksLikeScenario(document)) return addScenario(document);
    for (const Scheduler* scheduler : schedulers()) {
      const Value policy = scheduler->ownsDocument(document) ? document : bareConfigEntry(document, *scheduler);
      if (policy) return addPolicy(*scheduler, policyFromValue(*scheduler, policy), policy);
    }
  }
  document.fail("This is not a scenario, a Kubernetes object or a scheduler's configuration.",
                "A scenario starts with \"fairground: 1\". From a cluster, use \"kubectl get ... -o yaml\".");
}

void Input::addPolicy(const Scheduler& scheduler, Policy policy, Value source) {
  const auto [earlier, isNew] = policyPlaces_.try_emplace(policy.at, source.place());
  if (!scenario_.scheduler.empty() && scenario_.scheduler != scheduler.name()) {
    source.fail(std::format("This configuration is {}'s, and the rest of the input is for {}.", scheduler.title(),
                            schedulerNamed(scenario_.scheduler).title()),
                "Give one scheduler's at a time.");
  }
  if (std::ranges::count(scenario_.policies, policy) > 0) return;
  if (!isNew) {
    const Place& first = earlier->second;
    source.fail(std::format("There is already a scheduler configuration, at {}:{}.", first.file, first.line),
                "Remove one, or give this one a later time.");
  }
  ++report_.read[std::format("{}'s configuration", scheduler.title())];
  scenario_.scheduler = scheduler.name();
  scenario_.policies.insert(std::ranges::upper_bound(scenario_.policies, policy.at, {}, &Policy::at),
                            std::move(policy));
}

Scenario Input::finish(const Supplied& supplied) {
  if (fallback_ && scenario_.policies.empty()) {
    scenario_.scheduler = fallback_->first->name();
    scenario_.policies = {fallback_->second};
  }
  const std::vector<Node> nodes =
      supplied.nodes.empty() ? std::vector<Node>() : nodesFromLine(supplied.nodes, scenario_);
  const bool anyWork = !scenario_.jobs.empty() || !scenario_.pods.empty() || !scenario_.groups.empty();
  const bool lacksNodes = supplied.needsNodes && anyWork && scenarios_ == 0 && scenario_.nodes.empty() && nodes.empty();
  const bool lacksPolicy = scenario_.policies.empty() && supplied.preset.empty();
  if (lacksNodes || lacksPolicy) throw IncompleteInput(lacksNodes, lacksPolicy);
  if (!supplied.preset.empty()) {
    const Scheduler& scheduler =
        scenario_.scheduler.empty() ? ownerOfPreset(supplied.preset) : schedulerNamed(scenario_.scheduler);
    scenario_.policies = {policyFromPreset(scheduler, supplied.preset)};
    scenario_.scheduler = scheduler.name();
  }
  scenario_.nodes.insert(scenario_.nodes.end(), nodes.begin(), nodes.end());
  settle(supplied);
  for (Note& note : notes_.take()) {
    std::vector<Note>& home = note.kind == "defaulted" ? report_.defaulted : scenario_.notes;
    if (std::ranges::count(home, note) == 0) home.push_back(std::move(note));
  }
  return std::move(scenario_);
}

void Input::settle(const Supplied& supplied) {
  for (const Queue& queue : scenario_.queues) traceQueues_.erase(queue.name);
  traceQueues_.erase("default");
  notes_.objectKind = "Queue";
  for (const std::string& name : traceQueues_) {
    scenario_.queues.push_back({{.name = notes_.objectName = name}});
    notes_.add("assumed", "spec", "Only the trace names it, so it has the default settings.");
  }
  if (anyManifest_) {
    if (const int repeats = dropRepeats(scenario_); repeats > 0) report_.ignored["objects printed twice"] = repeats;
    if (const int foreign = settleWorkloads(scenario_, settled_, notes_); foreign > 0)
      report_.ignored["workloads of other schedulers, whose pods are kept"] = foreign;
    noteMissingObjects(scenario_, notes_);
  }
  const std::optional<Timestamp> created = newestCreation(scenario_);
  if (supplied.now && supplied.now < created) {
    throw InputError({}, std::format("Time 0 cannot be {}: an object was created later, at {}.",
                                     formatTimestamp(*supplied.now), formatTimestamp(created.value_or(Timestamp{}))));
  }
  scenario_.now = supplied.now ? supplied.now : std::max(scenario_.now, newest_);
  if (scenario_.now || created) report_.timeZero = supplied.now ? "as given" : "the newest timestamp in the input";
  if (scenario_.now <= created) scenario_.now.reset();
}

Scenario readScenario(std::string text, const std::string& file) {
  Input input;
  input.add(std::move(text), file);
  return input.finish({.needsNodes = false});
}

}  // namespace fairground

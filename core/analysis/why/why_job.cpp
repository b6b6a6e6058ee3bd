#include <format>
#include <set>

#include "core/analysis/why/hurdles.h"
#include "core/analysis/why/past.h"
#include "core/analysis/why/why.h"
#include "core/model/text.h"
#include "core/sim/build_world.h"
#include "core/sim/policy.h"
#include "core/sim/schedulers.h"

namespace fairground {
namespace {

constexpr std::size_t mostHolders = 3;

const Scheduler& schedulerOf(const Scene& scene) { return schedulerNamed(scene.world.scenario->scheduler); }

// If a pod that waits is larger than every node, nothing else matters.
std::string oversizeOf(const Scene& scene, JobId job, ResourceId resource) {
  double needs = 0;
  for (const PodId pod : scene.world.jobs[job].pods()) {
    if (lookInJob(scene.cluster(), pod) == PodLook::Waiting)
      needs = std::max(needs, scene.world.pods[pod].kind->request[resource]);
  }
  double largest = 0;
  for (const NodeVersion* node : scene.cluster().nodes)
    largest = std::max(largest, node != nullptr ? node->size[resource] : 0);
  if (needs <= largest) return "";
  return std::format(" No node has more than {}, even empty.", amountIn(scene.world, resource, largest));
}

// Who has what is short: the jobs within the queue that is short, or else the queues of the cluster.
std::string holdersOf(const Scene& scene, const Fact& shortage, JobId waiting) {
  const ResourceId resource = shortage.about.resource;
  std::map<QueueId, double> byQueue;
  std::multimap<double, std::string, std::greater<>> holders;
  for (const JobId job : scene.cluster().liveJobs) {
    const double use = scene.standings[job].uses[resource];
    const QueueId queue = scene.queueOf(job);
    if (use > 0 && queue != none &&
        isWithin(scene.cluster(), queue, shortage.about.queue == none ? queue : shortage.about.queue)) {
      byQueue[queue] += use;
      holders.emplace(use, std::format("{} in {} holds {}", scene.world.jobs[job].name, scene.world.queues[queue],
                                       amountIn(scene.world, resource, use)));
    }
  }
  if (scene.queueOf(waiting) != none) byQueue[scene.queueOf(waiting)];
  if (shortage.about.queue == none && byQueue.size() > 1) {
    holders.clear();
    for (const auto& [queue, use] : byQueue) {
      std::string text = std::format("{} holds {}", scene.world.queues[queue], amountIn(scene.world, resource, use));
      if (const QueueLimits* limits = scene.limitsOf(queue); limits != nullptr && limits->deserved[resource] > 0)
        text += std::format(" and {} {}", schedulerOf(scene).vocabulary().deserves,
                            formatAmount(scene.world.resources[resource], limits->deserved[resource], false));
      holders.emplace(queue == scene.queueOf(waiting) ? std::numeric_limits<double>::max() : use, std::move(text));
    }
  }
  if (holders.empty()) return "";
  return std::format(" Now {}{}.", join(holders | std::views::values | std::views::take(mostHolders), "; "),
                     holders.size() > mostHolders ? std::format("; and {} more", holders.size() - mostHolders) : "");
}

std::string omitted(const Scene& scene, Omission::Kind kind) {
  std::string text;
  for (const Omission& omission : scene.journal().omissions) {
    if (omission.kind == kind) text += (text.empty() ? "" : " ") + clauseOf(scene.world, omission.fact) + ".";
  }
  return text;
}

// Room that is promised is never bound in the same cycle.
Line promised(const Scene& scene, std::size_t index) {
  const Step& step = scene.journal().steps[index];
  Line line = lineOf(scene.world, step.headline);
  line.at = {.time = scene.time, .step = index};
  const auto leaves = [&](const PodState& pod) { return pod.terminating && pod.node == step.headline.about.node; };
  if (std::ranges::any_of(scene.cluster().pods, leaves) || scene.run.cycles()[scene.cycle].decided) return line;
  line.text += std::format(
      " But no pod is leaving. The promise that {} makes keeps later actions from placing the pod, and is forgotten "
      "when the cycle ends, so every cycle goes the same way.",
      stageOf(scene.journal(), step));
  line.verdict = Verdict::Fail;
  return line;
}

// A job that met no obstacle in this cycle.
Line unhindered(const Scene& scene, JobId job) {
  if (!scene.run.crash().empty() && scene.cycle + 1 == scene.run.cycles().size())
    return {.text = std::format("The scheduler crashes: {}.", scene.run.crash()),
            .verdict = Verdict::Defect,
            .rule = "run/crash"};
  if (scene.queueOf(job) == none || scene.cluster().queues[scene.queueOf(job)] == nullptr)
    return {.text = std::format("There is no queue {}, so the scheduler never sees it.",
                                inQuotes(scene.cluster().jobs[job].group->spec->queue)),
            .verdict = Verdict::Fail,
            .rule = "job/no-queue"};
  const std::vector<std::size_t> steps = stepsAbout(scene.journal(), job, scene.queueOf(job));
  for (const std::size_t step : steps) {
    if (scene.journal().steps[step].kind == StepKind::Pipeline) return promised(scene, step);
  }
  const auto last = std::ranges::find_if(steps | std::views::reverse, [&](std::size_t step) {
    return scene.journal().steps[step].headline.about.job == job;
  });
  if (last.base() != steps.begin() && scene.run.cycles()[scene.cycle].decided) {
    Line line = lineOf(scene.world, scene.journal().steps[*last].headline);
    line.text += " Its other pods are tried in the next cycle.";
    return line;
  }
  for (const PodId pod : scene.world.jobs[job].pods()) {
    const PodSpec& spec = scene.world.pods[pod].kind->form->spec;
    if (lookInJob(scene.cluster(), pod) != PodLook::Waiting) continue;
    if (spec.schedulerName != scene.world.scenario->scheduler)
      return {.text = std::format("Its scheduler is {}, which is not in this run.", inQuotes(spec.schedulerName)),
              .verdict = Verdict::Fail,
              .rule = "job/other-scheduler"};
    if (!spec.gates.empty())
      return {.text = std::format("The scheduling gate {} holds its pods back.", inQuotes(spec.gates.front().name)),
              .verdict = Verdict::Fail,
              .rule = "job/gated"};
  }
  if (std::string text = omitted(scene, Omission::Kind::Placing); !text.empty())
    return {.text = std::move(text), .verdict = Verdict::Fail, .rule = "job/never-tried"};
  return {.text = "The scheduler did not try its pods in this cycle."};
}

// What the later stages said, each once, and which never ran.
std::string restOf(const Scene& scene, JobId job, std::span<const Hurdle> hurdles) {
  const Hurdle& first = hurdles.front();
  if (first.shortage() != nullptr && !oversizeOf(scene, job, first.shortage()->about.resource).empty()) return "";
  std::map<std::string, Names> stagesOf;
  Names briefs;
  std::set<std::string_view> told;
  for (const Hurdle& hurdle : hurdles.subspan(1)) {
    // The end of a gang's turn adds something to a stage. Another of its pods does not.
    const bool endsTurn = scene.journal().steps[hurdle.step].kind == StepKind::Discard;
    const bool isNew = hurdle.stage != first.stage && told.insert(hurdle.stage).second;
    if (!isNew && !(endsTurn && hurdle.stage == first.stage)) continue;
    std::string brief = briefOf(scene, hurdle);
    if (!stagesOf.contains(brief)) briefs.push_back(brief);
    stagesOf[std::move(brief)].emplace_back(hurdle.stage);
  }
  Names parts;
  for (const std::string& brief : briefs)
    parts.push_back(std::format("In {}: {}.", join(stagesOf[brief], ", "), brief));
  const bool lacksRoom = first.shortage() != nullptr && first.stage != "controller" &&
                         scene.cluster().jobs[job].phase != JobPhase::Pending;
  if (std::string text = lacksRoom ? omitted(scene, Omission::Kind::Evicting) : ""; !text.empty())
    parts.push_back(std::move(text));
  return join(parts, " ");
}

// The run from here on, with the scheduler's first objection to the job switched off. Null where it has no switch.
std::unique_ptr<Run> withoutGate(const Scene& scene, const Hurdle& hurdle) {
  constexpr Time longEnough = std::chrono::minutes(2);
  const Scheduler& scheduler = schedulerOf(scene);
  PolicyOutline outline = scheduler.outline(*scene.cluster().policy);
  if (!scheduler.lift(decisiveFactOf(hurdle), outline)) return nullptr;
  auto scenario = std::make_shared<Scenario>(*scene.world.scenario);
  std::erase_if(scenario->policies, [&](const Policy& policy) { return policy.at > scene.time; });
  scenario->policies.push_back(policyFromOutline(scheduler, outline));
  scenario->policies.back().at = scene.time + scene.run.period();
  auto run = std::make_unique<Run>(buildWorld(std::move(scenario)),
                                   RunOptions{.until = scene.time + longEnough, .seekable = true});
  run->finish();
  return run;
}

void addWhatIsBehind(const Scene& scene, JobId job, const Hurdle& gate, Answer& answer, Section& behind) {
  constexpr std::size_t mostGates = 4;
  const std::unique_ptr<Run> run = answer.summary.size() <= mostGates ? withoutGate(scene, gate) : nullptr;
  if (!run) return;
  const Scene lifted(*run, never);
  const Standing& then = lifted.standings[job];
  const Standing& now = scene.standings[job];
  if (const int more = then.running + then.finished - now.running - now.finished; more > 0) {
    answer.summary.push_back(
        {.text = std::format("Behind that, nothing stops it: {} of it would start.", counted(more, "pod")),
         .verdict = Verdict::Pass});
    return;
  }
  const std::vector<Hurdle> hurdles = hurdlesOf(lifted, job);
  if (hurdles.empty()) return;
  const std::size_t shown = behind.lines.size();
  const bool stillGated = lifted.cluster().jobs[job].phase == JobPhase::Pending;
  for (const Hurdle& hurdle : hurdles | std::views::take(stillGated ? 1 : 8)) addLines(lifted, hurdle, behind.lines);
  for (Line& line : behind.lines | std::views::drop(shown)) line.at.reset();  // they are steps of another run
  Line line = lineOf(lifted.world, decisiveFactOf(hurdles.front()));
  line.text = std::format("Behind that: {}. {}", briefOf(lifted, hurdles.front()),
                          stillGated ? "" : restOf(lifted, job, hurdles));
  line.text = trim(line.text);
  answer.summary.push_back(std::move(line));
  addWhatIsBehind(lifted, job, hurdles.front(), answer, behind);
}

Section kubectlOf(const Scene& scene, JobId job) {
  constexpr std::size_t mostMessages = 8;
  Section section{.title = "What kubectl would show", .verbatim = true};
  std::set<std::string_view> told;
  for (const StatusMessage& message : scene.journal().messages) {
    if (message.job != job || section.lines.size() >= mostMessages || !told.insert(message.text).second) continue;
    const bool event = message.kind == StatusMessage::Kind::Event;
    section.lines.push_back({.text = std::format("{} {}: {}", message.pod == none ? "PodGroup" : "Pod",
                                                 event ? "event" : "condition", message.text)});
  }
  return section;
}

// It has no pod that waits.
Line stateOf(const Scene& scene, JobId job) {
  const JobInfo& info = scene.world.jobs[job];
  const JobState& state = scene.cluster().jobs[job];
  if (state.group == nullptr) return {.text = "It has not been submitted yet."};
  const auto isEnd = [&](const Event& event) {
    return event.job == job && (event.type == Event::Type::Reject || event.type == Event::Type::End);
  };
  const auto end = std::ranges::find_if(scene.events, isEnd);
  if (end != scene.events.end() && (state.phase == JobPhase::Rejected || state.phase == JobPhase::Failed)) {
    const Scene then(scene.run, end->time);
    for (std::size_t index = 0; const Step& step : then.journal().steps) {
      const Hurdle hurdle{.step = index++, .headline = &step.headline, .reasons = step.reasons};
      if (step.headline.about.job != job ||
          (step.headline.rule->verdict != Verdict::Fail && step.headline.about.pod == none))
        continue;
      return {.text = std::format("At {}: {}.", formatClock(then.time), briefOf(then, hurdle)),
              .verdict = Verdict::Fail,
              .at = Moment{then.time, hurdle.step},
              .rule = step.headline.rule->id};
    }
  }
  const Standing& standing = scene.standings[job];
  return {.text = std::format("Nothing of {} waits. It is {}, with {} running, {} finished and {} terminating.",
                              info.name, nameOf(state.phase), counted(standing.running, "pod"), standing.finished,
                              standing.terminating),
          .verdict = Verdict::Pass};
}

Line firstLineOf(const Scene& scene, JobId job, std::span<const Hurdle> hurdles) {
  if (hurdles.empty()) return unhindered(scene, job);
  const Hurdle& first = hurdles.front();
  Line line = lineOf(scene.world, decisiveFactOf(first));
  line.text = briefOf(scene, first) + ".";
  line.verdict = Verdict::Fail;
  line.at = {.time = scene.time, .step = first.step};
  if (const Fact* shortage = first.shortage()) {
    const std::string oversize = oversizeOf(scene, job, shortage->about.resource);
    line.text += oversize.empty() ? holdersOf(scene, *shortage, job) : oversize;
  }
  return line;
}

}  // namespace

Line firstObstacleOf(const Scene& scene, JobId job) { return firstLineOf(scene, job, hurdlesOf(scene, job)); }

Answer whyJob(const Scene& scene, JobId job) {
  constexpr std::size_t mostHurdles = 20;
  const Standing& standing = scene.standings[job];
  const std::vector<Hurdle> hurdles = hurdlesOf(scene, job);
  const bool waits =
      standing.waiting > 0 || (!hurdles.empty() && standing.running == 0 && scene.cluster().jobs[job].active());
  Answer answer{.title = std::format("{} {}{}, at {}", waits ? "Why" : "How", scene.world.jobs[job].name,
                                     waits ? " waits" : " stands", formatClock(scene.time))};
  if (const auto stolen = waits ? stolenRoomOf(scene, job) : std::nullopt) answer.summary.push_back(*stolen);
  if (const auto loss = lossOf(scene, job)) answer.summary.push_back(*loss);
  if (!waits) {
    answer.summary.push_back(stateOf(scene, job));
    return answer;
  }

  Line& first = answer.summary.emplace_back(firstLineOf(scene, job, hurdles));
  if (standing.running > 0) {
    first.text =
        std::format("It runs {}, with a minimum of {}, and has {} waiting. {}", counted(standing.running, "pod"),
                    scene.cluster().jobs[job].group->spec->minMember, standing.waiting, first.text);
  }
  Section behind{.title = "Behind the first obstacle"};
  if (const std::string rest = hurdles.empty() ? "" : restOf(scene, job, hurdles);
      scene.cluster().jobs[job].phase == JobPhase::Pending) {
    first.text = trim(first.text + " " + rest);
  } else if (!rest.empty()) {
    answer.summary.push_back({.text = rest, .verdict = Verdict::Fail});
  }
  if (!hurdles.empty()) addWhatIsBehind(scene, job, hurdles.front(), answer, behind);

  Section stages{.title = "Each stage that it met"};
  for (const Hurdle& hurdle : hurdles | std::views::take(mostHurdles)) addLines(scene, hurdle, stages.lines);
  if (hurdles.size() > mostHurdles)
    stages.lines.push_back({.text = std::format("And {} more.", hurdles.size() - mostHurdles)});
  Section unrun{.title = "What never ran"};
  for (const Omission& omission : scene.journal().omissions) unrun.lines.push_back(lineOf(scene.world, omission.fact));
  answer.sections = {std::move(stages), kubectlOf(scene, job), std::move(behind), std::move(unrun)};
  return answer;
}

}  // namespace fairground

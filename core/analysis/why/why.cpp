#include "core/analysis/why/why.h"

#include <format>

#include "core/journal/sentence.h"
#include "core/model/text.h"

namespace fairground {

Subject subjectNamed(const World& world, std::string_view name) {
  const std::size_t colon = name.find(':');
  std::string_view only = name.substr(0, colon);
  if (colon == std::string_view::npos || (only != "job" && only != "pod" && only != "queue")) only = "";
  if (!only.empty()) name.remove_prefix(colon + 1);
  std::map<std::string, Subject> found;
  std::vector<std::string_view> known;
  const auto consider = [&](std::string_view kind, std::string_view own, const auto& keyOfIt, Subject subject) {
    if (!only.empty() && only != kind) return;
    if (kind != "pod") known.push_back(own);
    // Of two with one key, the later has replaced the earlier.
    if (own == name || (name.ends_with(own) && keyOfIt() == name))
      found[std::format("{}:{}", kind, keyOfIt())] = subject;
  };
  for (JobId job = 0; job < world.jobs.size(); ++job)
    consider("job", world.jobs[job].name, [&] { return world.jobKey(job); }, {Subject::Kind::Job, job});
  for (QueueId queue = 0; queue < world.queues.size(); ++queue) {
    const std::string_view own = world.queueId(name) == queue ? name : world.queues[queue];
    consider("queue", own, [&] { return world.queues[queue]; }, {Subject::Kind::Queue, queue});
  }
  for (PodId pod = 0; pod < world.pods.size(); ++pod)
    consider("pod", world.pods[pod].name, [&] { return world.podKey(pod); }, {Subject::Kind::Pod, pod});
  if (found.empty())
    throw InputError({}, std::format("There is no {} {}.", only.empty() ? "job, pod or queue" : only, inQuotes(name)),
                     suggest(name, known));
  if (found.size() == 1) return found.begin()->second;
  throw InputError({}, std::format("{} names more than one thing.", inQuotes(name)),
                   std::format("Use one of: {}.", join(found | std::views::keys | std::views::take(10), ", ")));
}

std::string qualifiedNameOf(const World& world, Subject subject) {
  if (subject.kind == Subject::Kind::Queue) return "queue:" + world.queues[subject.id];
  return subject.kind == Subject::Kind::Job ? "job:" + world.jobKey(subject.id) : "pod:" + world.podKey(subject.id);
}

JobId jobToFix(const Scene& scene, Subject subject) {
  for (JobId job = 0; job < scene.world.jobs.size(); ++job) {
    const bool meant =
        subject.kind == Subject::Kind::Queue
            ? isWithin(scene.cluster(), scene.queueOf(job), subject.id)
            : job == (subject.kind == Subject::Kind::Job ? subject.id : scene.world.pods[subject.id].job);
    const Standing& standing = scene.standings[job];
    const JobState& state = scene.cluster().jobs[job];
    const bool wronged =
        state.phase == JobPhase::Rejected || state.phase == JobPhase::Failed ||
        (standing.evictions > 0 && (standing.terminating > 0 || standing.running + standing.finished == 0));
    if (meant && state.group != nullptr && (standing.waiting > 0 || wronged)) return job;
  }
  return none;
}

Answer why(const Scene& scene, Subject subject) {
  Answer answer = subject.kind == Subject::Kind::Job   ? whyJob(scene, subject.id)
                  : subject.kind == Subject::Kind::Pod ? whyPod(scene, subject.id)
                                                       : whyQueue(scene, subject.id);
  Section caveats{.title = "Not modelled"};
  for (const Note& note : scene.world.notes) {
    if (note.kind == "not-modelled")
      caveats.lines.push_back({.text = std::format("{}, {}: {}", note.object, note.field, note.message)});
  }
  for (const std::string& variant : scene.world.scenario->variants)
    caveats.lines.push_back({.text = warningOfVariant(variant)});
  answer.sections.push_back(std::move(caveats));
  std::erase_if(answer.sections,
                [](const Section& section) { return section.lines.empty() && section.table.size() < 2; });
  return answer;
}

}  // namespace fairground

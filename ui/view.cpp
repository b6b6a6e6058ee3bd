#include "ui/view.h"

#include <cctype>

#include "ui/edits.h"
#include "ui/glossary.h"

namespace fairground::ui {

void View::refresh() {
  if (std::exchange(known_, player().run().sharedWorld()) == player().run().sharedWorld()) return;
  terms::use(glossaryOf(player().scheduler()));
  const World& now = world();
  ResourceSet requested;
  for (const PodKind& kind : now.kinds) requested = requested | kind.request.positive();
  for (const QueueVersion& queue : now.queueVersions)
    requested = requested | queue.deserved.positive() | queue.capability.positive();
  ResourceSet offered;
  for (const NodeVersion& node : now.nodeVersions) offered = offered | node.size.positive();
  resources_.clear();
  for (const ResourceId id : (requested | offered).without(podSlots)) {
    if (requested.has(id) || id <= memory || now.resources[id] == nvidiaGpu) resources_.push_back(id);
  }
  if (resources_.empty()) resources_ = {cpu};
  // Devices are what queues usually contend for.
  std::ranges::stable_sort(
      resources_, {}, [&](ResourceId id) { return std::pair(!requested.has(id), !now.resources[id].contains('/')); });

  constexpr std::size_t noHue = std::numeric_limits<std::size_t>::max();
  hues_.assign(now.queues.size(), noHue);
  std::size_t next = 0;
  const auto assign = [&](QueueId id) {
    if (id == none || hues_[id] != noHue || now.queues[id] == "root" || now.queues[id] == "default" ||
        now.queues[id].contains('@'))
      return;
    hues_[id] = next++;
  };
  for (const std::string& name : namesOf(now.scenario->queues)) {
    assign(now.queueId(name));
  }
  for (QueueId id = 0; id < hues_.size(); ++id) assign(id);
  std::ranges::replace(hues_, noHue, next);
}

ResourceId View::resource() const {
  const ResourceId chosen = world().resourceId(chosenResource);
  return std::ranges::count(resources_, chosen) > 0 ? chosen : resources_.front();
}

std::size_t View::hueOf(QueueId queue) const {
  const std::size_t grey = theme().queues.size() - 1;
  return queue < hues_.size() ? hues_[queue] % grey : grey;
}

QueueId View::queueOf(JobId job) const { return job == none ? none : player().cycle().opened.jobs[job].queue; }

bool View::highlightsQueue(QueueId queue) const {
  return std::ranges::any_of(highlights, [&](const std::string& name) { return world().queueId(name) == queue; });
}

bool View::highlightsJob(JobId job) const {
  return job != none && std::ranges::count(highlights, world().jobs[job].name) > 0;
}

std::vector<Piece> View::piecesOf(const Fact& fact, const Style& style) const {
  std::vector<Piece> pieces;
  for (Span& span : spansOf(world(), fact)) {
    const QueueId queue = span.queue != none ? span.queue : queueOf(span.job);
    pieces.push_back({.text = std::move(span.text), .style = style});
    if (queue != none) pieces.back().style.colour = theme().queueInks[hueOf(queue)];
  }
  return pieces;
}

void View::ask(Subject subject) {
  inquiry.ask(subject);
  const JobId job = subject.kind == Subject::Kind::Pod ? world().pods[subject.id].job : subject.id;
  const QueueId queue = subject.kind == Subject::Kind::Queue ? subject.id : queueOf(job);
  if (queue != none) pickedQueue = world().queues[queue];
  topic = Topic::Why;
  column = Column::Answers;
}

void View::attempt(const std::function<void()>& action) {
  notice.clear();
  remark.clear();
  try {
    action();
  } catch (const InputError& error) {
    notice = error.what();
  }
}

void View::open(std::vector<File> files) {
  attempt([&] { importer.add(std::move(files)); });
}

std::string View::fileStem() const {
  std::string name;
  for (const char c : bench.scenario()->title.substr(0, 60)) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      name += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name.empty() ? "scenario" : name;
}

void View::save() {
  attempt([&] { platform.saveFile(fileStem() + ".yaml", bench.source()); });
}

}  // namespace fairground::ui

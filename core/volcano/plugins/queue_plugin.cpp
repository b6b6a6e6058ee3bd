// Volcano v1.15.1: plugins/proportion/proportion.go, plugins/capacity/capacity.go and plugins/util/util.go.
#include "core/volcano/plugins/queue_plugin.h"

#include <format>

#include "core/model/text.h"

namespace fairground::volcano {
namespace {

constexpr Rule queueNotOpen{"queue/not-open", Verdict::Fail, "{queue} is not Open: its state is \"{text}\""};
constexpr Rule higherQueuePriority{"queue/priority", Verdict::Info,
                                   "{queue} goes before {text}: queue priority {ours:number} against {theirs:number}"};
constexpr Rule lowerShare{"queue/share", Verdict::Info,
                          "{queue} goes before {text}: share {ours:ratio} against {theirs:ratio}"};
constexpr Rule admissible{
    "queue/admits", Verdict::Pass,
    "{text}: {needs:amount} on top of {committed:bare} stays within the {ceiling:bare} that {queue} can have"};
constexpr Rule inadmissible{
    "queue/insufficient", Verdict::Fail,
    "{text}: {needs:amount} on top of {committed:bare} exceeds the {ceiling:bare} that {queue} can have"};
constexpr Rule commitments{"queue/committed", Verdict::Info,
                           "running pods hold {held:amount}, less {elastic:bare} above their gangs' minimums, and "
                           "admitted jobs that have not started book {booked:bare}{text}"};
constexpr Rule leftByOthers{"share/unpromised", Verdict::Info,
                            "Of the {total:amount} that there is to share, other queues' guarantees hold back "
                            "{others:bare}. That leaves {left:bare}"};
constexpr Rule cappedByCapability{"share/capability", Verdict::Info,
                                  "A capability lowers its ceiling to {ceiling:amount}"};
constexpr Rule negativeSum{
    "queue/crash", Verdict::Defect,
    "Volcano crashes here: weighing {job}, {text} takes {elastic:amount} of elastic use from only {sum:bare}."};
constexpr Rule staleElastic{"queue/stale-elastic", Verdict::Defect,
                            "An earlier eviction in this cycle lowered the use of {queue}, but not its elastic part"};

}  // namespace

Amounts lessGated(const JobRecord& job, const Amounts& amounts) {
  return isEmpty(job.gated) ? amounts : surplus(amounts, job.gated);
}

Amounts stillInqueue(const JobRecord& job) {
  const bool counts =
      job.phase == JobPhase::Inqueue || (job.phase == JobPhase::Running && job.tally.held() >= job.minMember);
  return counts ? lessGated(job, surplus(job.group->minResources, job.allocated)) : Amounts{};
}

std::string shortageMessage(const World& world, std::string_view prefix, std::string_view verb, ResourceSet lacking) {
  std::string message(prefix);
  for (const ResourceId resource : lacking) {
    message += std::format("{} {} {}", resource == lacking.first() ? ':' : ',', verb, world.resources[resource]);
  }
  return message;
}

QueuePlugin::QueuePlugin(Session& session, Hooks declared, std::string_view name)
    : Plugin(session, declared), ledgers_(session.world.queues.size()), name_(name) {
  queues_.reserve(ledgers_.size());
  for (QueueId queue = 0; queue < ledgers_.size(); ++queue) {
    if (session.cluster->queues[queue] != nullptr) queues_.push_back(queue);
  }
}

void QueuePlugin::countJobs() {
  for (const JobId id : session_.busyJobs()) {
    const JobRecord& job = session_.jobs[id];
    Ledger& own = ledgers_[job.queue];
    const Amounts inqueue = stillInqueue(job);
    const Amounts elastic = surplus(job.allocated, job.group->minResources);
    const auto count = [&](Ledger& ledger) {
      ledger.allocated += job.allocated;
      ledger.inqueue += inqueue;
      ledger.elastic += elastic;
    };
    (own.request += job.allocated) += job.pending;
    count(own);
    for (const QueueId ancestor : own.ancestors) count(ledgers_[ancestor]);
  }
}

void QueuePlugin::setFlatCeilings() {
  Amounts guaranteed;
  for (const QueueId queue : queues_) guaranteed += session_.queue(queue).guarantee;
  const Amounts unpromised = surplus(session_.total, guaranteed);
  for (const QueueId id : queues_) {
    const QueueVersion& queue = session_.queue(id);
    ResourceSet limited = queue.capability.named();
    for (const ResourceId resource : {cpu, memory}) {
      if (queue.capability[resource] <= 0) limited = limited.without(resource);
    }
    ledgers_[id].ceiling = cappedAt(unpromised + queue.guarantee, queue.capability, limited);
    reckonCeiling(id, session_.total, unpromised);
  }
}

void QueuePlugin::reckonCeiling(QueueId queue, const Amounts& total, const Amounts& unpromised) const {
  Journal& journal = *session_.journal;
  for (const ResourceId resource : journal.detailed() ? session_.total.positive() : ResourceSet()) {
    const double left = unpromised[resource] + session_.queue(queue).guarantee[resource];
    const double ceiling = ledgers_[queue].ceiling[resource];
    constexpr double unlimited = 9e18;
    if (left < unlimited)
      journal.reckon(leftByOthers, queue, resource, total[resource], std::max(0.0, total[resource] - left), left);
    if (ceiling < std::min(left, unlimited)) journal.reckon(cappedByCapability, queue, resource, ceiling);
  }
}

// " (a, b)", for the jobs in or below a queue that book some of a resource.
std::string QueuePlugin::bookersOf(QueueId queue, ResourceId resource) const {
  constexpr std::size_t mostNamed = 3;
  Names names;
  for (const JobId id : session_.jobList) {
    const JobRecord& job = session_.jobs[id];
    const bool within = job.queue == queue || std::ranges::count(ledgers_[job.queue].ancestors, queue) > 0;
    if (!within || stillInqueue(job)[resource] <= 0) continue;
    names.push_back(names.size() < mostNamed ? session_.world.jobs[id].name : "others");
    if (names.size() > mostNamed) break;
  }
  return names.empty() ? "" : std::format(" ({})", join(names, ", "));
}

void QueuePlugin::publish() {
  Journal& journal = *session_.journal;
  for (const QueueId queue : queues_) {
    Ledger& ledger = ledgers_[queue];
    ledger.share = shareOf(ledger);
    journal.share(queue, ledger.share);
    if (journal.detailed()) {
      journal.limits[queue] = {.guarantee = session_.queue(queue).guarantee,
                               .deserved = ledger.deserved,
                               .ceiling = ledger.ceiling,
                               .ownCeiling = session_.queue(queue).capability};
    }
  }
}

void QueuePlugin::charge(const Task& task, int sign) {
  const QueueId queue = session_.jobs[task.job].queue;
  Ledger& ledger = ledgers_[queue];
  ledger.allocated.add(task.request(), sign);
  ledger.knownSound = false;
  ledger.share = shareOf(ledger);
  session_.journal->share(queue, ledger.share);
  // The ancestors' shares stay as they were when the session opened.
  for (const QueueId ancestor : ledger.ancestors) ledgers_[ancestor].allocated.add(task.request(), sign);
}

bool QueuePlugin::isOpen(QueueId queue) const {
  const std::string& state = session_.queue(queue).spec->state;
  if (state != "Open") session_.journal->because(queueNotOpen, {.queue = queue, .text = state});
  return state == "Open";
}

bool QueuePlugin::staysWithin(QueueId queue, const Amounts& request, const Amounts& limit, const Rule* within,
                              const Rule& beyond) const {
  const Amounts& allocated = ledgers_[queue].allocated;
  bool fits = true;
  ResourceId tightest = none;
  const auto part = [&](ResourceId resource) { return (allocated[resource] + request[resource]) / limit[resource]; };
  const auto record = [&](const Rule& rule, ResourceId resource) {
    session_.journal->because(rule, {.queue = queue, .resource = resource}, allocated[resource], request[resource],
                              limit[resource]);
  };
  for (const ResourceId resource : asked(request)) {
    if (allocated[resource] + request[resource] > limit[resource]) {  // without the usual tolerance
      fits = false;
      record(beyond, resource);
    } else if (session_.journal->detailed() && (tightest == none || part(resource) > part(tightest))) {
      tightest = resource;
    }
  }
  if (fits && within != nullptr && tightest != none) record(*within, tightest);
  return fits;
}

Ranking QueuePlugin::rankByPriority(QueueId left, QueueId right) const {
  return higherFirst(higherQueuePriority, session_.queue(left).spec->priority, session_.queue(right).spec->priority);
}

Ranking QueuePlugin::rankByShare(const Ledger& left, const Ledger& right) {
  return lowerFirst(lowerShare, left.share, right.share);
}

bool QueuePlugin::hasRoomToAdmit(QueueId queue, const JobRecord& job) const {
  Journal& journal = *session_.journal;
  const Ledger& ledger = ledgers_[queue];
  const Amounts& needs = job.group->minResources;
  for (const ResourceId resource : ledger.elastic.named()) {
    if (atMost(ledger.elastic[resource], ledger.committedWith(needs, resource))) continue;
    journal.because(staleElastic, {.queue = queue});
    journal.step(StepKind::Crash, negativeSum, {.queue = queue, .job = job.id, .resource = resource, .text = name_},
                 ledger.elastic[resource], ledger.committedWith(needs, resource));
    throw Crash{"resource is not sufficient to do operation"};
  }
  ResourceSet lacking;
  for (const ResourceId resource : asked(needs)) {
    const double wanted = ledger.bindingWith(needs, resource);
    if (wanted > ledger.ceiling[resource]) lacking.insert(resource);
    if (lacking.has(resource) || queue == job.queue) {
      journal.because(lacking.has(resource) ? inadmissible : admissible,
                      {.queue = queue, .resource = resource, .text = name_}, needs[resource], wanted - needs[resource],
                      ledger.ceiling[resource]);
    }
    if (lacking.has(resource) && journal.detailed() && ledger.inqueue[resource] > 0) {
      journal.because(commitments,
                      {.queue = queue, .resource = resource, .text = journal.keep(bookersOf(queue, resource))},
                      ledger.allocated[resource], ledger.elastic[resource], ledger.inqueue[resource]);
    }
  }
  if (!lacking.empty() && journal.wantsMessages()) {
    session_.recordEvent(job,
                         shortageMessage(session_.world, "queue resource quota insufficient", "insufficient", lacking));
  }
  return lacking.empty();
}

// Admissions only add to what is booked.
bool QueuePlugin::surelyRefuses(const JobRecord& job) const {
  const Ledger& ledger = ledgers_[job.queue];
  const Amounts& needs = job.group->minResources;
  const auto lacks = [&](ResourceId id) { return needs[id] > 0 && ledger.bindingWith(needs, id) > ledger.ceiling[id]; };
  // Most of a backlog waits for the same resource.
  if (!lacks(scarce_)) {
    ResourceSet untried = needs.named().without(podSlots);
    while (!untried.empty() && !lacks(untried.first())) ++untried;
    if (untried.empty()) return false;
    scarce_ = untried.first();
  }
  return ledger.knownSound =
             ledger.knownSound || fitsIn(ledger.elastic, ledger.allocated);  // or else the vote may crash
}

Vote QueuePlugin::vote(Hook /*enqueue*/, const JobRecord& job) {
  Ledger& ledger = ledgers_[job.queue];
  const auto hasRoom = [&](QueueId queue) { return hasRoomToAdmit(queue, job); };
  if (!isOpen(job.queue) || !hasRoom(job.queue) ||
      !std::ranges::all_of(ledger.ancestors | std::views::reverse, hasRoom)) {
    return Vote::Reject;
  }
  // Counted at once, even if a later plugin refuses the job.
  const Amounts reserved = lessGated(job, job.group->minResources);
  ledger.inqueue += reserved;
  for (const QueueId ancestor : ledger.ancestors) ledgers_[ancestor].inqueue += reserved;
  return Vote::Permit;
}

}  // namespace fairground::volcano

#include "core/analysis/outcomes.h"

#include <format>
#include <numeric>

#include "core/analysis/standing.h"
#include "core/model/text.h"

namespace fairground {
namespace {

constexpr int seedsFirst = 32;
constexpr std::size_t workPerRun = 15'000;  // pods and nodes, summed over cycles

// The number under which Chooser::arrange gives this order of positions.
std::uint64_t numberOf(std::span<const std::size_t> order) {
  std::uint64_t number = 0;
  for (std::size_t i = order.size(); i-- > 0;) {
    const auto passedOver =
        std::ranges::count_if(order.subspan(i), [&](std::size_t later) { return later < order[i]; });
    number = number * (order.size() - i) + static_cast<std::uint64_t>(passedOver);
  }
  return number;
}

}  // namespace

// Remembers a run's draws, so that the next combination can be tried.
class OutcomeSearch::Tracker final : public Chooser {
 public:
  explicit Tracker(const Luck& luck) : Chooser(luck), scripted_(!luck.script.empty()) {}

  std::size_t pick(const Question& question, std::span<const Id> options) override {
    const Luck::Key key = nextKey();
    const std::size_t answer = Chooser::pick(question, options);
    if (tracking()) draws_[key] = {.options = options.size(), .answer = answer};
    return answer;
  }

  Ticket arrange(const Question& question, std::span<Id> items) override {
    if (!tracking()) return Chooser::arrange(question, items);
    Draw& draw = draws_[nextKey()];
    draw.items.assign(items.begin(), items.end());
    const Ticket ticket = Chooser::arrange(question, items);
    draw.arranged.assign(items.begin(), items.end());
    return ticket;
  }

  void mattered(Ticket ticket, std::span<const Id> items) override {
    Chooser::mattered(ticket, items);
    if (!tracking() || items.size() < 2) return;
    Draw& draw = draws_[{.cycle = nextKey().cycle, .draw = ticket}];
    draw.counting.assign(items.begin(), items.end());
    if (draw.items.size() > longestScriptedOrder) beyondScripts = true;
  }

  void tiedOnUid() override {
    Chooser::tiedOnUid();
    beyondScripts = true;
  }

  // Takes the last draw that has an untried answer one step on. Returns false if there is none.
  bool moveOn(Luck& luck) const {
    for (const auto& [key, draw] : draws_ | std::views::reverse) {
      const std::optional<std::uint64_t> next = draw.nextAnswer();
      if (!next) continue;
      luck.script.erase(luck.script.lower_bound(key), luck.script.end());
      luck.script[key] = *next;
      return true;
    }
    return false;
  }

  bool beyondScripts = false;

 private:
  struct Draw {
    std::size_t options = 0;
    std::size_t answer = 0;
    std::vector<Id> items;
    std::vector<Id> arranged;
    std::vector<Id> counting;

    std::optional<std::uint64_t> nextAnswer() const {
      if (answer + 1 < options) return answer + 1;
      if (counting.empty() || items.size() > longestScriptedOrder) return std::nullopt;
      // The items that count change places among themselves; the others stay.
      std::vector<std::size_t> order;
      std::vector<std::size_t> moving;
      const auto counts = [&](Id item) { return std::ranges::count(counting, item) > 0; };
      for (const Id item : arranged) {
        order.push_back(static_cast<std::size_t>(std::ranges::find(items, item) - items.begin()));
        if (counts(item)) moving.push_back(order.back());
      }
      if (!std::ranges::next_permutation(moving).found) return std::nullopt;
      auto moved = moving.begin();
      for (std::size_t i = 0; i < order.size(); ++i) {
        if (counts(arranged[i])) order[i] = *moved++;
      }
      return numberOf(order);
    }
  };

  bool tracking() const { return scripted_ && !retrying(); }

  bool scripted_;
  std::map<Luck::Key, Draw> draws_;
};

std::vector<Fate> fatesOf(const Run& run) {
  const World& world = run.world();
  std::map<std::pair<JobId, std::string_view>, Fate> byRole;
  const auto fateOf = [&](PodId pod) -> Fate& {
    const PodInfo& info = world.pods[pod];
    return byRole.try_emplace({info.job, info.kind->role}, Fate{.job = info.job, .role = info.kind->role})
        .first->second;
  };
  for (PodId pod = 0; pod < world.firstLoosePod; ++pod) {
    const PodLook look = lookInJob(run.cluster(), pod);
    Fate& fate = fateOf(pod);
    fate.running += static_cast<int>(look == PodLook::Running);
    fate.waiting += static_cast<int>(look == PodLook::Waiting);
    fate.finished += static_cast<int>(run.cluster().pods[pod].phase == PodPhase::Succeeded);
  }
  const Time loopFrom = run.ending() == Ending::Loop ? run.loop().value_or(Loop{}).from : never;
  for (const Event& event : run.events()) {
    if (event.type != Event::Type::Evict) continue;
    ++fateOf(event.pod).evictions;
    if (event.time > loopFrom) fateOf(event.pod).churns = true;
  }
  std::vector<Fate> fates;
  for (const Fate& fate : byRole | std::views::values) {
    fates.push_back(fate.churns ? Fate{.job = fate.job, .role = fate.role, .churns = true} : fate);
  }
  return fates;
}

std::string describe(const World& world, const Fate& fate) {
  const JobInfo& job = world.jobs[fate.job];
  const bool oneRole =
      std::ranges::all_of(job.pods(), [&](PodId pod) { return world.pods[pod].kind->role == fate.role; });
  Names parts{fate.churns ? "evicted again and again" : std::format("{} running", fate.running)};
  if (fate.waiting > 0) parts.push_back(std::format("{} waiting", fate.waiting));
  if (fate.finished > 0) parts.push_back(std::format("{} finished", fate.finished));
  if (fate.evictions > 0) parts.push_back(counted(fate.evictions, "eviction"));
  return std::format("{}{}: {}", job.name, oneRole ? "" : std::format(" ({})", fate.role), join(parts, ", "));
}

OutcomeSearch::OutcomeSearch(std::shared_ptr<const World> world, const RunOptions& options, int mostRuns)
    : world_(std::move(world)),
      options_{.cycles = options.cycles, .until = options.until},
      mostRuns_(mostRuns),
      tracker_(std::make_unique<Tracker>(luck_)),
      run_(std::make_unique<Run>(world_, options_, tracker_.get())) {}

OutcomeSearch::~OutcomeSearch() = default;

bool OutcomeSearch::advance() {
  if (!run_) return false;
  work_ += world_->pods.size() + world_->nodes.size() + 50;
  const bool spent = work_ > workPerRun * static_cast<std::size_t>(mostRuns_) && runs_ > 1;
  if (!spent && run_->advance()) return true;
  if (!spent) record();
  const bool goesOn = !spent && chooseNextLuck();
  run_.reset();
  if (!goesOn) return false;
  tracker_ = std::make_unique<Tracker>(luck_);
  run_ = std::make_unique<Run>(world_, options_, tracker_.get());
  return true;
}

OutcomeSearch& OutcomeSearch::finish() {
  while (advance()) {
  }
  return *this;
}

void OutcomeSearch::record() {
  ++runs_;
  // Scripts reach neither UIDs nor the draws of a retry.
  if (tracker_->beyondScripts || run_->rescuedByLuck()) enumerable_ = false;
  // Whether the last changes had run out by the limit is no difference in the result.
  Outcome found{.ending = run_->ending(), .fates = fatesOf(*run_), .luck = luck_};
  if (found.ending == Ending::Settled && run_->lastMoment() != never) found.ending = Ending::Limit;
  const auto same = [&](const Outcome& known) { return known.ending == found.ending && known.fates == found.fates; };
  if (std::ranges::none_of(outcomes_, same)) outcomes_.push_back(std::move(found));
}

bool OutcomeSearch::chooseNextLuck() {
  const bool enumerating = !luck_.script.empty();
  if (runs_ == 1 && run_->ties() == 0) {
    complete_ = true;
    return false;
  }
  if (outcomes_.size() >= mostOutcomes || runs_ >= mostRuns_) return false;
  if (enumerating && runs_ < mostRuns_ * 4 / 5) {
    if (tracker_->moveOn(luck_)) return true;
    complete_ = enumerable_;
    if (complete_) return false;
  }
  if (runs_ == seedsFirst) {
    luck_ = {.script = {{Luck::Key{}, 0}}};  // no cycle has this key; it only turns scripting on
  } else {
    luck_ = {.seed = ++lastSeed_};
  }
  return true;
}

std::vector<Fate> OutcomeSearch::differences(const Outcome& outcome) const {
  std::vector<Fate> differing;
  for (std::size_t i = 0; const Fate& fate : outcome.fates) {
    const auto differs = [&](const Outcome& other) { return other.fates[i] != fate; };
    if (std::ranges::any_of(outcomes_, differs)) differing.push_back(fate);
    ++i;
  }
  return differing;
}

}  // namespace fairground

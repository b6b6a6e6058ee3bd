#include "ui/inquiry.h"

namespace fairground::ui {

bool Inquiry::work(std::chrono::milliseconds budget) {
  const auto deadline = std::chrono::steady_clock::now() + budget;
  const bool busy = findingFixes_ || checking_;
  while ((findingFixes_ || checking_) && std::chrono::steady_clock::now() < deadline) {
    findingFixes_ = findingFixes_ && fixes_->advance();
    checking_ = checking_ && check_->advance();
  }
  return busy;
}

void Inquiry::ask(Subject subject) {
  asked_ = qualifiedNameOf(bench_.player().world(), subject);
  answeredAt_ = never;
}

void Inquiry::refresh() {
  Player& player = bench_.player();
  const bool sameWorld = answered_ == player.run().sharedWorld();
  if (sameWorld && answeredAt_ == player.record().time) return;
  answered_ = player.run().sharedWorld();
  answeredAt_ = player.record().time;
  const Scene scene(player.run(), answeredAt_);
  waiting_.clear();
  std::ranges::copy_if(scene.cluster().liveJobs, std::back_inserter(waiting_),
                       [&](JobId job) { return scene.standings[job].waiting > 0; });
  try {
    subject_ = subjectNamed(scene.world, asked_);
  } catch (const InputError&) {
    subject_.reset();
    const auto used =
        std::ranges::find_if(scene.cluster().liveJobs, [&](JobId job) { return scene.queueOf(job) != none; });
    if (used != scene.cluster().liveJobs.end()) subject_ = {.kind = Subject::Kind::Queue, .id = scene.queueOf(*used)};
    if (!waiting_.empty()) subject_ = {.kind = Subject::Kind::Job, .id = waiting_.front()};
  }
  answer_ = subject_ ? why(scene, *subject_) : Answer{};
  const JobId before = std::exchange(toFix_, subject_ ? jobToFix(scene, *subject_) : none);
  if (sameWorld && before == toFix_) return;
  fixes_.reset();
  findingFixes_ = false;
}

std::optional<Subject> Inquiry::subject() {
  refresh();
  return subject_;
}

const Answer& Inquiry::answer() {
  refresh();
  return answer_;
}

const std::vector<JobId>& Inquiry::waitingJobs() {
  refresh();
  return waiting_;
}

bool Inquiry::fixable() {
  refresh();
  return toFix_ != none;
}

void Inquiry::findFixes() {
  if (!fixable()) return;
  fixes_ = std::make_unique<FixSearch>(Scene(bench_.player().run(), answeredAt_), toFix_);
  findingFixes_ = true;
}

void Inquiry::apply(const Fix& fix) {
  ask({.kind = Subject::Kind::Job, .id = toFix_});
  bench_.edit([&](Scenario& scenario) { scenario = *fix.world->scenario; });
  bench_.player().seekEnd();
}

Reply Inquiry::reply() {
  Reply reply{.answer = answer()};
  if (fixes_) addFixes(*fixes_, *answered_, reply);
  return reply;
}

const Comparison& Inquiry::comparison() {
  if (const auto present = bench_.player().run().sharedWorld(); std::exchange(compared_, present) != present)
    comparison_ = compare({.name = "pinned", .world = pinned_}, {.name = "present", .world = present});
  return comparison_;
}

void Inquiry::startCheck() {
  // Another search of the same cluster goes on to new workloads.
  const std::uint64_t first = check_ && !checkIsStale() ? check_->seeds().first + check_->tried() : 1;
  check_ = std::make_unique<Check>(bench_.player().world(),
                                   SeedRange{.first = first, .last = first + SeedRange{}.size() - 1});
  checked_ = bench_.scenario();
  checking_ = true;
}

bool Inquiry::checkIsStale() const {
  const Scenario& now = *bench_.scenario();
  return now.nodes != checked_->nodes || now.queues != checked_->queues || now.variants != checked_->variants ||
         !std::ranges::equal(now.policies, checked_->policies, {}, &Policy::text, &Policy::text);
}

}  // namespace fairground::ui

#include "ui/workbench.h"

#include "core/io/input.h"
#include "core/io/scenario_writer.h"
#include "core/sim/build_world.h"

namespace fairground::ui {
namespace {

constexpr int runsForLuck = 300;
constexpr std::size_t mostPodsForLuck = 3000;  // beyond, one cycle of the search would take several frames

std::shared_ptr<const World> worldOf(std::string text) { return buildWorld(readScenario(std::move(text), "source")); }

}  // namespace

Workbench::Workbench(std::string text) {
  history_.push({.text = std::move(text)}, "");
  reload({});
}

void Workbench::play(std::shared_ptr<const World> world, Player::Cursor cursor) {
  // The old run goes first: two of a large cluster do not fit in a browser. A world that was built can always be run.
  outcomes_.reset();
  player_.reset();
  player_ = std::make_unique<Player>(std::move(world), cursor);
  sourceError_.reset();
  ++revision_;
}

void Workbench::reload(Player::Cursor cursor) {
  const History::Entry& entry = history_.current();
  play(worldOf(entry.text), cursor);
  try {
    if (entry.draft) worldOf(*entry.draft);
  } catch (const InputError& error) {
    sourceError_ = error;
  }
}

void Workbench::edit(const std::function<void(Scenario&)>& change, std::string_view gesture) {
  const std::shared_ptr<const Scenario> before = scenario();
  Scenario after = *before;
  after.ties.clear();  // they are numbered for one particular run
  change(after);
  // Through the text, so that what is shown is always what would be saved.
  std::string text = rewriteScenario(history_.current().text, *before, after);
  play(worldOf(text), player_->cursor());
  history_.push({.text = std::move(text)}, gesture);
}

void Workbench::setLuck(const Luck& luck) {
  std::unique_ptr<OutcomeSearch> found = std::move(outcomes_);
  edit([&](Scenario& scenario) {
    scenario.seed = static_cast<std::int64_t>(luck.seed);
    scenario.ties = luck.scriptText();
  });
  outcomes_ = std::move(found);
}

void Workbench::setSource(std::string text) {
  constexpr std::string_view typing = "source";
  try {
    Input input;
    input.add(text, "source");
    const auto world = buildWorld(input.finish({.needsNodes = false}));
    // Pasted manifests may hold secrets, which must not be saved.
    if (!input.hasScenario()) text = writeScenario(*world->scenario);
    play(world, player_->cursor());
    history_.push({.text = std::move(text)}, typing);
  } catch (const InputError& error) {
    sourceError_ = error;
    history_.push({.text = history_.current().text, .draft = std::move(text)}, typing);
    ++revision_;
  }
}

void Workbench::open(std::shared_ptr<const World> world, std::string text, Player::Cursor cursor) {
  if (text.empty()) text = writeScenario(*world->scenario);
  play(std::move(world), cursor);
  history_.push({.text = std::move(text)}, "");
}

void Workbench::undo() {
  if (!history_.canUndo()) return;
  history_.undo();
  reload(player_->cursor());
}

void Workbench::redo() {
  if (!history_.canRedo()) return;
  history_.redo();
  reload(player_->cursor());
}

void Workbench::restore(std::string saved) {
  History restored;
  const Player::Cursor cursor = restored.restore(std::move(saved));
  worldOf(restored.current().text);
  history_ = std::move(restored);
  reload(cursor);
}

void Workbench::searchOutcomes() {
  outcomes_ = std::make_unique<OutcomeSearch>(player_->run().sharedWorld(), RunOptions{}, runsForLuck);
}

bool Workbench::work(std::chrono::milliseconds budget) {
  if (player_->working()) {
    player_->work(budget);
    return true;
  }
  const Run& run = player_->run();
  if (run.ties() == 0 || run.ending() == Ending::Unfinished) return false;
  if (!outcomes_ && run.world().pods.size() <= mostPodsForLuck) searchOutcomes();
  if (!outcomes_) return false;
  const auto deadline = std::chrono::steady_clock::now() + budget;
  while (outcomes_->advance()) {
    if (std::chrono::steady_clock::now() >= deadline) return true;
  }
  return false;
}

}  // namespace fairground::ui

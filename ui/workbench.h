#pragma once

#include <functional>

#include "core/analysis/outcomes.h"
#include "ui/player.h"

namespace fairground::ui {

// The scenario being worked on, with its history and its run. It knows nothing of windows.
//
// Each change makes a new Player. Whatever throws InputError leaves everything as it was.
class Workbench {
 public:
  explicit Workbench(std::string text);

  // Panels that edit hold on to this while they draw, since an edit replaces it.
  std::shared_ptr<const Scenario> scenario() const { return player_->world().scenario; }
  Player& player() { return *player_; }
  const History& history() const { return history_; }
  const std::string& source() const {
    const auto& [text, draft] = history_.current();
    return draft ? *draft : text;
  }
  const std::optional<InputError>& sourceError() const { return sourceError_; }

  // Null until the run has ended, and where it met no ties.
  const OutcomeSearch* outcomes() const { return outcomes_.get(); }
  // A large run is searched only on request.
  void searchOutcomes();

  void edit(const std::function<void(Scenario&)>& change, std::string_view gesture = "");
  void setLuck(const Luck& luck);

  // Text that cannot be read is kept as a draft, while the last good scenario stays.
  void setSource(std::string text);

  // `text` is what it was read from, or empty to have it written afresh.
  void open(std::shared_ptr<const World> world, std::string text, Player::Cursor cursor = {});

  void endGesture() { history_.endGesture(); }
  void undo();
  void redo();

  // Returns whether there is more to do.
  bool work(std::chrono::milliseconds budget);

  // Rises with every change to the history.
  std::uint64_t revision() const { return revision_; }
  std::string save() const { return history_.save(player_->cursor()); }
  void restore(std::string saved);

 private:
  void play(std::shared_ptr<const World> world, Player::Cursor cursor);
  void reload(Player::Cursor cursor);

  History history_;
  std::unique_ptr<Player> player_;
  std::unique_ptr<OutcomeSearch> outcomes_;
  std::optional<InputError> sourceError_;
  std::uint64_t revision_ = 0;
};

inline constexpr std::string_view emptyScenario = "fairground: 1\npolicy: capacity\n";

}  // namespace fairground::ui

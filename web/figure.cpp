// The engine's side of embed/player.js.
#include <emscripten/bind.h>

#include "core/io/answers/render.h"
#include "core/io/picture/picture.h"
#include "core/io/report.h"
#include "core/journal/sentence.h"
#include "web/api.h"

namespace fairground {
namespace {

// A run as a flat list of the steps that decide something. A figure is for small runs, so a long one is cut short.
class Storyboard {
 public:
  explicit Storyboard(std::shared_ptr<const World> world) : run_(std::move(world), {.seekable = true}) {
    constexpr std::size_t mostSteps = 2000;
    for (bool more = true; more && steps_.size() < mostSteps;) {
      const std::size_t cycle = run_.cycles().size();
      more = run_.advance();
      if (cycle == run_.cycles().size()) continue;
      const CycleDetail detail = run_.detail(cycle);
      for (std::size_t step = 0; step < detail.journal.steps.size(); ++step) {
        const StepKind kind = detail.journal.steps[step].kind;
        if (steps_.empty() || (kind != StepKind::Open && kind != StepKind::Action && kind != StepKind::Close))
          steps_.emplace_back(cycle, step);
      }
    }
  }

  std::size_t size() const { return steps_.size(); }

  // The last step at or before a time.
  std::size_t positionAt(const std::string& time) const {
    return orError([&] {
      const auto later =
          std::ranges::upper_bound(steps_, run_.cycleAt(durationIn(time).value_or(never)), {}, &Position::first);
      return static_cast<std::size_t>(std::max<std::ptrdiff_t>(later - steps_.begin(), 1) - 1);
    });
  }

  std::string frame(std::size_t position, double width) {
    const auto [cycle, index] = steps_[std::min(position, size() - 1)];
    const CycleDetail detail = run_.detail(cycle);
    const Step& step = detail.journal.steps[index];
    std::vector<Line> reasons;
    for (const Fact& reason : step.reasons) reasons.push_back(lineOf(run_.world(), reason));
    Tree tree;
    tree.set("svg", Tree::ofText(drawStep(run_.world(), detail, index, {.width = width, .caption = false})));
    tree.set("time", Tree::ofText(formatClock(run_.cycles()[cycle].time)));
    tree.set("sentence", Tree::ofText(sentenceOf(run_.world(), step.headline)));
    tree.set("reasons", treeOf(reasons));
    Tree& notes = tree.set("notes", {.kind = Tree::Kind::List});
    for (const Note& note : run_.world().notes) {
      if (note.kind == "not-modelled") notes.push(Tree::ofText(describeNote(note)));
    }
    for (const std::string& variant : run_.world().scenario->variants)
      notes.push(Tree::ofText(warningOfVariant(variant)));
    if (run_.ending() == Ending::Unfinished) notes.push(Tree::ofText("The run goes on beyond the last step here."));
    return toJsonLine(tree);
  }

 private:
  using Position = std::pair<std::size_t, std::size_t>;  // a cycle and a step in it

  Run run_;
  std::vector<Position> steps_;
};

std::unique_ptr<Storyboard> storyboardOf(const emscripten::val& text) {
  return orError([&] { return std::make_unique<Storyboard>(worldIn(text)); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(figure) {
  emscripten::class_<Storyboard>("Storyboard")
      .function("size", &Storyboard::size)
      .function("positionAt", &Storyboard::positionAt)
      .function("frame", &Storyboard::frame);
  emscripten::function("storyboard", storyboardOf);
}

}  // namespace fairground

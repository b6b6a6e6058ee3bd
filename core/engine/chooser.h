#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "core/model/ids.h"
#include "core/model/time.h"

namespace fairground {

// Which way every tie of a run goes.
struct Luck {
  struct Key {
    std::int64_t cycle = 0;
    std::uint32_t draw = 0;  // counted within the cycle
    auto operator<=>(const Key&) const = default;
  };

  std::uint64_t seed = 0;  // 0 takes the first by name
  // In place of the seed: for single draws, the number of the option or of the permutation. The rest take the first.
  std::map<Key, std::uint64_t> script;

  // "3.0=1,3.4=2".
  std::string scriptText() const;
  static std::optional<std::map<Key, std::uint64_t>> parseScript(std::string_view text);
};

struct Question {
  enum class Topic : std::uint8_t { Node, Victims, Pods, Jobs, Queues };

  Topic topic = Topic::Node;
  PodId pod = none;  // on whose behalf
};

// Where the real scheduler depends on a random pick, map order or a race, an engine asks this.
class Chooser {
 public:
  using Ticket = std::uint32_t;
  static constexpr std::size_t longestScriptedOrder = 20;  // 21! does not fit in a script's number

  explicit Chooser(Luck luck = {}) : luck_(std::move(luck)) {}
  virtual ~Chooser() = default;

  // In a retry the last cycle changed nothing but might have; its ties are drawn afresh even without a seed.
  virtual void beginCycle(std::int64_t cycle, bool retry);

  // The position of one among two or more options.
  virtual std::size_t pick(const Question& question, std::span<const Id> options);

  // Puts items, given by name, in the order in which the real scheduler happens to meet them. That seldom makes a
  // difference; where it turns out to, the engine says so through mattered(), with the items whose order counts.
  virtual Ticket arrange(const Question& question, std::span<Id> items);
  virtual void mattered(Ticket ticket, std::span<const Id> items);

  // Stands for the random UID of a pod that a controller made. tiedOnUid() says that one decided something.
  virtual std::uint64_t uid(PodId pod, Time created) const;
  virtual void tiedOnUid() { ++ties_; }

  // Whether it has been given neither a seed nor a script.
  virtual bool goesByName() const { return luck_.seed == 0 && luck_.script.empty(); }

  // Whether pick() will answer 0, so that the engine need not look for further options.
  virtual bool takesFirst() const { return salt_ == 0 && luck_.script.empty(); }

  // Whether to be offered options that depend on more than the draw itself, such as the order in which nodes joined.
  virtual bool takesAnyOption() const { return !luck_.script.empty() && !retry_; }

  std::int64_t ties() const { return ties_; }

 protected:
  Luck::Key nextKey() const { return {.cycle = cycle_, .draw = draws_}; }
  bool retrying() const { return retry_; }

 private:
  std::uint64_t scripted(Luck::Key key) const;

  Luck luck_;
  std::int64_t cycle_ = 0;
  std::uint64_t salt_ = 0;
  std::uint32_t draws_ = 0;
  std::int64_t ties_ = 0;
  bool retry_ = false;
};

// Folds a value into a hash, the same way on every platform.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  std::uint64_t bits = (hash ^ value) + 0x9E3779B97F4A7C15ULL + (hash << 6U);
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31U);
}

}  // namespace fairground

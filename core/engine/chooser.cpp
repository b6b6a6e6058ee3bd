#include "core/engine/chooser.h"

#include <algorithm>
#include <format>

#include "core/model/text.h"

namespace fairground {

std::string Luck::scriptText() const {
  std::vector<std::string> draws;
  draws.reserve(script.size());
  for (const auto& [key, answer] : script) {
    // An answer of 0 is the default, and is written only so that the script is not empty.
    if (answer != 0 || script.size() == 1) draws.push_back(std::format("{}.{}={}", key.cycle, key.draw, answer));
  }
  return join(draws, ",");
}

std::optional<std::map<Luck::Key, std::uint64_t>> Luck::parseScript(std::string_view text) {
  std::map<Key, std::uint64_t> script;
  if (text.empty()) return script;
  for (const std::string_view entry : split(text, ',')) {
    const auto sides = split(entry, '=');
    const auto key = split(sides.front(), '.');
    if (sides.size() != 2 || key.size() != 2) return std::nullopt;
    const auto cycle = parseInteger(key[0]);
    const auto draw = parseInteger(key[1]);
    const auto answer = parseInteger(sides[1]);
    if (!cycle || !draw || !answer) return std::nullopt;
    script[{.cycle = *cycle, .draw = static_cast<std::uint32_t>(*draw)}] = static_cast<std::uint64_t>(*answer);
  }
  return script;
}

void Chooser::beginCycle(std::int64_t cycle, bool retry) {
  cycle_ = cycle;
  retry_ = retry;
  draws_ = 0;
  // Drawn from the cycle's number, so that seeking and skipping need no generator state.
  salt_ = luck_.seed != 0 || retry ? mix(luck_.seed, static_cast<std::uint64_t>(cycle)) | 1U : 0;
}

std::uint64_t Chooser::scripted(Luck::Key key) const {
  const auto found = luck_.script.find(key);
  return found == luck_.script.end() ? 0 : found->second;
}

std::size_t Chooser::pick(const Question& /*question*/, std::span<const Id> options) {
  ++ties_;
  const std::uint64_t answer = salt_ != 0 ? mix(salt_, draws_) : scripted(nextKey());
  ++draws_;
  return static_cast<std::size_t>(answer % options.size());
}

Chooser::Ticket Chooser::arrange(const Question& /*question*/, std::span<Id> items) {
  if (salt_ != 0) {
    const std::uint64_t salt = mix(salt_, draws_);
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[mix(salt, i) % i]);
  } else {
    // Each digit, in a base that shrinks by one, says which of the remaining items comes next.
    std::uint64_t number = scripted(nextKey());
    for (auto rest = items; number != 0 && !rest.empty(); rest = rest.subspan(1)) {
      const auto chosen = rest.begin() + static_cast<std::ptrdiff_t>(number % rest.size());
      std::rotate(rest.begin(), chosen, chosen + 1);
      number /= rest.size();
    }
  }
  return draws_++;
}

void Chooser::mattered(Ticket /*ticket*/, std::span<const Id> /*items*/) { ++ties_; }

std::uint64_t Chooser::uid(PodId pod, Time created) const {
  return luck_.seed == 0 ? pod : mix(mix(luck_.seed, pod), static_cast<std::uint64_t>(created.count()));
}

}  // namespace fairground

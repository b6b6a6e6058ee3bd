#pragma once

#include <stdexcept>
#include <string>

namespace fairground {

// Where something stands in the input. It is no part of a value, so all places compare equal.
struct Place {
  std::string file;
  int line = 0;

  bool operator==(const Place& /*other*/) const { return true; }
};

// Bad input: where, what is wrong, and the likely mend.
class InputError : public std::runtime_error {
 public:
  InputError(Place where, std::string what, std::string how = "")
      : std::runtime_error(prefix(where) + what + (how.empty() ? "" : " " + how)),
        place(std::move(where)),
        problem(std::move(what)),
        mend(std::move(how)) {}

  Place place;
  std::string problem;
  std::string mend;

 private:
  static std::string prefix(const Place& where) {
    if (where.file.empty()) return "";
    return where.file + (where.line > 0 ? ":" + std::to_string(where.line) : "") + ": ";
  }
};

inline constexpr std::string_view helmProblem = "This is a Helm template, and not yet a manifest.";
inline constexpr std::string_view helmMend = "Render it first, with \"helm template\".";

}  // namespace fairground

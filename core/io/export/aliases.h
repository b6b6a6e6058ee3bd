#pragma once

#include <map>
#include <string>

namespace fairground {

// Gives each word, wherever it stands, one meaningless word in its place. Names keep their numbers and punctuation,
// their order and what they have in common, which is all that schedulers see of them. IP addresses lose their networks.
class Aliases {
 public:
  // Until assign(), it only collects the words, and returns the text unchanged.
  std::string operator()(std::string_view text);
  void assign();

 private:
  std::map<std::string, std::string, std::less<>> words_;
  std::map<std::string, std::string, std::less<>> networks_;
  bool assigned_ = false;
};

}  // namespace fairground

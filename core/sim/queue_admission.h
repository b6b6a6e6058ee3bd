#pragma once

#include <set>

#include "core/model/scenario.h"

namespace fairground {

// The queues that exist at one moment, and what Volcano's webhooks refuse because of them.
// Each refusal is a sentence with its mend, or empty.
class QueueAdmission {
 public:
  QueueAdmission();

  void store(const Queue& queue);
  std::string queueRefusal(const Queue& queue) const;
  std::string groupRefusal(std::string_view queue) const;
  std::string jobRefusal(std::string_view queue) const;

 private:
  struct Family {
    std::set<std::string_view> children;
    Resources guarantee;  // summed over the children
    Resources deserved;
  };

  const Queue* named(std::string_view name) const;
  const Family& familyOf(std::string_view parent) const;
  std::string missing(std::string_view name) const;
  std::string refusalFromAbove(const Queue& queue) const;
  std::string refusalFromBelow(const Queue& queue) const;

  std::map<std::string_view, const Queue*> queues_;
  std::map<std::string_view, Family> families_;
};

}  // namespace fairground

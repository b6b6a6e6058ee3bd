#pragma once

#include <optional>
#include <utility>

namespace fairground::ui {

// What a panel works out from the scenario or the run, kept from frame to frame while its key stays the same.
template <class Key, class Value>
class Memo {
 public:
  const Value& get(const Key& key, const auto& make) {
    if (key_ != key) {
      value_ = make();
      key_ = key;
    }
    return value_;
  }

 private:
  std::optional<Key> key_;
  Value value_;
};

}  // namespace fairground::ui

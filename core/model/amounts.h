#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "core/model/ids.h"

namespace fairground {

// Every World numbers these three first.
inline constexpr ResourceId cpu = 0;
inline constexpr ResourceId memory = 1;
inline constexpr ResourceId podSlots = 2;

// A set of resources, iterated in order of id.
class ResourceSet {
 public:
  constexpr ResourceSet() = default;
  constexpr explicit ResourceSet(std::uint64_t bits) : bits_(bits) {}

  bool has(ResourceId resource) const { return (bits_ >> resource & 1U) != 0; }
  bool empty() const { return bits_ == 0; }
  int size() const { return std::popcount(bits_); }
  void insert(ResourceId resource) { bits_ |= std::uint64_t{1} << resource; }
  ResourceSet without(ResourceId resource) const { return ResourceSet(bits_ & ~(std::uint64_t{1} << resource)); }
  ResourceSet operator|(ResourceSet other) const { return ResourceSet(bits_ | other.bits_); }
  ResourceSet operator&(ResourceSet other) const { return ResourceSet(bits_ & other.bits_); }
  bool operator==(const ResourceSet&) const = default;

  ResourceId first() const { return static_cast<ResourceId>(std::countr_zero(bits_)); }

  // A set is its own iterator: advancing drops its first member.
  ResourceSet begin() const { return *this; }
  static ResourceSet end() { return {}; }
  ResourceId operator*() const { return first(); }
  void operator++() { bits_ &= bits_ - 1; }

 private:
  std::uint64_t bits_ = 0;
};

// Resources by id. An unnamed resource reads as 0, but limits tell the two apart. Cpu and memory start out named.
class Amounts {
 public:
  Amounts() = default;

  ResourceSet named() const { return named_; }
  bool has(ResourceId resource) const { return named_.has(resource); }

  double operator[](ResourceId resource) const {
    if (resource < inlineCount) return common_[resource];
    return resource - inlineCount < rare_.size() ? rare_[resource - inlineCount] : 0;
  }

  // Names the resource.
  double& at(ResourceId resource) {
    named_.insert(resource);
    if (resource < inlineCount) return common_[resource];
    if (resource - inlineCount >= rare_.size()) rare_.resize(resource - inlineCount + 1);
    return rare_[resource - inlineCount];
  }

  void drop(ResourceId resource) {
    at(resource) = 0;
    named_ = named_.without(resource);
  }

  ResourceSet positive() const {
    ResourceSet found;
    for (const ResourceId resource : named_) {
      if ((*this)[resource] > 0) found.insert(resource);
    }
    return found;
  }

  // Multiplying by a sign is exact, so this serves for both adding and subtracting.
  Amounts& add(const Amounts& other, double sign) {
    named_ = named_ | other.named_;
    for (ResourceId i = 0; i < inlineCount; ++i) common_[i] += sign * other.common_[i];
    if (rare_.size() < other.rare_.size()) rare_.resize(other.rare_.size());
    for (std::size_t i = 0; i < other.rare_.size(); ++i) rare_[i] += sign * other.rare_[i];
    return *this;
  }

  Amounts& operator+=(const Amounts& other) { return add(other, 1); }
  Amounts& operator-=(const Amounts& other) { return add(other, -1); }
  friend Amounts operator+(Amounts left, const Amounts& right) { return std::move(left += right); }
  friend Amounts operator-(Amounts left, const Amounts& right) { return std::move(left -= right); }

  friend Amounts operator*(Amounts amounts, double factor) {
    for (const ResourceId resource : amounts.named_) amounts.at(resource) *= factor;
    return amounts;
  }

  bool operator==(const Amounts&) const = default;

 protected:
  explicit Amounts(ResourceSet named) : named_(named) {}

 private:
  // Most clusters name no more than this, so copies allocate nothing.
  static constexpr ResourceId inlineCount = 8;

  ResourceSet named_{0b11};
  std::array<double, inlineCount> common_{};
  std::vector<double> rare_;
};

}  // namespace fairground

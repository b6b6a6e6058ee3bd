#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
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
  Amounts(const Amounts& other) : named_(other.named_), common_(other.common_) {
    if (other.rare_) copyRare(other);
  }
  Amounts(Amounts&&) noexcept = default;
  Amounts& operator=(const Amounts& other) {
    if (this == &other) return *this;
    named_ = other.named_;
    common_ = other.common_;
    if (rare_ || other.rare_) copyRare(other);
    return *this;
  }
  Amounts& operator=(Amounts&&) noexcept = default;
  ~Amounts() = default;

  ResourceSet named() const { return named_; }
  bool has(ResourceId resource) const { return named_.has(resource); }

  double operator[](ResourceId resource) const { return resource < inlineCount ? common_[resource] : rare(resource); }

  // Names the resource.
  double& at(ResourceId resource) {
    named_.insert(resource);
    return resource < inlineCount ? common_[resource] : rareAt(resource);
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
    const auto more = other.common_;  // a copy cannot overlap, so the compiler may add several at once
    for (ResourceId i = 0; i < inlineCount; ++i) common_[i] += sign * more[i];
    if (other.rare_) addRare(other, sign);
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

  bool operator==(const Amounts& other) const {
    if (named_ != other.named_ || common_ != other.common_) return false;
    return rare_ && other.rare_ ? *rare_ == *other.rare_ : rare_ == other.rare_;
  }

 protected:
  explicit Amounts(ResourceSet named) : named_(named) {}

 private:
  // Most clusters name no more than this, so copies allocate nothing.
  static constexpr ResourceId inlineCount = 8;

  // Out of line, so that all else is small enough to inline.
  struct DeleteRare {
    void operator()(std::vector<double>* rare) const;
  };
  [[gnu::pure]] double rare(ResourceId resource) const;
  double& rareAt(ResourceId resource);
  void copyRare(const Amounts& other);
  void addRare(const Amounts& other, double sign);

  ResourceSet named_{0b11};
  std::array<double, inlineCount> common_{};
  std::unique_ptr<std::vector<double>, DeleteRare> rare_;  // null rather than empty
};

}  // namespace fairground

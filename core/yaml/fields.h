#pragma once

#include <limits>

#include "core/model/scenario.h"

// Each format lists a type's fields once, as calls of field(key, member, spec). Reading, writing and the JSON Schema
// are all visitors of that list.
namespace fairground {

// The scenario format. Unknown keys are refused.
template <class T>
struct Compact;

// Kubernetes' own. Unknown keys are skipped, and a key may be a path with dots.
template <class T>
struct Kube;

template <class T>
concept HasCompactForm = requires { sizeof(Compact<T>); };

enum class Dialect : std::uint8_t { Compact, Kube };

struct FieldSpec {
  std::string_view about;
  std::int64_t least = std::numeric_limits<int>::min();
  std::string_view oneOf;  // separated by spaces
  bool prose = false;      // may have line breaks
  bool required = false;
  bool onlyAsList = false;  // one name may not stand for a list of one
};

template <class T>
inline constexpr bool isOptional = false;
template <class T>
inline constexpr bool isOptional<std::optional<T>> = true;

template <class T>
inline constexpr bool isVector = false;
template <class T>
inline constexpr bool isVector<std::vector<T>> = true;

template <class T>
inline constexpr bool isShared = false;
template <class T>
inline constexpr bool isShared<std::shared_ptr<T>> = true;

using Counts = decltype(PodGroup::minTaskMember);

// A type without a compact form keeps Kubernetes' inside a scenario.
template <Dialect D, class T>
using FormOf = std::conditional_t<D == Dialect::Compact && HasCompactForm<T>, Compact<T>, Kube<T>>;

template <Dialect D, class T>
inline constexpr Dialect dialectOf = D == Dialect::Compact && HasCompactForm<T> ? Dialect::Compact : Dialect::Kube;

}  // namespace fairground

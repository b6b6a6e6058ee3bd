#pragma once

#include <string_view>

// Label and annotation keys that more than one part of the program reads.
namespace fairground::keys {

inline constexpr std::string_view at = "fairground/at";
inline constexpr std::string_view until = "fairground/until";
inline constexpr std::string_view owner = "fairground/owner";
inline constexpr std::string_view duration = "fairground/duration";
inline constexpr std::string_view group = "scheduling.k8s.io/group-name";
inline constexpr std::string_view queue = "scheduling.volcano.sh/queue-name";
inline constexpr std::string_view queueLabel = "volcano.sh/queue-name";
inline constexpr std::string_view minMember = "scheduling.volcano.sh/group-min-member";
inline constexpr std::string_view madeGroupPrefix = "podgroup-";
inline constexpr std::string_view role = "volcano.sh/task-spec";
inline constexpr std::string_view preemptable = "volcano.sh/preemptable";
inline constexpr std::string_view cooldown = "volcano.sh/cooldown-time";
inline constexpr std::string_view yunikornPrefix = "yunikorn.apache.org/";
inline constexpr std::string_view taskGroups = "yunikorn.apache.org/task-groups";
inline constexpr std::string_view taskGroup = "yunikorn.apache.org/task-group-name";
inline constexpr std::string_view hostname = "kubernetes.io/hostname";

}  // namespace fairground::keys

#include "core/io/task_groups.h"

#include "core/yaml/field_writer.h"

namespace fairground {

Tree taskGroupOf(std::string_view name, int members, const Resources& each, const PodSpec& pod, const Labels& labels) {
  Tree group;
  group.set("name", Tree::ofText(name));
  group.set("minMember", Tree::ofInteger(members));
  group.set("minResource", writeValue<Dialect::Kube>(each));
  if (!labels.empty()) group.set("labels", writeValue<Dialect::Kube>(labels));
  const PodSpec placement{.nodeSelector = pod.nodeSelector,
                          .requiredNodes = pod.requiredNodes,
                          .preferredNodes = pod.preferredNodes,
                          .affinity = pod.affinity,
                          .antiAffinity = pod.antiAffinity,
                          .spread = pod.spread,
                          .tolerations = pod.tolerations};
  writeFields<Dialect::Kube>(placement, group);
  return group;
}

}  // namespace fairground

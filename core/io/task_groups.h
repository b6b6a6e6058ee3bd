#pragma once

#include "core/model/pod_spec.h"
#include "core/model/tree.h"

namespace fairground {

// One entry of the annotation yunikorn.apache.org/task-groups, for pods that go where `pod` may.
Tree taskGroupOf(std::string_view name, int members, const Resources& each, const PodSpec& pod,
                 const Labels& labels = {});

}  // namespace fairground

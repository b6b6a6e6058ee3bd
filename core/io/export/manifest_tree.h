#pragma once

#include "core/model/well_known.h"
#include "core/yaml/field_writer.h"

// The model's objects in Kubernetes' form.
namespace fairground {

Tree manifestHead(std::string_view apiVersion, std::string_view kind);
void annotate(Tree& object, std::string_view key, std::string_view value);
void writeTemplate(const PodTemplate& form, Tree& object);

template <class T>
Tree manifestOf(const T& object, std::string_view apiVersion, std::string_view kind) {
  Tree manifest = manifestHead(apiVersion, kind);
  writeFields<Dialect::Kube>(object, manifest);
  if constexpr (requires { object.annotations; }) {
    for (const auto& [key, value] : object.annotations) annotate(manifest, key, value);
  }
  if (object.at > Time(0)) annotate(manifest, keys::at, formatDuration(object.at));
  return manifest;
}

Tree manifestOf(const Node& node);
Tree manifestOf(const Queue& queue);
Tree manifestOf(const PriorityClass& priorityClass);
Tree manifestOf(const Quota& quota);
Tree manifestOf(const Budget& budget);
Tree manifestOf(const PodGroup& group);
Tree manifestOf(const Pod& pod);

}  // namespace fairground

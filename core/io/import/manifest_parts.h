#pragma once

#include "core/yaml/field_reader.h"

// What the readers of the kinds of manifest share. Each throws InputError.
namespace fairground {

// Only those that affect scheduling. Others can hold whole manifests, secrets included.
Labels annotationsOf(Value object);
// From the annotation fairground/at, and fairground/until.
Time arrivalOf(Value object);
std::optional<Time> departureOf(Value object);

const WorkloadKind* workloadKindOf(std::string_view apiVersion, std::string_view kind);
std::vector<PodOwner> ownersOf(Value object, const Labels& labels);

// Of a pod, or a workload's template.
PodTemplate readTemplate(Value object, Notes& notes);
// Says in the report what admission will add to a written pod.
void noteDefaults(const PodSpec& spec, Notes& notes);

// The latest moment in the past that an object records.
std::optional<Timestamp> newestTimeOf(Value object, bool withStatus);

template <class T>
T readObject(Value object, Notes& notes) {
  T result;
  readFields<Dialect::Kube>(object, result, notes);
  result.at = arrivalOf(object);
  if (result.name.empty()) {
    result.name = readText(object.at("metadata.generateName"));
    if (result.name.ends_with('-')) result.name.pop_back();
  }
  if constexpr (requires { result.annotations; }) result.annotations = annotationsOf(object);
  if constexpr (requires { result.labels; }) result.labels.erase("fairground/at");
  return result;
}

}  // namespace fairground

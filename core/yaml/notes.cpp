#include "core/yaml/notes.h"

#include <algorithm>
#include <format>
#include <utility>

#include "core/model/text.h"

namespace fairground {
namespace {

bool readsNamespaceLabels(const PodTerm& term) {
  constexpr std::string_view nameLabel = "kubernetes.io/metadata.name";
  if (!term.namespaceSelector) return false;
  const auto& [labels, expressions] = *term.namespaceSelector;
  return labels.size() > labels.count(nameLabel) ||
         std::ranges::any_of(expressions, [&](const Requirement& rule) { return rule.key != nameLabel; });
}

}  // namespace

void Notes::add(std::string_view kind, std::string_view field, std::string_view message) {
  Objects& objects = notes_[{.kind = std::string(kind),
                             .object = std::string(objectKind),
                             .field = std::string(field),
                             .message = std::string(message)}];
  if (objects.count++ == 0 || objectName < objects.first) objects.first = objectName;
}

std::vector<Note> Notes::take() {
  std::vector<Note> notes;
  for (const auto& [note, objects] : std::exchange(notes_, {})) {
    notes.push_back(note);
    notes.back().object = printable(note.object + " " + objects.first);
    notes.back().field = printable(note.field);
    notes.back().message = printable(note.message);
    if (objects.count > 1) notes.back().message += std::format(" Likewise for {} more.", objects.count - 1);
  }
  return notes;
}

void noteUnmodelled(Value written, const PodSpec& spec, Notes& notes) {
  const auto claims = written["resourceClaims"].items();
  if (claims.begin() != claims.end())
    notes.add("not-modelled", "spec.resourceClaims", "The run leaves out dynamic resources.");
  for (const Value volume : written["volumes"].items()) {
    if (!volume["persistentVolumeClaim"] && !volume["ephemeral"]) continue;
    notes.add("not-modelled", "spec.volumes", "The run takes every volume to be available on every node.");
    break;
  }
  for (const PodAffinity* side : {&spec.affinity, &spec.antiAffinity}) {
    if (std::ranges::any_of(side->required, readsNamespaceLabels) ||
        std::ranges::any_of(side->preferred, readsNamespaceLabels, &PreferredPodTerm::term)) {
      notes.add("not-modelled", "namespaceSelector", "The run knows no label of a namespace but its name.");
    }
  }
}

}  // namespace fairground

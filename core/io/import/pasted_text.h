#pragma once

#include <vector>

#include "core/model/input_error.h"

// Finds the YAML in what people paste: a bug report, a terminal's contents, or several outputs in a row.
namespace fairground {

struct CodeBlock {
  std::string text;
  int linesBefore = 0;
};

bool isMarkdown(std::string_view text, std::string_view file);
// Throws InputError for an object that stands in the prose.
std::vector<CodeBlock> codeBlocksOf(std::string_view markdown, const std::string& file);

// Turns shell prompts, the ends of here-documents and the gaps between JSON values into "---". Lines keep their
// numbers.
void separateDocuments(std::string& text);

// Whether a line starts with a key that an object, a scenario or a scheduler's configuration has at its top.
bool mentionsObjects(std::string_view text);
// Whether it looks like a part cut out of an object.
bool isFragment(std::string_view text);

// The line at which the output of "kubectl describe" or a table of "kubectl get" starts, or 0.
int kubectlTextLine(std::string_view text);
inline constexpr std::string_view kubectlTextProblem =
    "This is the text of \"kubectl describe\" or a table of \"kubectl get\", which leaves out what scheduling needs.";
inline constexpr std::string_view kubectlTextMend = "Use \"kubectl get ... -o yaml\".";

// The line of the first Helm action, or 0.
int helmLine(std::string_view text);

}  // namespace fairground

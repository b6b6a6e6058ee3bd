#include "core/io/import/pasted_text.h"

#include <md4c.h>

#include <algorithm>
#include <ranges>

#include "core/model/text.h"

namespace fairground {
namespace {

constexpr auto npos = std::string_view::npos;
// What a text is shows near its start, and a dump is too long to look through more often than need be.
constexpr std::size_t headBytes = std::size_t{1} << 20U;

int lineAt(std::string_view text, std::size_t offset) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, offset), '\n'));
}

// The number of the first line for which `test` holds, or 0.
int firstLine(std::string_view text, const auto& test) {
  text = text.substr(0, headBytes);
  int number = 0;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    if (++number; test(text.substr(start, end - start))) return number;
  }
  return 0;
}

bool startsWithAny(std::string_view line, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return line.starts_with(start); });
}

std::string_view keyOn(std::string_view line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t-[{\""), line.size()));
  const std::size_t colon = line.find(':');
  return colon == npos ? "" : line.substr(0, std::min(colon, line.find('"')));
}

bool hasKeyAmong(std::string_view text, std::string_view keys) {
  const std::vector<std::string_view> wanted = split(keys, ' ');
  return firstLine(text, [&](std::string_view line) { return std::ranges::count(wanted, keyOn(line)) > 0; }) > 0;
}

struct Scan {
  std::string_view markdown;
  std::vector<CodeBlock> blocks;
  bool inCode = false;
  bool placed = false;
  std::size_t counted = 0;  // lines are counted up to here
  int line = 0;
  int strayVersion = 0;  // the lines of these keys in the prose
  int strayKind = 0;

  // The parser makes up indentation and line ends, which have no place.
  bool locate(std::string_view piece) {
    if (std::less{}(piece.data(), markdown.data() + counted) ||
        !std::less{}(piece.data(), markdown.data() + markdown.size()))
      return false;
    const auto offset = static_cast<std::size_t>(piece.data() - markdown.data());
    line += static_cast<int>(std::ranges::count(markdown.substr(counted, offset - counted), '\n'));
    counted = offset;
    return true;
  }

  void take(MD_TEXTTYPE type, std::string_view piece) {
    if (!inCode) {
      if (type != MD_TEXT_NORMAL || !locate(piece)) return;
      if (piece.starts_with("apiVersion:") && strayVersion == 0) strayVersion = line + 1;
      if (piece.starts_with("kind:")) strayKind = line + 1;
      return;
    }
    CodeBlock& block = blocks.back();
    if (!placed && locate(piece)) {
      block.linesBefore = line - static_cast<int>(std::ranges::count(block.text, '\n'));
      placed = true;
    }
    block.text += piece;
  }
};

}  // namespace

bool isMarkdown(std::string_view text, std::string_view file) {
  if (file.ends_with(".md") || file.ends_with(".markdown")) return true;
  const auto isFence = [](std::string_view line) { return startsWithAny(line, {"```", "~~~"}); };
  if (firstLine(text, isFence) > 0) return true;
  // An indented fence may be a list's, or else part of a string in YAML.
  const auto startsObject = [](std::string_view line) {
    return startsWithAny(line, {"apiVersion:", "kind:", "- apiVersion:", "fairground:", "items:", "{"});
  };
  return firstLine(text, startsObject) == 0 &&
         firstLine(text, [&](std::string_view line) {
           return isFence(line.substr(std::min(line.find_first_not_of(" >"), line.size())));
         }) > 0;
}

std::vector<CodeBlock> codeBlocksOf(std::string_view markdown, const std::string& file) {
  MD_PARSER parser{};
  parser.flags = MD_FLAG_NOHTML;  // or <details> would swallow the fence below it
  parser.enter_block = [](MD_BLOCKTYPE type, void*, void* data) {
    Scan& scan = *static_cast<Scan*>(data);
    scan.inCode = type == MD_BLOCK_CODE;
    scan.placed = false;
    if (scan.inCode) scan.blocks.emplace_back();
    return 0;
  };
  parser.leave_block = [](MD_BLOCKTYPE, void*, void* data) {
    static_cast<Scan*>(data)->inCode = false;
    return 0;
  };
  parser.enter_span = parser.leave_span = [](MD_SPANTYPE, void*, void*) { return 0; };
  parser.text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* data) {
    static_cast<Scan*>(data)->take(type, {text, size});
    return 0;
  };
  Scan scan{.markdown = markdown};
  if (md_parse(markdown.data(), static_cast<MD_SIZE>(markdown.size()), &parser, &scan) != 0) throw std::bad_alloc();
  if (scan.strayVersion > 0 && scan.strayKind > 0) {
    throw InputError({.file = file, .line = scan.strayVersion}, "This object stands in the prose of a Markdown text.",
                     "Put a line with ``` before it and after it.");
  }
  return std::move(scan.blocks);
}

void separateDocuments(std::string& text) {
  const bool json = trim(std::string_view(text).substr(0, headBytes)).starts_with('{');
  std::string separated;
  std::size_t copied = 0;
  std::string_view delimiter;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    if (text[start] == ' ') continue;
    const std::string_view line = trim(std::string_view(text).substr(start, end - start));
    const bool command = startsWithAny(line, {"$ ", "% ", "kubectl ", "cat <<", "cat >"});
    const bool ends = !delimiter.empty() && line == delimiter;
    if (const std::size_t arrows = command ? line.find("<<") : npos; arrows != npos) {
      delimiter = line.substr(std::min(line.find_first_not_of("<- '\"", arrows), line.size()));
      delimiter = delimiter.substr(0, delimiter.find_first_of(" '\"|>"));
    }
    const std::size_t before =
        json && line.starts_with('{') && start > 0 ? text.find_last_not_of(" \r\n", start - 1) : npos;
    const bool follows = before != npos && text[before] == '}';
    if (!command && !ends && !follows) continue;
    separated.append(text, copied, start - copied).append("--- ");
    copied = follows ? start : end;
  }
  if (!separated.empty()) text.replace(0, copied, separated);
}

bool mentionsObjects(std::string_view text) {
  return hasKeyAmong(text, "apiVersion kind fairground actions tiers partitions volcano-scheduler.conf queues.yaml");
}

bool isFragment(std::string_view text) {
  return hasKeyAmong(text, "metadata spec resources plugins queues deserved capability guarantee");
}

int kubectlTextLine(std::string_view text) {
  const auto isTable = [](std::string_view line) {
    return startsWithAny(line, {"NAME  ", "NAMESPACE  "}) && !line.contains(':');
  };
  if (const int table = firstLine(text, isTable); table > 0) return table;
  const auto describes = [](std::string_view line) { return startsWithAny(line, {"Labels:  ", "Annotations:  "}); };
  if (firstLine(text, describes) == 0) return 0;
  return firstLine(text, [](std::string_view line) { return line.starts_with("Name:  "); });
}

int helmLine(std::string_view text) {
  text = text.substr(0, headBytes);
  for (std::size_t open = text.find("{{"); open != npos; open = text.find("{{", open + 2)) {
    const std::string_view action = text.substr(std::min(text.find_first_not_of("{- ", open), text.size()));
    if (startsWithAny(action, {".Values", ".Release", ".Chart", ".Files", "$.", "include ", "template ", "toYaml ",
                               "tpl ", "if .Values", "range .Values", "with .Values"}))
      return lineAt(text, open);
  }
  return 0;
}

}  // namespace fairground

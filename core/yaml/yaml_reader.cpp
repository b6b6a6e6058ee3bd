#include "core/yaml/yaml_reader.h"

#include <utf8.h>

#include <algorithm>
#include <bitset>
#include <c4/yml/event_handler_stack.hpp>
#include <c4/yml/parse_engine.def.hpp>
#include <cstring>
#include <deque>
#include <format>
#include <unordered_map>
#include <unordered_set>

#include "core/model/limits.h"
#include "core/model/text.h"

namespace fairground {
namespace {

namespace yml = c4::yml;
using Kind = Document::Kind;

std::string_view viewOf(c4::csubstr text) { return {text.str, text.len}; }

// One level of the parser's stack, with the value that is being read there.
struct Level : yml::ParserState {
  struct Open {
    Document::Entry entry;
    yml::type_bits type = 0;
    std::string_view anchor;
    Id lastChild = none;
    std::int64_t size = 1;  // with aliases expanded
    int depth = 0;          // likewise, below it
  } open;
};

// Builds a Document from rapidyaml's parse events. Its own trees cannot drop a list's entries as they go.
// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): the library sets these names.
class DocumentBuilder : public yml::EventHandlerStack<DocumentBuilder, Level> {
 public:
  static constexpr bool requires_strings_on_buffers = false;
  yml::id_type m_curr_doc = 0;

  DocumentBuilder(const yml::Callbacks& callbacks, const Place& start, const YamlSink& sink)
      : EventHandlerStack(callbacks), sink_(sink), linesBefore_(start.line) {
    document_.file = start.file;
    document_.mayRepeatKeys = sink.allowRepeatedKeys;
    _stack_reset_root();
    m_curr->flags |= yml::RUNK | yml::RTOP;
  }

  void start_parse(const char* name, c4::substr source) { _stack_start_parse(name, source); }
  static void finish_parse() {}
  static void cancel_parse() {}
  static void begin_stream() {}
  static void end_stream() {}

  void begin_doc() {
    if (_stack_should_push_on_begin_doc()) begin_doc_expl();
  }
  void begin_doc_expl() {
    _push();
    open().type |= yml::DOC;
  }
  void end_doc() {
    if (open().entry.kind != Kind::Null) sink_.document({&document_, store(open().entry)});
    document_.entries.clear();
    anchors_.clear();
    if (sink_.progress) sink_.progress(m_curr->pos.offset);
    keptUpTo_ = 0;
    if (_stack_should_pop_on_end_doc()) _stack_pop();
    open() = {};
  }
  void end_doc_expl() { end_doc(); }

  void begin_map_val_flow() { begin(Kind::Map, yml::MAP); }
  void begin_map_val_block() { begin(Kind::Map, yml::MAP); }
  void begin_seq_val_flow() { begin(Kind::List, yml::SEQ); }
  void begin_seq_val_block() { begin(Kind::List, yml::SEQ); }
  void end_map_flow(auto... /*style*/) { _pop(); }
  void end_map_block() { _pop(); }
  void end_seq_flow(auto... /*style*/) { _pop(); }
  void end_seq_block() { _pop(); }
  void add_sibling() { attach(); }

  void begin_map_key_flow() const { refuseComplexKey(); }
  void begin_map_key_block() const { refuseComplexKey(); }
  void begin_seq_key_flow() const { refuseComplexKey(); }
  void begin_seq_key_block() const { refuseComplexKey(); }
  void actually_val_is_first_key_of_new_map_block() const { refuseComplexKey(); }
  void actually_val_is_first_key_of_new_map_flow() {
    if (!_has_any__<yml::VAL>()) refuseComplexKey();
    const std::string_view key = std::exchange(open(), {}).entry.text;
    begin_map_val_flow();
    setKey({key.data(), key.size()});
  }

  void set_key_scalar_plain_empty() { setKey({}); }
  void set_key_scalar_plain(c4::csubstr text) { setKey(text); }
  void set_key_scalar_dquoted(c4::csubstr text) { setKey(text); }
  void set_key_scalar_squoted(c4::csubstr text) { setKey(text); }
  void set_key_scalar_literal(c4::csubstr text) { setKey(text); }
  void set_key_scalar_folded(c4::csubstr text) { setKey(text); }
  void set_val_scalar_plain_empty() { setScalar({}, Kind::Null); }
  void set_val_scalar_plain(c4::csubstr text) {
    setScalar(text, text == "null" || text == "~" || text == "Null" || text == "NULL" ? Kind::Null : Kind::Plain);
  }
  void set_val_scalar_dquoted(c4::csubstr text) { setScalar(text, Kind::Quoted); }
  void set_val_scalar_squoted(c4::csubstr text) { setScalar(text, Kind::Quoted); }
  void set_val_scalar_literal(c4::csubstr text) { setScalar(text, Kind::Quoted); }
  void set_val_scalar_folded(c4::csubstr text) { setScalar(text, Kind::Quoted); }
  static void mark_key_scalar_unfiltered() {}
  static void mark_val_scalar_unfiltered() {}

  void set_key_anchor(c4::csubstr /*name*/) {}
  void set_val_anchor(c4::csubstr name) { open().anchor = viewOf(name); }
  void set_key_ref(c4::csubstr /*alias*/) const { refuseComplexKey(); }
  void set_val_ref(c4::csubstr alias) {
    const auto target = anchors_.find(viewOf(alias.sub(1)));
    if (target == anchors_.end()) {
      fail(std::format("The alias {} has no anchor before it.", inQuotes(viewOf(alias))),
           "If it is meant as text, put it in quotes.");
    }
    const Level::Open& known = target->second;
    aliased_ += known.size;
    if (aliased_ > limits::aliasedValues)
      fail(std::format("Aliases expand to more than {} values.", limits::aliasedValues));
    checkDepth(known.depth);
    setScalar({known.entry.text.data(), known.entry.text.size()}, known.entry.kind);
    open().entry.first = known.entry.first;
    open().entry.keySigns = known.entry.keySigns;
    open().size = known.size;
    open().depth = known.depth;
  }

  static void set_key_tag(c4::csubstr /*tag*/) {}
  static void set_val_tag(c4::csubstr /*tag*/) {}
  static void add_directive_yaml(c4::csubstr /*version*/) {}
  static void add_directive_tag(c4::csubstr /*handle*/, c4::csubstr /*prefix*/) {}
  yml::TagDirectives& tag_directives() { return directives_; }
  yml::TagCache& tag_cache() { return tags_; }

  static c4::substr arena() { return {}; }
  static c4::substr arena_rem() { return {}; }
  c4::substr alloc_arena(std::size_t size) { return {grownScalars_.emplace_back(size, '\0').data(), size}; }

  template <yml::type_bits Bits>
  bool _has_any__() const {
    return (m_curr->open.type & Bits) != 0;
  }

  void _push() {
    _stack_push();
    open() = {};
  }

  void _pop() {
    attach();
    _stack_pop();
    if (open().entry.kind == Kind::Map) finishMap();
  }
  // NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)

 private:
  Level::Open& open() { return m_curr->open; }
  int line() const { return linesBefore_ + static_cast<int>(m_curr->pos.line); }

  [[noreturn]] void fail(std::string problem, std::string mend = "") const {
    throw InputError({.file = document_.file, .line = line()}, std::move(problem), std::move(mend));
  }

  [[noreturn]] void refuseComplexKey() const {
    fail("A key here is not plain text.", "If this is a Helm template, render it first with \"helm template\".");
  }

  void checkDepth(int below) const {
    if (static_cast<int>(m_stack.size()) + below > limits::nesting)
      fail(std::format("This is nested more than {} deep.", limits::nesting));
  }

  Id store(const Document::Entry& entry) {
    if (document_.entries.size() >= limits::valuesInObject)
      fail(std::format("This object has more than {} values.", limits::valuesInObject));
    document_.entries.push_back(entry);
    return static_cast<Id>(document_.entries.size() - 1);
  }

  void mark(Kind kind, yml::type_bits type) {
    open().entry.kind = kind;
    open().type |= type;
    if (open().entry.line == 0) open().entry.line = line();
  }

  void setKey(c4::csubstr text) {
    open().entry.key = viewOf(text);
    mark(Kind::Null, yml::KEY);
  }

  void setScalar(c4::csubstr text, Kind kind) {
    open().entry.text = viewOf(text);
    mark(kind, yml::VAL);
  }

  void begin(Kind kind, yml::type_bits type) {
    if (_has_any__<yml::VAL>())
      fail("This is not valid YAML: a value runs into a list or mapping.", "Check the indentation.");
    checkDepth(0);
    mark(kind, type);
    _push();
    if (streaming()) keptUpTo_ = document_.entries.size();
  }

  bool streaming() const {
    const Document::Entry& list = m_parent->open.entry;
    if (list.kind != Kind::List || !sink_.item || !m_parent->open.anchor.empty()) return false;
    const std::size_t depth = m_stack.size() - ((m_stack.size() > 1 && (m_stack[1].open.type & yml::DOC) != 0) ? 2 : 1);
    return depth == 1 || (depth == 2 && (list.key == "items" || list.key == "manifests" || list.key == "jobs"));
  }

  // Hands the finished value to its parent.
  void attach() {
    if (open().type != 0) attach(open());
    open() = {};
  }

  void attach(const Level::Open& child) {
    const Id id = store(child.entry);
    if (!child.anchor.empty()) {
      anchors_[child.anchor] = child;
      keptUpTo_ = document_.entries.size();
    }
    if (streaming()) {
      if (child.entry.kind != Kind::Null) sink_.item({&document_, id}, m_parent->open.entry.key);
      if (sink_.progress) sink_.progress(m_curr->pos.offset);
      document_.entries.resize(keptUpTo_);
      return;
    }
    Level::Open& parent = m_parent->open;
    link(parent, id);
    parent.size += child.size;
    parent.depth = std::max(parent.depth, child.depth + 1);
  }

  void link(Level::Open& parent, Id child) {
    (parent.lastChild == none ? parent.entry.first : document_.entries[parent.lastChild].next) = child;
    parent.lastChild = child;
    parent.entry.keySigns |= Document::signOf(document_.entries[child].key);
  }

  // A quick test that lets most mappings through. It may say yes wrongly, but never no.
  bool mayRepeatOrMerge() {
    std::bitset<512> seen;
    for (Id id = open().entry.first; id != none; id = document_.entries[id].next) {
      const std::string_view key = document_.entries[id].key;
      if (key.empty() || key.front() == '<') return true;
      const auto letter = [&](std::size_t at) -> std::size_t { return static_cast<unsigned char>(key[at]); };
      const std::size_t sign =
          (key.size() * 67 + letter(0) * 23 + letter(key.size() / 2) * 5 + letter(key.size() - 1)) % seen.size();
      if (seen[sign]) return true;
      seen[sign] = true;
    }
    return false;
  }

  // Refuses repeated keys and expands "<<".
  void finishMap() {
    if (!mayRepeatOrMerge()) return;
    auto& entries = document_.entries;
    keys_.clear();
    Id merged = none;
    for (Id id = open().entry.first; id != none; id = entries[id].next) {
      keys_.emplace_back(entries[id].key, id);
      if (entries[id].key == "<<") merged = id;
    }
    // By length first, which settles most comparisons without reading the text.
    const auto order = [](const auto& key) { return std::tuple(key.first.size(), key.first, key.second); };
    std::ranges::sort(keys_, {}, order);
    const auto twin = std::ranges::adjacent_find(keys_, {}, &std::pair<std::string_view, Id>::first);
    if (twin != keys_.end() && !sink_.allowRepeatedKeys) refuseRepeatedKey(twin->second, std::next(twin)->second);
    if (merged != none) merge(merged);
  }

  [[noreturn]] void refuseRepeatedKey(Id first, Id second) const {
    const Value repeated(&document_, second);
    const bool startsObject = std::ranges::count(keys_, "apiVersion", &std::pair<std::string_view, Id>::first) > 1;
    repeated.fail(std::format("{} appears twice, first on line {}.", repeated.subject(), document_.entries[first].line),
                  startsObject ? "Put a line with \"---\" between two objects." : "Remove one, or join them.");
  }

  void merge(Id mergeKey) {
    auto& entries = document_.entries;
    const Document::Entry source = entries[mergeKey];
    std::unordered_set<std::string_view> present;
    Id member = std::exchange(open().entry.first, none);
    for (open().lastChild = none; member != none;) {
      const Id id = std::exchange(member, std::exchange(entries[member].next, none));
      if (id == mergeKey) continue;
      present.insert(entries[id].key);
      link(open(), id);
    }
    const auto copyMembers = [&](Document::Entry map) {
      if (map.kind != Kind::Map) Value(&document_, mergeKey).fail("\"<<\" can only merge mappings.");
      for (Id id = map.first; id != none; id = entries[id].next) {
        Document::Entry copy = entries[id];
        copy.next = none;
        if (present.insert(copy.key).second) link(open(), store(copy));
      }
    };
    if (source.kind != Kind::List) return copyMembers(source);
    for (Id id = source.first; id != none; id = entries[id].next) copyMembers(entries[id]);
  }

  const YamlSink& sink_;
  int linesBefore_;
  Document document_;
  std::size_t keptUpTo_ = 0;  // entries that later ones may still refer to
  std::unordered_map<std::string_view, Level::Open> anchors_;
  std::int64_t aliased_ = 0;
  std::vector<std::pair<std::string_view, Id>> keys_;
  std::deque<std::string> grownScalars_;
  yml::TagDirectives directives_;
  yml::TagCache tags_;
};

struct ErrorContext {
  Place start;
  std::string_view text;
};

[[noreturn]] void throwParseError(c4::csubstr message, const yml::ErrorDataParse& error, void* data) {
  const auto& [start, text] = *static_cast<const ErrorContext*>(data);
  const std::size_t offset = std::min(error.ymlloc.offset, text.size());
  const std::size_t lineStart = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  const std::string_view line = text.substr(lineStart, text.find('\n', offset) - lineStart);
  std::string mend = "Check the indentation, quotes and brackets here and on the line before.";
  if (line.substr(0, line.find_first_not_of(" \t")).contains('\t')) mend = "Indent with spaces, not tabs.";
  const std::string_view upToHere = text.substr(0, lineStart + line.size());
  if (upToHere.contains(":\u00A0")) mend = "A no-break space follows a colon. Type a plain space there.";

  if (line.contains("{{")) mend = "If this is a Helm template, render it first with \"helm template\".";
  if (trim(line) == "..." || trim(line).starts_with("…"))
    mend = "If this stands for lines that were left out, remove it.";
  throw InputError({.file = start.file, .line = start.line + static_cast<int>(error.ymlloc.line)},
                   std::format("This is not valid YAML or JSON: {}.", trim(viewOf(message).substr(0, 100))), mend);
}

[[noreturn]] void throwBasicError(c4::csubstr message, const yml::ErrorDataBasic& /*error*/, void* data) {
  throw InputError(static_cast<const ErrorContext*>(data)->start,
                   std::format("This is not valid YAML or JSON: {}.", viewOf(message).substr(0, 100)));
}

// The length of a start of the text that is all ASCII, without a zero byte. It looks at eight bytes at a time.
std::size_t asciiPrefix(std::string_view text) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::size_t size = 0;
  for (std::uint64_t word = 0; size + sizeof word <= text.size(); size += sizeof word) {
    std::memcpy(&word, text.data() + size, sizeof word);
    if (((word | (word - ones)) & (ones << 7U)) != 0) break;
  }
  return size;
}

}  // namespace

std::string decodeText(std::string bytes, const std::string& file) {
  constexpr const char* mend = "Save it as UTF-8 text.";
  if (const bool little = bytes.starts_with("\xFF\xFE"); little || bytes.starts_with("\xFE\xFF")) {
    std::u16string units(bytes.size() / 2 - 1, u'\0');
    std::memcpy(units.data(), bytes.data() + 2, units.size() * 2);
    for (char16_t& unit : units) unit = little ? unit : std::byteswap(unit);
    try {
      bytes = utf8::utf16to8(units);
    } catch (const utf8::exception&) {
      throw InputError({.file = file}, "This UTF-16 text is damaged.", mend);
    }
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  // Most input is ASCII, which needs no further look.
  const auto unusual = bytes.begin() + static_cast<std::ptrdiff_t>(asciiPrefix(bytes));
  const auto bad = std::min(utf8::find_invalid(unusual, bytes.end()), std::find(unusual, bytes.end(), '\0'));
  if (bad != bytes.end()) {
    throw InputError({.file = file, .line = 1 + static_cast<int>(std::count(bytes.begin(), bad, '\n'))},
                     "This is not UTF-8 text.", mend);
  }
  std::size_t kept = bytes.find('\r');
  if (kept == std::string::npos) return bytes;
  for (std::size_t at = kept; at < bytes.size(); ++at) {
    if (bytes[at] != '\r' || bytes[at + 1] != '\n') bytes[kept++] = bytes[at] == '\r' ? '\n' : bytes[at];
  }
  bytes.resize(kept);
  return bytes;
}

void readYaml(std::string text, const Place& start, const YamlSink& sink) {
  ErrorContext context{.start = start, .text = text};
  yml::Callbacks callbacks;
  callbacks.set_user_data(&context).set_error_parse(throwParseError).set_error_basic(throwBasicError);
  DocumentBuilder builder(callbacks, start, sink);
  yml::ParseEngine<DocumentBuilder>(&builder).parse_in_place_ev({}, {text.data(), text.size()});
}

}  // namespace fairground

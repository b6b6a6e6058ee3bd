#include "native/files.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <format>
#include <memory>

#include "core/io/input.h"
#include "core/io/link.h"
#include "core/model/limits.h"

namespace fairground {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

[[noreturn]] void refuse(const fs::path& path, std::string_view verb, std::string_view why) {
  throw InputError({.file = path.string()}, std::format("This cannot be {}: {}.", verb, why));
}

}  // namespace

std::string FoundFile::name() const { return path == "-" ? "<stdin>" : isLink(path) ? "<link>" : path; }

std::string FoundFile::read() const {
  if (isLink(path)) return path;
  return inFolder && !Input::mayHoldManifests(path) ? "" : readFile(path);
}

std::vector<FoundFile> filesAt(const std::vector<std::string>& paths) {
  std::vector<FoundFile> files;
  for (const std::string& path : paths) {
    std::error_code error;
    if (!fs::is_directory(path, error)) {
      files.push_back({.path = path});
      continue;
    }
    const auto first = std::ssize(files);
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file()) {
        files.push_back({.path = entry->path().string(), .inFolder = true});
      }
    }
    if (error) refuse(path, "read", error.message());
    if (std::ssize(files) == first) refuse(path, "read", "the folder is empty");
    std::ranges::sort(files.begin() + first, files.end(), {}, &FoundFile::path);
  }
  return files;
}

std::string readFile(const fs::path& path) {
  const File opened(path == "-" ? nullptr : std::fopen(path.c_str(), "rb"));
  std::FILE* file = path == "-" ? stdin : opened.get();
  if (file == nullptr) refuse(path, "read", std::strerror(errno));
  std::error_code unsized;
  const std::uintmax_t expected = fs::file_size(path, unsized);
  std::string text;
  for (std::uintmax_t wanted = unsized ? 1 << 16 : expected + 1; std::feof(file) == 0; wanted = text.size() * 2) {
    if ((unsized ? text.size() : expected) > limits::fileBytes)
      refuse(path, "read", "it is larger than the limit of 2 GB");
    const std::size_t held = text.size();
    text.resize_and_overwrite(
        std::min<std::uintmax_t>(wanted, limits::fileBytes + 1),
        [&](char* data, std::size_t size) { return held + std::fread(data + held, 1, size - held, file); });
    if (std::ferror(file) != 0) refuse(path, "read", std::strerror(errno));
  }
  return text;
}

void writeFileAtomically(const fs::path& path, std::string_view text) {
  std::error_code error;
  const fs::path target = fs::is_symlink(path, error) ? fs::weakly_canonical(path, error) : path;
  const fs::path partial = std::format("{}.{}.partial", target.string(), getpid());
  const File file(std::fopen(partial.c_str(), "wb"));
  if (!file) refuse(path, "saved", std::strerror(errno));
  if (const auto existing = fs::status(target, error); !error) fs::permissions(partial, existing.permissions(), error);
  if (std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() && std::fflush(file.get()) == 0 &&
      fsync(fileno(file.get())) == 0 && std::rename(partial.c_str(), target.c_str()) == 0) {
    return;
  }
  const std::string why = std::strerror(errno);
  fs::remove(partial, error);
  refuse(path, "saved", why);
}

}  // namespace fairground

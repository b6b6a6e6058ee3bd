#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace fairground {

struct FoundFile {
  std::string path;
  bool inFolder = false;

  std::string name() const;
  // Empty for a file of a folder that cannot be a manifest.
  std::string read() const;
};

// Each function here throws InputError.

// A link stands for its scenario. A folder stands for the files below it that are not hidden, in order of name.
std::vector<FoundFile> filesAt(const std::vector<std::string>& paths);

// "-" is standard input.
std::string readFile(const std::filesystem::path& path);

// The file is either as it was or wholly new, even if the program dies.
void writeFileAtomically(const std::filesystem::path& path, std::string_view text);

}  // namespace fairground

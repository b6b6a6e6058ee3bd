#pragma once

#include <filesystem>
#include <string>

namespace fairground {

// "-" is standard input. Both throw InputError.
std::string readFile(const std::filesystem::path& path);

// The file is either as it was or wholly new, even if the program dies.
void writeFileAtomically(const std::filesystem::path& path, std::string_view text);

}  // namespace fairground

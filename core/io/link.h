#pragma once

#include <string>

#include "core/model/time.h"

// A link carries a scenario in its fragment, which a browser sends to no server. docs/sharing.md has the format.
namespace fairground {

struct Linked {
  std::string scenario;  // as text
  Time time{};
  std::size_t step = 0;
};

// Where tools/serve puts the browser app.
inline constexpr std::string_view localSite = "http://127.0.0.1:8000/";

// Throws InputError if it would be too long to pass around.
std::string linkTo(std::string_view site, const Linked& linked);

// Whether the text is a link and nothing else, sound or not.
bool isLink(std::string_view text);

// Throws InputError.
Linked readLink(std::string_view link);

}  // namespace fairground

#include "core/io/link.h"

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>
#include <boost/beast/zlib.hpp>
#include <boost/crc.hpp>
#include <format>
#include <ranges>

#include "core/model/input_error.h"
#include "core/model/text.h"

namespace fairground {
namespace {

namespace base64 = boost::beast::detail::base64;
namespace zlib = boost::beast::zlib;

constexpr std::string_view linkMark = "#fairground";
constexpr std::string_view linkVersion = "1";
constexpr std::size_t longestLink = 32'000;
constexpr std::size_t mostLinkedBytes = 4'000'000;

std::string checksumOf(std::string_view text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return std::format("{:08x}", crc.checksum());
}

// One pass of a zlib stream, into at most `room` bytes. Empty if that does not reach its end.
std::string through(auto stream, std::string_view input, std::size_t room, zlib::Flush flush) {
  std::string output(room, '\0');
  zlib::z_params buffers{
      .next_in = input.data(), .avail_in = input.size(), .next_out = output.data(), .avail_out = room};
  boost::system::error_code ending;
  stream.write(buffers, flush, ending);
  output.resize(ending == zlib::error::end_of_stream ? buffers.total_out : 0);
  return output;
}

[[noreturn]] void refuseLink() {
  throw InputError({}, "This link is damaged, and was probably cut short on its way.",
                   "Ask for it again, or for the scenario as a file.");
}

}  // namespace

std::string linkTo(std::string_view site, const Linked& linked) {
  const std::string payload = std::format("{} {}\n{}", linked.time.count(), linked.step, linked.scenario);
  const std::string packed = payload.size() < mostLinkedBytes
                                 ? through(zlib::deflate_stream(), payload, longestLink * 3 / 4, zlib::Flush::finish)
                                 : "";
  if (packed.empty()) throw InputError({}, "This scenario is too large for a link.", "Share it as a file.");
  std::string letters(base64::encoded_size(packed.size()), '\0');
  letters.resize(base64::encode(letters.data(), packed.data(), packed.size()));
  std::erase(letters, '=');
  std::ranges::replace(letters, '+', '-');
  std::ranges::replace(letters, '/', '_');
  // The checksum comes last, since chat programs drop a final "-" or "_" from a link.
  return std::format("{}{}{}.{}.{}", site.substr(0, site.find('#')), linkMark, linkVersion, letters,
                     checksumOf(payload));
}

bool isLink(std::string_view text) {
  text = trim(text);
  const std::size_t mark = text.size() < 2 * longestLink ? text.find(linkMark) : std::string_view::npos;
  const bool address = mark == 0 || text.starts_with("http") || text.starts_with("file:") || text.starts_with("<http");
  return mark != std::string_view::npos && address &&
         text.substr(0, mark).find_first_of(" \n") == std::string_view::npos &&
         text.find_first_of("0123456789", mark) == mark + linkMark.size();
}

Linked readLink(std::string_view link) {
  // Mail wraps long lines, and puts a link in angle brackets.
  std::string fragment(link.substr(link.find(linkMark) + linkMark.size()));
  std::erase_if(fragment, [](char c) { return std::string_view(" \r\n>").contains(c); });
  const auto parts = split(fragment, '.');
  if (parts[0] != linkVersion)
    throw InputError({}, "This link was made by a later release of Fairground.", "Open it with that one.");
  if (parts.size() < 3) refuseLink();
  std::string letters(parts[1]);
  std::ranges::replace(letters, '-', '+');
  std::ranges::replace(letters, '_', '/');
  std::string packed(letters.size(), '\0');
  packed.resize(base64::decode(packed.data(), letters.data(), letters.size()).first);
  packed.append(8, '\0');  // the decoder looks a few bits ahead
  const std::string payload = through(zlib::inflate_stream(), packed, mostLinkedBytes, zlib::Flush::sync);
  const std::size_t lineEnd = payload.find('\n');
  const auto cursor = split(std::string_view(payload).substr(0, lineEnd), ' ');
  if (checksumOf(payload) != parts[2] || lineEnd == std::string::npos || cursor.size() != 2) refuseLink();
  constexpr std::int64_t latest = std::int64_t{1} << 48U;
  const auto number = [&](std::size_t index, std::int64_t most) {
    return std::clamp<std::int64_t>(parseInteger(cursor[index]).value_or(0), 0, most);
  };
  return {.scenario = payload.substr(lineEnd + 1),
          .time = Time(number(0, latest)),
          .step = static_cast<std::size_t>(number(1, 1'000'000'000))};
}

}  // namespace fairground

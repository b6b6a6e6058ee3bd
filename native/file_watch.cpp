#include "native/file_watch.h"

#include <condition_variable>
#include <mutex>
#include <utility>

#include "core/model/input_error.h"
#include "native/files.h"

namespace fairground {
namespace {

using Stamps = std::vector<std::tuple<std::string, std::filesystem::file_time_type, std::uintmax_t>>;

Stamps stampsOf(const std::vector<std::string>& paths) {
  Stamps stamps;
  try {
    for (const FoundFile& file : filesAt(paths)) {
      std::error_code missing;
      stamps.emplace_back(file.path, std::filesystem::last_write_time(file.path, missing),
                          std::filesystem::file_size(file.path, missing));
    }
  } catch (const InputError&) {
    return {};  // reading them again will say what is wrong
  }
  return stamps;
}

}  // namespace

FileWatch::FileWatch(std::vector<std::string> paths, std::function<void()> onChange) : paths_(std::move(paths)) {
  poller_ = std::jthread(
      [this, onChange = std::move(onChange), known = stampsOf(paths_)](const std::stop_token& stop) mutable {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any sleeper;
        const auto stopped = [&] { return stop.stop_requested(); };
        for (Stamps last = known; !sleeper.wait_for(lock, stop, std::chrono::milliseconds(150), stopped);) {
          const Stamps before = std::exchange(last, stampsOf(paths_));
          if (last != before || last == known) continue;
          known = last;
          changed_ = true;
          onChange();
        }
      });
}

}  // namespace fairground

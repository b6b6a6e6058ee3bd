#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>
#include <vector>

namespace fairground {

// Notices when files or folders have been rewritten. It polls, so that it also follows editors that replace a file by
// renaming another, and files on network mounts.
class FileWatch {
 public:
  // `onChange` is called from another thread, once the files have stopped changing.
  FileWatch(std::vector<std::string> paths, std::function<void()> onChange);

  const std::vector<std::string>& paths() const { return paths_; }
  // True once for each change.
  bool takeChange() { return changed_.exchange(false); }

 private:
  std::vector<std::string> paths_;
  std::atomic<bool> changed_ = false;
  std::jthread poller_;
};

}  // namespace fairground

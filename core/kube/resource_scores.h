// Kubernetes 1.35, pkg/scheduler/framework/plugins/noderesources.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/kube/pod_view.h"

namespace fairground::kube {

// How a pod's requests would sit on each node, from 0 to 100. All inline, since a large cycle asks millions of times.
class ResourceScores {
 public:
  explicit ResourceScores(const Usage& pod)
      : cpu_(static_cast<double>(pod.cpu)),
        memory_(static_cast<double>(pod.memory)),
        gpus_(static_cast<double>(pod.gpus)),
        paddedCpu_(static_cast<double>(pod.paddedCpu)),
        paddedMemory_(static_cast<double>(pod.paddedMemory)),
        asksNothing_(pod.cpu == 0 && pod.memory == 0 && pod.gpus == 0),
        asksGpus_(pod.gpus != 0) {}

  std::int64_t leastRequested(const PodView::Host& host) const {
    return meanPercentage(host, [](double requested, double size) { return size - requested; });
  }

  std::int64_t mostRequested(const PodView::Host& host) const {
    return meanPercentage(host, [](double requested, double /*size*/) { return requested; });
  }

  std::int64_t balance(const PodView::Host& host) const {
    if (asksNothing_) return 0;
    const auto part = [](std::int64_t used, double asked, double size) {
      return std::min((static_cast<double>(used) + asked) / size, 1.0);
    };
    const auto ofCpu = [&] { return part(host.usage.cpu, cpu_, host.cpu); };
    const auto ofMemory = [&] { return part(host.usage.memory, memory_, host.memory); };
    const auto ofGpus = [&] { return part(host.usage.gpus, gpus_, host.gpus); };
    // A resource that the node lacks is left out.
    const bool withGpus = asksGpus_ && host.gpus != 0;
    double spread = 0;
    if (host.cpu != 0 && host.memory != 0) {
      spread = withGpus ? deviation(ofCpu(), ofMemory(), ofGpus()) : deviation(ofCpu(), ofMemory());
    } else if (withGpus && (host.cpu != 0 || host.memory != 0)) {
      spread = deviation(host.cpu != 0 ? ofCpu() : ofMemory(), ofGpus());
    }
    return static_cast<std::int64_t>((1 - spread) * 100);
  }

 private:
  static double deviation(double first, double second) { return std::abs((first - second) / 2); }

  static double deviation(double first, double second, double third) {
    const double mean = (first + second + third) / 3;
    const auto square = [&](double part) { return (part - mean) * (part - mean); };
    return std::sqrt((square(first) + square(second) + square(third)) / 3);
  }

  // The mean over cpu and memory of a whole percentage. Dividing doubles floors as integers do below 90 TB, and faster.
  std::int64_t meanPercentage(const PodView::Host& host, const auto& part) const {
    const auto percentage = [&](std::int64_t used, double asked, double size) -> std::int64_t {
      if (size == 0) return 0;
      const double requested = std::min(std::max(static_cast<double>(used) + asked, 0.0), size);
      return static_cast<std::int64_t>(part(requested, size) * 100 / size);
    };
    const std::int64_t total = percentage(host.usage.paddedCpu, paddedCpu_, host.cpu) +
                               percentage(host.usage.paddedMemory, paddedMemory_, host.memory);
    return host.cpu != 0 && host.memory != 0 ? total / 2 : total;
  }

  double cpu_;
  double memory_;
  double gpus_;
  double paddedCpu_;
  double paddedMemory_;
  bool asksNothing_;
  bool asksGpus_;
};

}  // namespace fairground::kube

// Kubernetes 1.35, pkg/scheduler/framework/plugins/noderesources.
#pragma once

#include "core/kube/lanes.h"
#include "core/kube/pod_view.h"

namespace fairground::kube {

// How a pod's requests would sit on two nodes, in whole points from 0 to 100. A large cycle asks millions of times.
class ResourceScores {
 public:
  ResourceScores(const Usage& pod, const PodView::Load& first, const PodView::Load& second)
      : pod_(pod), first_(first), second_(second), cpu_{first.cpu, second.cpu}, memory_{first.memory, second.memory} {}

  Lanes leastRequested() const {
    return meanPercentage([](Lanes requested, Lanes size) { return size - requested; });
  }

  Lanes mostRequested() const {
    return meanPercentage([](Lanes requested, Lanes /*size*/) { return requested; });
  }

  // From the deviation among the parts that would be used. A resource that the node lacks is left out.
  Lanes balance() const {
    if (pod_.cpu == 0 && pod_.memory == 0 && pod_.gpus == 0) return both(0);
    const Lanes cpus = least(withPod(&Usage::cpu) / cpu_, both(1));
    const Lanes bytes = least(withPod(&Usage::memory) / memory_, both(1));
    const Lanes smaller = least(cpu_, memory_);
    Lanes spread = smaller != 0 ? deviation(cpus, bytes) : both(0);
    if (pod_.gpus != 0) {
      const Lanes devices{first_.gpus, second_.gpus};
      const Lanes gpus = least(withPod(&Usage::gpus) / devices, both(1));
      const Lanes withOne = cpu_ + memory_ != 0 ? deviation(cpu_ != 0 ? cpus : bytes, gpus) : both(0);
      spread = devices == 0 ? spread : smaller != 0 ? deviation(cpus, bytes, gpus) : withOne;
    }
    // Use that has wrapped round can take this far below 0.
    const Lanes points = (1 - spread) * 100;
    const auto whole = [](double value) { return static_cast<double>(static_cast<std::int64_t>(value)); };
    return Lanes{whole(points[0]), whole(points[1])};
  }

 private:
  static Lanes deviation(Lanes first, Lanes second) { return most(first - second, second - first) / 2; }

  static Lanes deviation(Lanes first, Lanes second, Lanes third) {
    const Lanes mean = (first + second + third) / 3;
    const auto square = [&](Lanes part) { return (part - mean) * (part - mean); };
    return roots((square(first) + square(second) + square(third)) / 3);
  }

  Lanes withPod(std::int64_t Usage::* part) const {
    return Lanes{static_cast<double>(first_.usage.*part), static_cast<double>(second_.usage.*part)} +
           static_cast<double>(pod_.*part);
  }

  // The mean over cpu and memory of a whole percentage. Dividing doubles floors as integers do below 90 TB, and faster.
  Lanes meanPercentage(const auto& part) const {
    const auto percentage = [&](Lanes requested, Lanes size) {
      return truncated(size == 0 ? both(0) : part(least(most(requested, both(0)), size), size) * 100 / size);
    };
    const Lanes total =
        percentage(withPod(&Usage::paddedCpu), cpu_) + percentage(withPod(&Usage::paddedMemory), memory_);
    return least(cpu_, memory_) != 0 ? truncated(total / 2) : total;
  }

  const Usage& pod_;
  const PodView::Load& first_;
  const PodView::Load& second_;
  Lanes cpu_;
  Lanes memory_;
};

}  // namespace fairground::kube

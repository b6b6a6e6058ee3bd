#pragma once

#include "core/volcano/plugin.h"

namespace fairground::volcano {

// A session's plugins, and the rules by which their answers combine.
class Tiers {
 public:
  struct Member {
    Plugin* plugin = nullptr;
    std::string_view name;
    int tier = 0;  // from 1
  };

  explicit Tiers(Session& session) : session_(session) {}

  void open();
  void close();

  std::span<const Member> asked(Hook hook) const { return members_[static_cast<std::size_t>(hook)]; }

  bool queueBefore(QueueId left, QueueId right) const { return rankQueues(left, right).sign < 0; }
  bool jobBefore(JobId left, JobId right) const { return rankJobs(left, right).sign < 0; }
  bool taskBefore(PodId left, PodId right) const;
  bool victimQueueBefore(QueueId left, QueueId right, QueueId claimant) const;
  bool victimBefore(PodId left, PodId right, QueueId claimant) const;

  // Whether only the pods' UIDs decide between them, and those are random.
  bool tasksTieOnUid(PodId left, PodId right) const;
  bool victimsTieOnUid(PodId left, PodId right) const;
  bool uidBefore(PodId left, PodId right) const;

  // Each records why the first goes before the second.
  void explainQueueOrder(QueueId first, QueueId second) const;
  void explainJobOrder(JobId first, JobId second) const;

  bool passesVote(Hook hook, const JobRecord& job) const;
  bool allHold(Hook hook, const JobRecord& job) const;
  bool starving(const JobRecord& job) const;
  bool overused(QueueId queue) const;
  bool allow(Hook hook, QueueId queue, const Amounts& request) const;

  // Leaves the victims in ballot.approved.
  void chooseVictims(Ballot& ballot) const;

  void charge(const Task& task, int sign) const;

 private:
  // One entry of the configuration that names a modelled plugin.
  struct Listing {
    const PluginType* type = nullptr;
    const PluginOption* option = nullptr;
    int tier = 0;
    std::size_t answeredBy = 0;  // a plugin that is listed twice is built twice, and the later one answers for both
  };

  void readListings();
  Ranking rankQueues(QueueId left, QueueId right) const;
  Ranking rankJobs(JobId left, JobId right) const;
  Ranking rankJobsByPlugins(JobId left, JobId right) const;
  int rankTasksWithoutUid(PodId left, PodId right) const;
  void noteUnasked(std::span<const Member> later) const;

  Session& session_;
  const Config* listed_ = nullptr;
  std::vector<Listing> listings_;
  std::vector<std::unique_ptr<Plugin>> plugins_;
  std::array<std::vector<Member>, hookCount> members_;
};

}  // namespace fairground::volcano

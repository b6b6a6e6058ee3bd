#pragma once

#include "core/volcano/plugins/plugins.h"

namespace fairground::volcano {

// What an admitted job has yet to take of its minimum. Empty for other jobs.
Amounts stillInqueue(const JobRecord& job);

// Gated pods cannot start, so they reserve nothing.
Amounts lessGated(const JobRecord& job, const Amounts& amounts);

// "queue resource quota insufficient: insufficient cpu, insufficient memory".
std::string shortageMessage(const World& world, std::string_view prefix, std::string_view verb, ResourceSet lacking);

// The books and rules that proportion and capacity share.
class QueuePlugin : public Plugin {
 public:
  Vote vote(Hook hook, const JobRecord& job) override;
  bool surelyRefuses(const JobRecord& job) const override;
  void charge(const Task& task, int sign) override;

 protected:
  struct Ledger {
    std::vector<QueueId> ancestors;  // from the root down; only in a hierarchy
    Amounts allocated;               // with pipelined tasks
    Amounts request;
    Amounts inqueue;
    Amounts elastic;
    Amounts ceiling;  // Volcano's realCapability
    Amounts deserved;
    double share = 0;
    mutable bool knownSound = false;  // its elastic use lies within its use

    // What the queue would be committed to with a job's minimum, elastic use included.
    double committedWith(const Amounts& needs, ResourceId id) const { return needs[id] + allocated[id] + inqueue[id]; }
    double bindingWith(const Amounts& needs, ResourceId id) const { return committedWith(needs, id) - elastic[id]; }
  };

  QueuePlugin(Session& session, Hooks declared, std::string_view name);

  // Call once ancestors are known.
  void countJobs();
  void setFlatCeilings();
  void reckonCeiling(QueueId queue, const Amounts& total, const Amounts& unpromised) const;

  // Call once deserved is known.
  void publish();

  virtual double shareOf(const Ledger& ledger) const = 0;

  // Each records a refusal.
  bool isOpen(QueueId queue) const;
  bool staysWithin(QueueId queue, const Amounts& request, const Amounts& limit, const Rule* within,
                   const Rule& beyond) const;

  Ranking rankByPriority(QueueId left, QueueId right) const;
  static Ranking rankByShare(const Ledger& left, const Ledger& right);

  std::vector<Ledger> ledgers_;  // by queue
  std::vector<QueueId> queues_;  // those that exist
  std::string_view name_;

 private:
  std::string bookersOf(QueueId queue, ResourceId resource) const;
  bool hasRoomToAdmit(QueueId queue, const JobRecord& job) const;

  mutable ResourceId scarce_ = cpu;  // what the last job that was sure to be refused lacked
};

}  // namespace fairground::volcano

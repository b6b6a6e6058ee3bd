#pragma once

#include "core/engine/scheduler.h"

namespace fairground::volcano {

class Session;

struct ActionType {
  Choice choice;
  void (*run)(Session& session);
};

std::span<const ActionType> actionTypes();

void enqueue(Session& session);
void allocate(Session& session);
void backfill(Session& session);
void preempt(Session& session);
void reclaim(Session& session);
void gangPreempt(Session& session);
void gangReclaim(Session& session);
void shuffle(Session& session);

}  // namespace fairground::volcano

// Who takes part in each round.
#include "nav/crowd/step.h"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <utility>

namespace flownav::internal {
namespace {

void MakeRoom(Step& step) {
  const size_t needed = step.roster.SlotCount() + (kPacksAhead + 1) * kPackSize;
  if (needed <= step.bodies.size()) return;
  const size_t room = (needed + needed / 4 + kBatchSize) / kBatchSize * kBatchSize;
  const auto resize = [&](auto&... arrays) { (arrays.resize(room), ...); };
  resize(step.left, step.came_from, step.bodies, step.plans, step.vehicles, step.courses,
         step.strides, step.at, step.next, step.detours, step.claims);
  step.slots.reserve(room);
  step.packs = std::make_unique_for_overwrite<Pack[]>(room / kPackSize);
  step.woken = std::vector<std::atomic<bool>>(room);
  step.refiled.MakeRoom(room);
  step.unfinished.MakeRoom(room);
}

// Everyone in the blocks round the striders. Who those are decides the order of the bins, so it
// must follow from the state alone.
HWY_FLATTEN void ChooseBystanders(Step& step) {
  const AgentIndex& index = step.roster.index();
  step.seen_blocks.resize(index.buckets());  // Refiling in any round can add buckets.
  const uint64_t stamp = ++step.rounds << 32;
  const auto choose_block = [&](uint32_t block) {
    uint64_t& seen = step.seen_blocks[index.BucketOf(block)];
    if (std::exchange(seen, stamp | block) == (stamp | block)) return;
    index.ForEachIn(block, [&](uint32_t slot) { step.chosen.Set(slot, true); });
  };
  // The members of an army mostly ask for the same blocks.
  std::array<uint64_t, 256> asked;
  asked.fill(~uint64_t{0});
  const auto choose_blocks = [&](AgentIndex::Blocks blocks) {
    const uint64_t key = blocks.Key();
    if (std::exchange(asked[key * 0x9e3779b97f4a7c15 >> 56], key) == key) return;
    blocks.ForEach(choose_block);
  };
  step.striders.ForEach([&](uint32_t slot) {
    const Disc disc = step.roster.discs()[slot];
    const Vec2 reach = Vec2{kLook, kLook} * disc.radius;
    index.ForEachLevel(disc.center - reach, disc.center + reach, kLook, choose_blocks);
  });
}

}  // namespace

void BatchLists::MakeRoom(size_t bodies) {
  lists_.resize(std::max(lists_.size(), bodies / kBatchSize + 1));
  for (List& list : lists_) list.slots.reserve(kBatchSize);
}

void BatchLists::Drain(absl::FunctionRef<void(uint32_t)> visit) {
  for (List& list : lists_) {
    for (const uint32_t slot : list.slots) visit(slot);
    list.slots.clear();
  }
}

void BeginSubstep(Step& step, float duration, bool starts_tick) {
  MakeRoom(step);
  step.duration = duration;
  step.starts_tick = starts_tick;
  step.observed = step.roster.observer() != nullptr && step.roster.observer()->WantsStrides();
  step.round = 0;
  step.striders = step.roster.awake();
}

void ChooseBodies(Step& step) {
  step.any_slipping = false;
  // A few more bodies cost less than finding out which of them are near.
  const SlotSet& active = step.roster.active();
  const bool takes_all = active.size() - step.striders.size() <= step.striders.size() / 4;
  step.chosen = takes_all ? active : step.striders;
  if (!takes_all) ChooseBystanders(step);
  step.slots.clear();
  step.chosen.ForEach([&](uint32_t slot) { step.slots.push_back(slot); });
  step.bins.Sort(step.slots, step.roster.discs());
}

void ForEachBatch(Step& step, absl::FunctionRef<void(const Batch&)> work) {
  const auto count = static_cast<uint32_t>(step.slots.size());
  if (count <= kBatchSize) return work({0, 0, count});
  step.executor.ParallelFor((count + kBatchSize - 1) / kBatchSize, [&](size_t job) {
    const auto number = static_cast<uint32_t>(job);
    work({number, number * kBatchSize, std::min((number + 1) * kBatchSize, count)});
  });
}

void ReportStrides(Step& step) {
  CrowdObserver& observer = *step.roster.observer();
  step.striders.ForEach([&](uint32_t slot) {
    const Vec2 to = step.roster.agent(slot).options.position;
    if (to != step.came_from[slot]) observer.OnStride(slot, step.came_from[slot], to);
  });
}

bool EndRound(Step& step) {
  Roster& roster = step.roster;
  step.refiled.Drain([&](uint32_t slot) {
    roster.Refile(slot);
    roster.SetAwake(slot, roster.agent(slot).awake);
  });
  roster.ForgetOldWalls();
  const bool any_bystanders = step.slots.size() > step.striders.size();
  for (uint32_t place = 0; any_bystanders && place < step.slots.size(); ++place) {
    if (!step.woken[place].load(std::memory_order_relaxed)) continue;
    step.woken[place].store(false, std::memory_order_relaxed);
    roster.SetAwake(step.bins.slots()[place], true);
  }

  step.striders.Clear();
  step.unfinished.Drain([&](uint32_t slot) { step.striders.Set(slot, true); });
  ++step.round;
  return step.striders.size() > 0;
}

}  // namespace flownav::internal

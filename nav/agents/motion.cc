// The order of the phases, and who takes part. The phases themselves are in embody.cc,
// walking.cc, slipping.cc, contact.cc and commit.cc.
#include "nav/agents/motion.h"

#include <algorithm>

namespace flownav::internal {

absl::Span<const Outcome> Motion::Run(float dt, bool first, CrowdObserver* observer) {
  keeps_turns_ = observer != nullptr && observer->WantsStrides();
  any_jammed_ = false;
  MakeRoom();
  ChooseBodies(dt);
  const auto each_deferred = [&](auto work) {
    for (Batch& batch : batches_) {
      for (const uint32_t place : batch.deferred) work(place);
    }
  };

  ForEachBatch(
      [&](uint32_t begin, uint32_t end, Batch& batch) { EmbodyAll(begin, end, dt, batch); });
  unsolved_.clear();
  each_deferred([&](uint32_t place) {
    const uint32_t slot = bins_.slots()[place];
    if (roster_.agent(slot).moving()) unsolved_.push_back(slot);
  });
  if (!unsolved_.empty()) pilot_.Prefetch(unsolved_);
  each_deferred([&](uint32_t place) { Embody(bins_.slots()[place], place, dt, true); });

  ForEachBatch([&](uint32_t begin, uint32_t end, Batch& batch) {
    batch.deferred.clear();
    for (uint32_t place = begin; place < end; place += kPackSize) SteerPack(place, dt, batch);
  });
  each_deferred([&](uint32_t place) { Steer(place, dt, true); });

  for (int pass = 0; pass < kPasses; ++pass, at_.swap(next_)) {
    ForEachBatch([&](uint32_t begin, uint32_t end, Batch&) { Separate(begin, end); });
  }
  ForEachBatch(
      [&](uint32_t begin, uint32_t end, Batch& batch) { CommitAll(begin, end, dt, first, batch); });
  Collect();
  if (keeps_turns_) ReportWays(*observer);
  return outcomes_;
}

void Motion::MakeRoom() {
  const size_t capacity = roster_.state().agents.size();
  const size_t needed = capacity + (kPacksAhead + 1) * kPackSize;
  if (needed > bodies_.size()) {
    const size_t room = (needed + needed / 4 + kBatchSize) / kBatchSize * kBatchSize;
    slots_.reserve(room);
    unsolved_.reserve(room);
    bodies_.resize(room);
    aims_.resize(room);
    plans_.resize(room);
    courses_.resize(room);
    at_.resize(room);
    next_.resize(room);
    packs_ = std::make_unique_for_overwrite<Pack[]>(room / kPackSize);
    woken_ = std::vector<std::atomic<bool>>(room);
    outcomes_.reserve(room);
    batches_.resize(room / kBatchSize);
    for (Batch& batch : batches_) {
      batch.deferred.reserve(kBatchSize);
      batch.refiled.reserve(kBatchSize);
      batch.outcomes.reserve(kBatchSize);
    }
  }
}

// Those who are awake, and the sleepers of the blocks round them. Which sleepers those are decides
// the order of the bins, so it must follow from the state alone.
void Motion::ChooseBodies(float dt) {
  chosen_ = roster_.awake();
  seen_blocks_.resize(roster_.index().buckets());
  if (chosen_.size() < roster_.size()) ChooseSleepers(dt);
  any_asleep_ = chosen_.size() > roster_.awake().size();
  slots_.clear();
  chosen_.ForEach([&](uint32_t slot) { slots_.push_back(slot); });
  bins_.Sort(slots_, roster_.discs(), profiles_.geometry().cell_size);
}

HWY_FLATTEN void Motion::ChooseSleepers(float dt) {
  const AgentIndex& index = roster_.index();
  const uint64_t stamp = pilot_.routes().substep() << 32;
  const auto choose_block = [&](uint32_t block) {
    if (std::exchange(seen_blocks_[index.BucketOf(block)], stamp | block) == (stamp | block))
      return;
    index.ForEachIn(block, [&](uint32_t slot) { chosen_.Set(slot, true); });
  };
  // The members of an army mostly ask for the same blocks.
  std::array<uint64_t, 256> asked;
  asked.fill(~uint64_t{0});
  const auto choose_blocks = [&](AgentIndex::Blocks blocks) {
    const uint64_t key = blocks.Key();
    if (std::exchange(asked[key * 0x9e3779b97f4a7c15 >> 56], key) != key)
      blocks.ForEach(choose_block);
  };
  int profile = -1;
  float least_cost = 1;
  roster_.awake().ForEach([&](uint32_t slot) {
    const Agent& agent = roster_.agent(slot);
    if (std::exchange(profile, agent.profile) != agent.profile) {
      least_cost = profiles_.grid(agent.profile).LeastCost();
    }
    const float travel = std::min(agent.speed / least_cost * dt, kMostStrides * StrideOf(agent));
    const float reach = kLook * agent.radius + travel;
    index.ForEachLevel(agent.position - Vec2{reach, reach}, agent.position + Vec2{reach, reach},
                       kLook, choose_blocks);
  });
}

void Motion::ForEachBatch(absl::FunctionRef<void(uint32_t, uint32_t, Batch&)> work) {
  const auto count = static_cast<uint32_t>(bins_.slots().size());
  if (count <= kBatchSize) return work(0, count, batches_[0]);
  executor_.ParallelFor((count + kBatchSize - 1) / kBatchSize, [&](size_t job) {
    const auto begin = static_cast<uint32_t>(job * kBatchSize);
    work(begin, std::min(begin + kBatchSize, count), batches_[job]);
  });
}

void Motion::Collect() {
  outcomes_.clear();
  for (Batch& batch : batches_) {
    for (const uint32_t slot : batch.refiled) {
      roster_.Place(slot);
      roster_.SetAwake(slot, roster_.agent(slot).awake);
    }
    outcomes_.insert(outcomes_.end(), batch.outcomes.begin(), batch.outcomes.end());
    batch.deferred.clear();
    batch.refiled.clear();
    batch.outcomes.clear();
  }
  for (uint32_t place = 0; any_asleep_ && place < bins_.slots().size(); ++place) {
    if (!woken_[place].load(std::memory_order_relaxed)) continue;
    woken_[place].store(false, std::memory_order_relaxed);
    roster_.SetAwake(bins_.slots()[place], true);
  }
}

// The bodies are done with, so each one's position serves to mark how far it has been reported.
void Motion::ReportWays(CrowdObserver& observer) {
  const auto go_on = [&](uint32_t place, Vec2 to) {
    Body& body = bodies_[place];
    if (to == body.position || roster_.agent(body.slot).external) return;
    observer.OnStride(body.slot, std::exchange(body.position, to), to);
  };
  for (Batch& batch : batches_) {
    for (const Turn& turn : batch.turns) go_on(turn.place, turn.position);
    batch.turns.clear();
  }
  for (uint32_t place = 0; place < bins_.slots().size(); ++place) {
    if (plans_[place].awake) go_on(place, at_[place]);
  }
  observer.OnSubstepEnd();
}

}  // namespace flownav::internal

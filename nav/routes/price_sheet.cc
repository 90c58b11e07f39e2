#include "nav/routes/price_sheet.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "nav/fields/line.h"
#include "nav/routes/vec.h"

namespace flownav::internal {
namespace {

// The most that delays add to a node. With no cap, a few units stray far round a jam.
constexpr float kDearestDelay = 3;
// More than that, so that a queue does not spill over into the other lane.
constexpr float kWrongLane = 4;
constexpr int kWidestLanes = 16;  // Nodes. A wider way sorts itself out.
constexpr int kLaneRun = 3;   // A lane is priced this far before and after where it was measured.
constexpr float kFine = 256;  // Parts of a step of delay, while it is summed.
constexpr uint32_t kLeastDelay = 2;

// Those whose centres may be within `reach`.
CellRect NodesRound(Vec2 at, float reach) {
  const Cell first = CellUnder(at - Vec2{reach - 0.5f, reach - 0.5f});
  const Cell last = CellUnder(at + Vec2{reach - 0.5f, reach - 0.5f});
  return Between(first.x, first.y, last.x + 1, last.y + 1);
}

uint64_t BitAt(int index) { return uint64_t{1} << index; }

}  // namespace

void PriceSheet::Begin(Ground& ground) {
  ground_ = &ground;
  patches_.clear();
  by_key_.clear();
}

void PriceSheet::Reserve(size_t patches) {
  patches_.reserve(patches);
  by_key_.reserve(patches);
  former_.reserve(patches);
}

PriceSheet::Patch& PriceSheet::PatchAt(Cell node) {
  const uint32_t key = KeyOf(PatchOf(node));
  if (last_ < patches_.size() && patches_[last_].key == key) return patches_[last_];
  auto entry = std::ranges::lower_bound(by_key_, std::pair(key, 0u));
  if (entry == by_key_.end() || entry->first != key) {
    entry = by_key_.insert(entry, {key, static_cast<uint32_t>(patches_.size())});
    patches_.push_back({key});
  }
  return patches_[last_ = entry->second];
}

template <class Visit>
void PriceSheet::ForEachPart(CellRect nodes, Visit visit) {
  nodes = Intersection(nodes, ground_->geometry().bounds());
  if (IsEmpty(nodes)) return;
  const Cell first = PatchOf({nodes.x, nodes.y});
  const Cell last = PatchOf({EndX(nodes) - 1, EndY(nodes) - 1});
  ForEachCell(Between(first.x, first.y, last.x + 1, last.y + 1), [&](Cell at) {
    const CellRect part = Intersection(NodesOfPatch(at), nodes);
    visit(PatchAt({part.x, part.y}), part);
  });
}

void PriceSheet::AddDelay(Vec2 at, float width, float amount) {
  // The weights make a tent, whose volume is the fourth power of its width.
  const float scale = amount * kDelaySteps * kFine / (width * width * width * width);
  const auto height = [&](int node, float middle) {
    return Positive(width - std::abs(static_cast<float>(node) + 0.5f - middle));
  };
  ForEachPart(NodesRound(at, width), [&](Patch& patch, CellRect part) {
    // Whole rows, which the compiler does in vectors.
    std::array<float, kPatchSide> across{};
    for (int x = part.x; x < EndX(part); ++x) across[x & (kPatchSide - 1)] = height(x, at.x);
    for (int y = part.y; y < EndY(part); ++y) {
      const float down = height(y, at.y);
      uint32_t* row = &patch.delays[IndexInPatch({0, y})];
      for (int x = 0; x < kPatchSide; ++x) row[x] += static_cast<int32_t>(across[x] * down * scale);
    }
  });
}

void PriceSheet::AddPlug(Vec2 at, float reach) {
  const float touch = reach + 0.75f;
  ForEachPart(NodesRound(at, touch), [&](Patch& patch, CellRect part) {
    ForEachCell(part, [&](Cell node) {
      const float distance = Length(MiddleOfNode(node) - at);
      patch.plugs |= distance < reach ? BitAt(IndexInPatch(node)) : 0;
      patch.touched |= distance < touch ? BitAt(IndexInPatch(node)) : 0;
    });
  });
}

void PriceSheet::AddHoldUp(Cell node) { PatchAt(node).held_up |= BitAt(IndexInPatch(node)); }

void PriceSheet::AddLane(Cell node, absl::FunctionRef<Vec2()> find_direction) {
  WeightCursor weights(*ground_);
  if (weights.At(node) == kInfinity) return;
  const uint64_t bit = BitAt(IndexInPatch(node));
  uint64_t& measured = PatchAt(node).measured;
  if ((std::exchange(measured, measured | bit) & bit) != 0) return;
  const Vec2 direction = find_direction();
  if (direction == Vec2{}) return;
  const Vec2 at = MiddleOfNode(node);
  const Vec2 across = Right(direction);
  const auto open_toward = [&](float side, int most) {
    int count = 0;
    while (count < most &&
           weights.At(CellUnder(at + across * (side * static_cast<float>(count + 1)))) < kInfinity)
      ++count;
    return count;
  };
  const int left = open_toward(-1, kWidestLanes);
  const int width = left + 1 + open_toward(1, kWidestLanes - left);
  if (width > kWidestLanes) return;
  for (int i = 0; i < width / 2; ++i) {
    for (int along = -kLaneRun; along <= kLaneRun; ++along) {
      const Cell wrong = CellUnder(at + across * static_cast<float>(i - left) +
                                   direction * static_cast<float>(along));
      if (weights.At(wrong) < kInfinity) PatchAt(wrong).wrong_lane |= BitAt(IndexInPatch(wrong));
    }
  }
}

void PriceSheet::Settle(Prices& prices) {
  former_ = prices;
  for (const PricedPatch& old : former_) {
    const CellRect nodes = NodesOfPatch(CellOf(old.key));
    PatchAt({nodes.x, nodes.y});
  }
  prices.clear();
  auto next_old = former_.begin();
  for (const auto& [key, index] : by_key_) {
    const Patch& patch = patches_[index];
    const PricedPatch old =
        next_old != former_.end() && next_old->key == key ? *next_old++ : PricedPatch{};
    PricedPatch fresh{key, patch.plugs | ((old.plugs | patch.held_up) & patch.touched)};
    uint64_t any = fresh.plugs;
    for (int i = 0; i < kPatchArea; ++i) {
      const uint32_t now = std::min(patch.delays[i] / static_cast<uint32_t>(kFine),
                                    static_cast<uint32_t>(kDearestDelay * kDelaySteps));
      // Half and half, or an army would swing between two ways. A lane is needed at once.
      uint64_t delay = (old.DelayAt(i) + now + (now > old.DelayAt(i) ? 1 : 0)) / 2;
      if ((patch.wrong_lane & BitAt(i)) != 0)
        delay = now + static_cast<uint32_t>(kWrongLane * kDelaySteps);
      if (delay < kLeastDelay) continue;
      fresh.delays[i / 8] |= delay << i % 8 * 8;
      any |= delay;
    }
    if (any != 0) prices.push_back(fresh);
  }
}

}  // namespace flownav::internal

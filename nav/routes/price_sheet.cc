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

Cell NodeUnder(Vec2 at) {
  return {static_cast<int>(std::floor(at.x)), static_cast<int>(std::floor(at.y))};
}

// Those whose centres may be within `reach`.
CellRect NodesRound(Vec2 at, float reach) {
  const Cell first = NodeUnder(at - Vec2{reach - 0.5f, reach - 0.5f});
  const Cell last = NodeUnder(at + Vec2{reach - 0.5f, reach - 0.5f});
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
  auto entry = std::ranges::lower_bound(by_key_, std::pair(key, 0u));
  if (entry == by_key_.end() || entry->first != key) {
    entry = by_key_.insert(entry, {key, static_cast<uint32_t>(patches_.size())});
    patches_.push_back({key});
  }
  return patches_[entry->second];
}

template <class Visit>
void PriceSheet::ForEachNode(CellRect nodes, Visit visit) {
  nodes = Intersection(nodes, ground_->geometry().bounds());
  if (IsEmpty(nodes)) return;
  const Cell first = PatchOf({nodes.x, nodes.y});
  const Cell last = PatchOf({EndX(nodes) - 1, EndY(nodes) - 1});
  ForEachCell(Between(first.x, first.y, last.x + 1, last.y + 1), [&](Cell at) {
    const CellRect part = Intersection(NodesOfPatch(at), nodes);
    Patch& patch = PatchAt({part.x, part.y});
    ForEachCell(part, [&](Cell node) { visit(patch, IndexInPatch(node), node); });
  });
}

void PriceSheet::AddDelay(Vec2 at, float width, float amount) {
  // The weights make a tent, whose volume is the fourth power of its width.
  const float scale = amount * kDelaySteps * kFine / (width * width * width * width);
  ForEachNode(NodesRound(at, width), [&](Patch& patch, int index, Cell node) {
    const Vec2 off = ToVec(node) + Vec2{0.5f, 0.5f} - at;
    const float weight = Positive(width - std::abs(off.x)) * Positive(width - std::abs(off.y));
    patch.delays[index] += static_cast<uint32_t>(weight * scale);
  });
}

void PriceSheet::AddPlug(Vec2 at, float reach) {
  const float touch = reach + 0.75f;
  ForEachNode(NodesRound(at, touch), [&](Patch& patch, int index, Cell node) {
    const float distance = Length(ToVec(node) + Vec2{0.5f, 0.5f} - at);
    patch.plugs |= distance < reach ? BitAt(index) : 0;
    patch.touched |= distance < touch ? BitAt(index) : 0;
  });
}

void PriceSheet::AddHoldUp(Cell node) { PatchAt(node).held_up |= BitAt(IndexInPatch(node)); }

void PriceSheet::AddLane(Vec2 at, Vec2 direction) {
  const Cell node = NodeUnder(at);
  WeightCursor weights(*ground_);
  if (weights.At(node) == kInfinity) return;
  const uint64_t bit = BitAt(IndexInPatch(node));
  if ((std::exchange(PatchAt(node).measured, PatchAt(node).measured | bit) & bit) != 0) return;
  const Vec2 across = Right(direction);
  const auto open_toward = [&](float side) {
    int count = 0;
    while (count < kWidestLanes &&
           weights.At(NodeUnder(at + across * (side * static_cast<float>(count + 1)))) < kInfinity)
      ++count;
    return count;
  };
  const int left = open_toward(-1);
  const int width = left + 1 + open_toward(1);
  if (width > kWidestLanes) return;
  for (int i = 0; i < width / 2; ++i) {
    for (int along = -kLaneRun; along <= kLaneRun; ++along) {
      const Cell wrong = NodeUnder(at + across * static_cast<float>(i - left) +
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

#include "nav/orders/traffic.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <variant>

#include "nav/orders/aims.h"
#include "nav/orders/marches.h"
#include "nav/orders/signposts.h"

namespace flownav::internal {
namespace {

// One march, while it is priced.
class Pricing {
 public:
  // Its members are in `tick.traffic.members`.
  Pricing(Tick& tick, const March& march)
      : tick_(tick),
        work_(tick.traffic),
        march_(march),
        front_{tick,
               std::ranges::min(work_.members, {}, [&](uint32_t slot) { return RankOfWay(slot); })},
        ground_(*front_.guide().ground),
        signposts_(tick, front_.slot) {
    for (const uint32_t slot : work_.members) {
      const Member member{tick, slot};
      radius_ = std::max(radius_, member.build().radius);
      priority_ = std::max(priority_, member.build().priority);
      lost_ += member.duty().travelling()->lost;
      toll_ = std::max(toll_, member.guide().way.toll);
      longest_ = std::max(longest_, member.guide().way.cost);
    }
  }

  Member front() const { return front_; }
  bool plugged() const { return plugged_; }

  // Puts the new prices in `prices`, which are the old ones.
  void Renew(Prices& prices) {
    work_.sheet.Begin(ground_);
    work_.trail.clear();
    work_.opposers.clear();
    work_.patches.clear();
    signposts_.Trace(PlaceOfMember(front_), kTrafficSight, [&](Signpost post) {
      work_.trail.push_back(post);
      LookAt(PatchOf(NodeOfPlace(post.at)), 0);
    });
    plugged_ = std::ranges::any_of(work_.trail, [&](Signpost post) {
      return FactorAt(prices, NodeOfPlace(post.at)) == kPlugPrice;
    });
    if (prices.empty() && lost_ < kWorthPricing && !IsAnyoneInSight()) return;
    ChoosePatches();
    AddUnits();
    AddLanes();
    const bool was_priced = !prices.empty();
    work_.sheet.Settle(prices);
    if (lost_ < kWorthPricing / (was_priced ? 2 : 1) && toll_ < 1 && !remembers_ &&
        TollOfTrail(prices) < 2)
      prices.clear();
  }

 private:
  std::pair<float, uint32_t> RankOfWay(uint32_t slot) const {
    return {tick_.guides[slot].way.cost, slot};
  }

  Vec2 PlaceOf(uint32_t slot) const {
    return InNodes(tick_.roster.footing(slot).at, ground_.size()) - Spot{};
  }

  // Adds the patches within `rings` of `patch` to those that it looks at.
  void LookAt(Cell patch, int rings) {
    const Cell last = PatchOf({ground_.geometry().columns, ground_.geometry().rows});
    const CellRect all = {0, 0, last.x + 1, last.y + 1};
    ForEachCell(Intersection(Grown(RectOf(patch), rings), all), [&](Cell near) {
      if (std::ranges::find(work_.patches, KeyOf(near)) == work_.patches.end())
        work_.patches.push_back(KeyOf(near));
    });
  }

  // Visits those in a patch that it could run into.
  template <class Visit>
  void ForEachIn(uint32_t patch, Visit visit) const {
    const Roster& roster = tick_.roster;
    roster.index().ForEachCentredIn(NodesOfPatch(CellOf(patch)), [&](uint32_t slot) {
      if (KeyOf(PatchOf(roster.footing(slot).at.cell())) != patch) return;
      if (slot == front_.guide().target) return;
      if (roster.AllPushEachOther() || roster.PushEachOther(slot, front_.slot))
        visit(Member{tick_, slot});
    });
  }

  bool IsMate(Member other) const { return other.duty().task.squad == front_.guide().squad; }

  bool WillNotGiveWay(Member other) const {
    if (other.duty().travelling()) return false;
    const bool outranks = other.build().priority > priority_ && !IsMate(other);
    return StanceAtRest(other) != Stance::kIdle || other.build().team != front_.build().team ||
           outranks;
  }

  // Whether there is more on its trail than it can simply dodge.
  bool IsAnyoneInSight() const {
    int count = 0;
    for (const uint32_t patch : work_.patches) {
      ForEachIn(patch, [&](Member other) {
        count += WillNotGiveWay(other) ? kWorthALook : IsMate(other) ? 0 : 1;
      });
    }
    return count >= kWorthALook;
  }

  void ChoosePatches() {
    for (const uint32_t slot : work_.members)
      LookAt(PatchOf(CellOf(tick_.roster.footing(slot).node)), 0);
    for (size_t i = work_.patches.size(); i-- > 0;) LookAt(CellOf(work_.patches[i]), 1);
    near_patches_ = work_.patches.size();
    // A plug stays priced until all have left it behind, or some would turn back to it.
    for (const PricedPatch& old : march_.prices) {
      if (old.plugs == 0) continue;
      const CellRect nodes = NodesOfPatch(CellOf(old.key));
      uint64_t untried = old.plugs;
      Cell node;
      do {
        const int index = std::countr_zero(untried);
        node = {nodes.x + index % kPatchSide, nodes.y + index / kPatchSide};
        untried &= untried - 1;
      } while (untried != 0 && !ground_.IsOpen(node));
      if (signposts_.PlainCostAt(node, longest_ + kPatchSide) == kInfinity) continue;
      LookAt(CellOf(old.key), 0);
      remembers_ = true;
    }
  }

  void AddUnits() {
    // A line of those who will not give way is followed to its ends.
    const size_t most = work_.patches.size() + kMostNewPatches;
    for (size_t i = 0; i < work_.patches.size(); ++i) {
      bool plugged = false;
      ForEachIn(work_.patches[i], [&](Member other) {
        if (WillNotGiveWay(other)) {
          work_.sheet.AddPlug(PlaceOf(other.slot), other.build().radius + radius_);
          plugged = true;
        } else if (i < near_patches_) {
          AddDelayOf(other);
        }
      });
      if (plugged && work_.patches.size() < most) LookAt(CellOf(work_.patches[i]), 1);
    }
    for (const uint32_t slot : work_.members) {
      const Member member{tick_, slot};
      if (member.agent().detour && member.duty().travelling()->stalled > kStuckAfter / 2)
        work_.sheet.AddHoldUp(CellOf(member.footing().node));
    }
  }

  void AddDelayOf(Member other) {
    const Travelling* travelling = other.duty().travelling();
    // No place in the queue at a plug is better than another, and a formation has its own order.
    if (travelling != nullptr && (plugged_ || (IsMate(other) && front_.squad().is_forming())))
      return;
    const Vec2 at = PlaceOf(other.slot);
    // Friends at rest soon let one by, but an army would scatter them.
    float lost = travelling != nullptr                        ? travelling->lost
                 : IsMate(other) || work_.members.size() == 1 ? 0
                                                              : 1;
    if (travelling != nullptr && !IsMate(other)) {
      const Vec2 own_way = signposts_.PlainDirectionAt(at, longest_);
      const float against = Positive(-Dot(own_way, other.guide().way.direction));
      lost += kOpposed * against;
      if (against > kSameWay && other.build().team == front_.build().team)
        work_.opposers.push_back({at, own_way});
    }
    lost -= kLeastLoss;
    if (lost <= 0) return;
    work_.sheet.AddDelay(at, kStampWidth + Positive(other.build().radius + radius_ - 1),
                         kDelayPrice * lost * other.build().area());
  }

  // Friends who come the other way do the same, so both keep to their right before they meet.
  void AddLanes() {
    if (std::ssize(work_.opposers) < kWorthALook) return;
    CellRect contested = RectOf(NodeOfPlace(work_.opposers.front().at));
    for (const Signpost& post : work_.opposers)
      contested = Hull(contested, RectOf(NodeOfPlace(post.at)));
    const auto add = [&](Vec2 at) {
      if (DistanceTo(contested, at) > static_cast<float>(kTrafficSight)) return;
      const Vec2 direction = signposts_.PlainDirectionAt(at, longest_);
      if (direction != Vec2{}) work_.sheet.AddLane(at, direction);
    };
    for (const Signpost& post : work_.opposers) add(post.at);
    for (const Signpost& post : work_.trail) add(post.at);
    for (const uint32_t slot : work_.members) add(PlaceOf(slot));
  }

  float TollOfTrail(const Prices& prices) const {
    float toll = 0;
    for (const Signpost& post : work_.trail) toll += FactorAt(prices, NodeOfPlace(post.at)) - 1;
    return toll;
  }

  Tick& tick_;
  Traffic& work_;
  const March& march_;
  const Member front_;
  Ground& ground_;
  Signposts signposts_;
  // Over its members: the greatest of each, but for the sum of the speed that they lose.
  float radius_ = 0;
  uint8_t priority_ = 0;
  float lost_ = 0;
  float toll_ = 0;
  float longest_ = 0;
  bool plugged_ = false;  // Its best way leads through those who will not give way.
  bool remembers_ = false;
  size_t near_patches_ = 0;  // In the rest it looks only for plugs.
};

void PriceMarch(Tick& tick, uint32_t squad, uint32_t index) {
  Traffic& work = tick.traffic;
  const March& march = *tick.squads.squad(squad).marches[index];
  work.members.clear();
  for (const uint32_t slot : tick.squads.crew(squad).members) {
    const Guide& guide = tick.guides[slot];
    if (guide.travelling && guide.march == index && guide.has_way && guide.by_field &&
        MindsPrices(march, guide.way.cost, *guide.ground)) {
      work.members.push_back(slot);
    }
  }
  if (work.members.empty()) {
    if (!march.prices.empty()) tick.squads.ChangeMarch(squad, index).prices.clear();
    return;
  }
  std::ranges::sort(work.members);
  work.prices = march.prices;
  Pricing pricing(tick, march);
  pricing.Renew(work.prices);
  if (work.prices != march.prices || pricing.plugged() != march.plugged) {
    March& changed = tick.squads.ChangeMarch(squad, index);
    changed.prices = work.prices;
    changed.plugged = pricing.plugged();
  }
  LookPastDetour(tick, pricing.front().slot);
}

// Lets go of the tiles of the fields that no march has prices for.
void RetireFields(Tick& tick, uint32_t squad) {
  auto& fields = tick.traffic.fields[squad];
  const auto& squads = tick.squads.state().squads;
  const bool lives = squad < squads.size() && squads[squad];
  if (!lives) return fields.clear();
  for (size_t index = 0; index < fields.size(); ++index) {
    const auto& marches = squads[squad]->marches;
    if (index >= marches.size() || !marches[index]) {
      fields[index].reset();
    } else if (fields[index] && marches[index]->prices.empty()) {
      fields[index]->SetPrices({});
    }
  }
}

PricedField& FieldFor(Tick& tick, Member member) {
  const uint32_t squad = member.duty().task.squad;
  const uint32_t march = member.duty().march();
  auto& all = tick.traffic.fields;
  if (all.size() <= squad) all.resize(squad + 1);
  if (all[squad].size() <= march) all[squad].resize(march + 1);
  std::unique_ptr<PricedField>& field = all[squad][march];
  Ground& ground = *member.guide().ground;
  if (!field || &field->ground() != &ground)
    field = std::make_unique<PricedField>(ground, tick.cache.pool());
  return *field;
}

}  // namespace

void PriceTraffic(Tick& tick) {
  const auto period = static_cast<uint64_t>(kPricePeriod / tick.step.duration + 0.5f);
  const auto& squads = tick.squads.state().squads;
  const size_t count = std::max(squads.size(), tick.traffic.fields.size());
  for (uint64_t turn = tick.squads.state().beat % period; turn < count; turn += period) {
    const auto squad = static_cast<uint32_t>(turn);
    const size_t marches = turn < squads.size() && squads[turn] ? squads[turn]->marches.size() : 0;
    for (uint32_t march = 0; march < marches; ++march) {
      if (squads[turn]->marches[march]) PriceMarch(tick, squad, march);
    }
    if (turn < tick.traffic.fields.size()) RetireFields(tick, squad);
  }
}

PricedField& PricedFieldOf(Tick& tick, uint32_t slot) {
  const Member member{tick, slot};
  PricedField& field = FieldFor(tick, member);
  field.SetPrices(member.squad().marches[member.duty().march()]->prices);
  return field;
}

void PrepareForTraffic(Tick& tick, uint32_t slot, size_t members) {
  if (members < kLeastArmy) return;
  const Member member{tick, slot};
  const size_t patches = std::min<size_t>(members / 2, 1024);
  Traffic& work = tick.traffic;
  work.sheet.Reserve(patches);
  work.prices.reserve(patches);
  work.patches.reserve(patches);
  work.trail.reserve(kTrafficSight + 1);
  work.members.reserve(members);
  work.opposers.reserve(2 * members);
  tick.squads.squad(member.duty().task.squad)
      .marches[member.duty().march()]
      ->prices.reserve(patches);
  FieldFor(tick, member).Reserve(patches, patches / 4);
}

}  // namespace flownav::internal

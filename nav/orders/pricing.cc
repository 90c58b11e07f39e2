#include "nav/orders/pricing.h"

#include <algorithm>

#include "nav/orders/aims.h"
#include "nav/orders/blob.h"
#include "nav/orders/goal_bounds.h"
#include "nav/orders/marches.h"
#include "nav/orders/signposts.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

// One march, while it is priced.
class Pricing {
 public:
  Pricing(const Tick& tick, PriceJob& job, const March& march)
      : tick_(tick),
        work_(job),
        march_(march),
        front_{tick, job.front},
        ground_(*front_.guide().ground),
        signposts_(front_) {
    for (const uint32_t slot : work_.members) {
      const Member member{tick, slot};
      radius_ = std::max(radius_, member.build().radius);
      priority_ = std::max(priority_, member.build().priority);
      lost_ += member.duty().travelling()->lost;
      toll_ = std::max(toll_, member.guide().way.toll);
      longest_ = std::max(longest_, member.guide().way.cost);
      goal_is_full_ |= member.duty().travelling()->stalled > kStuckAfter;
    }
    const Crew& crew = front_.crew();
    stalled_ = goal_is_full_;
    goal_is_full_ |= HasPlugs(march.prices);
    goal_is_full_ &= crew.arrived.count() > 0 && !front_.squad().order.how.range &&
                     HasGroundForAll(front_, ExpectedArea(crew, crew.arrived));
  }

  bool plugged() const { return plugged_; }

  // Puts the new prices in `prices`, which are the old ones.
  void Renew(Prices& prices) {
    work_.sheet.Begin(ground_);
    work_.trail.clear();
    work_.opposers.clear();
    work_.patches.clear();
    work_.by_key.clear();
    signposts_.Trace(PlaceOfMember(front_), kTrafficSight, [&](Signpost post) {
      work_.trail.push_back(post);
      LookAt(PatchOf(NodeOfPlace(post.at)), 0);
    });
    plugged_ = std::ranges::any_of(work_.trail, [&](Signpost post) {
      return FactorAt(prices, NodeOfPlace(post.at)) == kPlugPrice;
    });
    // With no way round them, it must not wait for mates who would let it by.
    plugged_ &= !goal_is_full_;
    if (prices.empty() && lost_ < kWorthPricing && !goal_is_full_ && !IsAnyoneInSight()) return;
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
  Vec2 PlaceOf(uint32_t slot) const {
    return InNodes(tick_.roster.footing(slot).at, ground_.size()) - Spot{};
  }

  // Adds the patches within `rings` of `patch` to those that it looks at.
  void LookAt(Cell patch, int rings) {
    const Cell last = PatchOf({ground_.geometry().columns, ground_.geometry().rows});
    const CellRect all = {0, 0, last.x + 1, last.y + 1};
    ForEachCell(Intersection(Grown(RectOf(patch), rings), all), [&](Cell near) {
      const auto place = std::ranges::lower_bound(work_.by_key, KeyOf(near));
      if (place != work_.by_key.end() && *place == KeyOf(near)) return;
      work_.by_key.insert(place, KeyOf(near));
      work_.patches.push_back(KeyOf(near));
    });
  }

  // Visits those in a patch that it could run into.
  template <class Visit>
  void ForEachIn(uint32_t patch, Visit visit) const {
    const Roster& roster = tick_.roster;
    work_.in_patch.clear();
    roster.index().ForEachCentredIn(NodesOfPatch(CellOf(patch)), [&](uint32_t slot) {
      if (KeyOf(PatchOf(roster.footing(slot).at.cell())) != patch) return;
      work_.in_patch.push_back(slot);
      PrefetchMemory(tick_.squads.duty(slot));
      hwy::Prefetch(&roster.build(slot));
      hwy::Prefetch(&tick_.guides[slot]);
    });
    for (const uint32_t slot : work_.in_patch) {
      if (slot == front_.guide().target) continue;
      if (roster.AllPushEachOther() || roster.PushEachOther(slot, front_.slot))
        visit(Member{tick_, slot});
    }
  }

  bool IsMate(Member other) const { return other.duty().task.squad == front_.guide().squad; }

  bool IsStrangerInRange(Member other) const {
    return !IsMate(other) && StanceAtRest(other) == Stance::kInRange;
  }

  bool WillNotGiveWay(Member other) const {
    if (other.duty().travelling()) return false;
    if (goal_is_full_ && IsMate(other)) return true;
    // Friends in range make way if they can, so they are a plug only once they have not.
    if (StanceAtRest(other) == Stance::kInRange && other.build().team == front_.build().team)
      return stalled_ || FactorAt(march_.prices, NodeOfPlace(PlaceOf(other.slot))) == kPlugPrice;
    const bool outranks = other.build().priority > priority_ && !IsMate(other);
    return StanceAtRest(other) != Stance::kIdle || other.build().team != front_.build().team ||
           outranks;
  }

  // Whether there is more on its trail than it can simply dodge.
  bool IsAnyoneInSight() const {
    int count = 0;
    for (const uint32_t patch : work_.patches) {
      ForEachIn(patch, [&](Member other) {
        count += WillNotGiveWay(other) || IsStrangerInRange(other) ? kWorthALook
                 : IsMate(other)                                   ? 0
                                                                   : 1;
      });
    }
    return count >= kWorthALook;
  }

  void ChoosePatches() {
    for (const uint32_t slot : work_.members)
      LookAt(PatchOf(CellOf(tick_.roster.footing(slot).node)), 0);
    for (size_t i = work_.patches.size(); i-- > 0;) LookAt(CellOf(work_.patches[i]), 1);
    // A plug or a jam stays in sight until all have left it behind, or some would turn back to it.
    for (const PricedPatch& old : march_.prices) {
      if (old.plugs == 0 && std::ranges::binary_search(work_.by_key, old.key)) continue;
      const CellRect nodes = NodesOfPatch(CellOf(old.key));
      for (int i = 0; i < kPatchArea; ++i) {
        const Cell node = {nodes.x + i % kPatchSide, nodes.y + i / kPatchSide};
        if (old.FactorAt(i) < 2 || !ground_.IsOpen(node)) continue;
        if (signposts_.PlainCostAt(node, longest_ + kPatchSide) == kInfinity) break;
        LookAt(CellOf(old.key), 0);
        remembers_ |= old.plugs != 0;
        break;
      }
    }
    near_patches_ = work_.patches.size();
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
    // No place in the queue at a plug is better than another, and a formation keeps to its line.
    if ((plugged_ && travelling != nullptr) || front_.squad().is_forming()) return;
    const Vec2 at = PlaceOf(other.slot);
    // Friends at rest soon let one by, but an army would scatter them.
    float lost = travelling != nullptr                        ? travelling->lost
                 : IsStrangerInRange(other)                   ? kSlowToMakeWay
                 : IsMate(other) || work_.members.size() == 1 ? 0
                                                              : 1;
    if (travelling != nullptr && !IsMate(other)) {
      const Vec2 own_way = signposts_.PlainDirectionAt(at, longest_);
      const float against = Positive(-Dot(own_way, other.guide().way.direction));
      lost += kOpposed * against;
      // One that has given up and waits is not coming, and lanes for it would be laid for ever.
      const bool waits = travelling->stuck && other.agent().waiting;
      if (against > kSameWay && other.build().team == front_.build().team && !waits)
        work_.opposers.push_back(at);
    }
    lost -= kLeastLoss;
    if (lost <= 0) return;
    work_.sheet.AddDelay(at, kStampWidth + Positive(other.build().radius + radius_ - 1),
                         kDelayPrice * lost * other.build().area());
  }

  // Friends who come the other way do the same, so both keep to their right before they meet.
  void AddLanes() {
    if (std::ssize(work_.opposers) < kWorthALook) return;
    CellRect contested = RectOf(NodeOfPlace(work_.opposers.front()));
    for (const Vec2 at : work_.opposers) contested = Hull(contested, RectOf(NodeOfPlace(at)));
    const auto add = [&](Vec2 place) {
      const Vec2 at = MiddleOfNode(NodeOfPlace(place));
      if (DistanceTo(contested, at) > static_cast<float>(kTrafficSight)) return;
      work_.sheet.AddLane(NodeOfPlace(place),
                          [&] { return signposts_.PlainDirectionAt(at, longest_); });
    };
    for (const Vec2 at : work_.opposers) add(at);
    for (const Signpost& post : work_.trail) add(post.at);
    for (const uint32_t slot : work_.members) add(PlaceOf(slot));
  }

  float TollOfTrail(const Prices& prices) const {
    float toll = 0;
    for (const Signpost& post : work_.trail) toll += FactorAt(prices, NodeOfPlace(post.at)) - 1;
    return toll;
  }

  const Tick& tick_;
  PriceJob& work_;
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
  // Its mates fill the part of a wide goal that it is going to, and there is room elsewhere.
  bool goal_is_full_ = false;
  bool stalled_ = false;     // One of its members has long got nowhere.
  bool remembers_ = false;   // It keeps a plug in mind.
  size_t near_patches_ = 0;  // In the rest it looks only for plugs.
};

}  // namespace

void RenewPrices(const Tick& tick, PriceJob& job) {
  const March& march = *tick.squads.squad(job.squad).marches[job.march];
  job.prices = march.prices;
  Pricing pricing(tick, job, march);
  pricing.Renew(job.prices);
  job.plugged = pricing.plugged();
}

}  // namespace flownav::internal

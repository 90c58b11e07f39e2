#include "nav/orders/traffic.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "nav/orders/marches.h"
#include "nav/orders/pricing.h"

namespace flownav::internal {
namespace {

// In rising order. A set of bits sorts many slots far faster than comparing does.
void ListCrew(Tick& tick, uint32_t squad) {
  Traffic& work = tick.traffic;
  const HashSet<uint32_t>& members = tick.squads.crew(squad).members;
  work.crew.assign(members.begin(), members.end());
  if (members.size() * 512 < tick.roster.SlotCount()) return void(std::ranges::sort(work.crew));
  for (const uint32_t slot : members) work.sorter.Set(slot, true);
  work.crew.clear();
  work.sorter.ForEach([&](uint32_t slot) { work.crew.push_back(slot); });
  work.sorter.Clear();
}

void PriceMarch(Tick& tick, uint32_t squad, uint32_t index) {
  Traffic& work = tick.traffic;
  March& march = *tick.squads.squad(squad).marches[index];
  work.members.clear();
  for (const uint32_t slot : work.crew) {
    const Guide& guide = tick.guides[slot];
    if (guide.travelling && guide.march == index && guide.has_way && guide.by_field &&
        MindsPrices(march, guide.way.cost, *guide.ground)) {
      work.members.push_back(slot);
    }
  }
  work.prices.clear();
  const Outlook outlook = work.members.empty() ? Outlook{} : RenewPrices(tick, march);
  if (outlook.front != kNoSlot) LookPastDetour(tick, outlook.front);
  if (work.prices == march.prices && outlook.plugged == march.plugged) return;
  march.prices = work.prices;
  march.plugged = outlook.plugged;
  PricedField* field = nullptr;
  for (const uint32_t slot : work.crew) {
    Guide& guide = tick.guides[slot];
    if (guide.march != index || !guide.travelling) continue;
    if (field == nullptr || &field->ground() != guide.ground) field = &PricedFieldOf(tick, slot);
    guide.priced = field;
    guide.node = kNoNode;
    tick.listed.push_back(slot);
  }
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
      fields[index].clear();
    } else if (marches[index]->prices.empty()) {
      for (const auto& field : fields[index]) field->SetPrices({});
    }
  }
}

PricedField& FieldFor(Tick& tick, Member member) {
  const uint32_t squad = member.duty().task.squad;
  const uint32_t march = member.duty().march();
  auto& all = tick.traffic.fields;
  if (all.size() <= squad) all.resize(squad + 1);
  if (all[squad].size() <= march) all[squad].resize(march + 1);
  Ground& ground = *member.guide().ground;
  for (const std::unique_ptr<PricedField>& field : all[squad][march]) {
    if (&field->ground() == &ground) return *field;
  }
  return *all[squad][march].emplace_back(std::make_unique<PricedField>(ground, tick.cache.pool()));
}

}  // namespace

void PriceTraffic(Tick& tick) {
  tick.listed.clear();
  const auto period = static_cast<uint64_t>(std::llround(kPricePeriod / tick.step.duration));
  const auto& squads = tick.squads.state().squads;
  const size_t count = std::max(squads.size(), tick.traffic.fields.size());
  for (uint64_t turn = tick.squads.state().beat % period; turn < count; turn += period) {
    const auto squad = static_cast<uint32_t>(turn);
    const size_t marches = turn < squads.size() && squads[turn] ? squads[turn]->marches.size() : 0;
    if (marches > 0) ListCrew(tick, squad);
    for (uint32_t march = 0; march < marches; ++march) {
      if (squads[turn]->marches[march]) PriceMarch(tick, squad, march);
    }
    if (turn < tick.traffic.fields.size()) RetireFields(tick, squad);
  }
  if (!std::ranges::is_sorted(tick.listed)) std::ranges::sort(tick.listed);
}

void NoticeEditsInTraffic(Tick& tick) {
  for (const auto& of_squad : tick.traffic.fields) {
    for (const auto& of_march : of_squad) {
      for (const std::unique_ptr<PricedField>& field : of_march) field->NoticeEdits();
    }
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
  work.by_key.reserve(patches);
  work.opposers.reserve(2 * members);
  tick.squads.squad(member.duty().task.squad)
      .marches[member.duty().march()]
      ->prices.reserve(patches);
  FieldFor(tick, member).Reserve(patches, patches / 4);
}

}  // namespace flownav::internal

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

void AdoptPrices(Tick& tick, const PriceJob& job) {
  if (job.front != kNoSlot) LookPastDetour(tick, job.front);
  March& march = *tick.squads.squad(job.squad).marches[job.march];
  if (job.prices == march.prices && job.plugged == march.plugged) return;
  march.prices = job.prices;
  march.plugged = job.plugged;
  PricedField* field = nullptr;
  for (const uint32_t slot : job.travelling) {
    Guide& guide = tick.guides[slot];
    if (field == nullptr || &field->ground() != guide.ground) field = &PricedFieldOf(tick, slot);
    guide.priced = field;
    guide.node = kNoNode;
    tick.listed.push_back(slot);
  }
}

// No job reads what another decides, so it does not matter which of them run together.
void RunJobs(Tick& tick) {
  Traffic& work = tick.traffic;
  if (work.job_fields.empty()) return;
  tick.cache.WithEach(work.job_fields, [&](size_t i) {
    if (work.jobs[i].front != kNoSlot) RenewPrices(tick, work.jobs[i]);
  });
  for (size_t i = 0; i < work.job_fields.size(); ++i) AdoptPrices(tick, work.jobs[i]);
  work.job_fields.clear();
}

// For a march of the squad whose crew is listed.
void AddJob(Tick& tick, uint32_t squad, uint32_t index) {
  Traffic& work = tick.traffic;
  const size_t last = work.job_fields.size();
  if (last == work.jobs.size()) work.jobs.emplace_back();
  PriceJob& job = work.jobs[last];
  job.squad = squad;
  job.march = index;
  job.front = kNoSlot;
  job.plugged = false;
  job.prices.clear();
  job.travelling.clear();
  job.members.clear();
  const March& march = *tick.squads.squad(squad).marches[index];
  for (const uint32_t slot : work.crew) {
    const Guide& guide = tick.guides[slot];
    if (!guide.travelling || guide.march != index) continue;
    job.travelling.push_back(slot);
    if (!guide.has_way || !guide.by_field || !MindsPrices(march, guide.way.cost, *guide.ground))
      continue;
    job.members.push_back(slot);
    if (job.front == kNoSlot || guide.way.cost < tick.guides[job.front].way.cost) job.front = slot;
  }
  const Route* route = job.front != kNoSlot ? tick.guides[job.front].route.get() : nullptr;
  CachedField* field = route != nullptr ? &route->cached() : nullptr;
  // Two jobs cannot solve one field at once.
  if (field != nullptr && std::ranges::count(work.job_fields, field) > 0) {
    RunJobs(tick);
    return AddJob(tick, squad, index);
  }
  work.job_fields.push_back(field);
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
  const uint64_t first = tick.squads.state().beat % period;
  for (uint64_t turn = first; turn < squads.size(); turn += period) {
    const auto squad = static_cast<uint32_t>(turn);
    const size_t marches = squads[turn] ? squads[turn]->marches.size() : 0;
    if (marches > 0) ListCrew(tick, squad);
    for (uint32_t march = 0; march < marches; ++march) {
      if (squads[turn]->marches[march]) AddJob(tick, squad, march);
    }
  }
  RunJobs(tick);
  for (uint64_t turn = first; turn < tick.traffic.fields.size(); turn += period)
    RetireFields(tick, static_cast<uint32_t>(turn));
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
  // Unless other squads have the same turn, the job of a march has its index.
  std::vector<PriceJob>& jobs = tick.traffic.jobs;
  if (jobs.size() <= member.duty().march()) jobs.resize(member.duty().march() + 1);
  tick.traffic.job_fields.reserve(jobs.size());
  PriceJob& job = jobs[member.duty().march()];
  job.sheet.Reserve(patches);
  job.prices.reserve(patches);
  job.patches.reserve(patches);
  job.by_key.reserve(patches);
  job.opposers.reserve(2 * members);
  job.trail.reserve(kTrafficSight + 1);
  for (auto* list : {&job.travelling, &job.members, &job.in_patch}) list->reserve(members);
  tick.squads.squad(member.duty().task.squad)
      .marches[member.duty().march()]
      ->prices.reserve(patches);
  FieldFor(tick, member).Reserve(patches, patches / 4);
}

}  // namespace flownav::internal

#include "nav/orders/squads.h"

#include <algorithm>
#include <utility>

#include "nav/crowd/right_of_way.h"
#include "nav/orders/kind.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

size_t HashOf(const AgentOrder& order) { return HashGoal(order.goal) ^ order.target.value; }

}  // namespace

void Squads::Restore(OrderState state) {
  state_ = std::move(state);
  crews_.assign(state_.squads.size(), {});
  by_hash_.clear();
  kept_together_.clear();
  ForEach([&](uint32_t index) {
    crews_[index].kind = &KindOf(squad(index).order);
    crews_[index].marching.resize(squad(index).marches.size());
    if (KeepsTogether(squad(index).order.how)) kept_together_.insert(index);
    by_hash_[HashOf(squad(index).order)].push_back(index);
  });
  for (SlotSet* set : {&watchful_, &away_, &unbriefed_}) set->Clear();
  MakeRoom();
  for (const auto& [slot, errand] : state_.errands) away_.Set(slot, true);
  for (uint32_t slot = 0; slot < state_.duties.size(); ++slot) {
    CountMember(slot, 1);
    if (duty(slot).task.squad != kNoSquad) ++crews_[duty(slot).task.squad].users;
    for (const Task& task : duty(slot).queue) ++crews_[task.squad].users;
  }
}

void Squads::MakeRoom() {
  state_.duties.resize(roster_.SlotCount());
  for (SlotSet* set : {&watchful_, &away_, &unbriefed_}) set->Reserve(roster_.SlotCount());
}

void Squads::Admit(uint32_t slot) {
  MakeRoom();
  duty(slot) = {};
  unbriefed_.Set(slot, true);
}

void Squads::Refit(uint32_t slot, absl::FunctionRef<void()> change) {
  const uint32_t former = duty(slot).task.squad;
  const uint32_t march = duty(slot).march();
  CountMember(slot, -1);
  change();
  const uint32_t index = duty(slot).task.squad;
  const uint8_t profile = roster_.agent(slot).options.profile;
  const int width = roster_.build(slot).size.cells;
  if (duty(slot).march() != kNoMarch && !squad(index).marches[march]->IsFor(profile, width)) {
    std::get<Travelling>(duty(slot).phase).march = kNoMarch;
  }
  // Where those who are cut off stop depends on who else has to get by.
  const bool new_size = index != kNoSquad && !crews_[index].sizes.contains({profile, width});
  CountMember(slot, 1);
  EndMarchIfEmpty(former, march);
  if (new_size && crews_[index].sizes.size() > 1) DoubtGoal(index);
}

uint32_t Squads::Enlist(const Squad& wanted) {
  auto& alike = by_hash_[HashOf(wanted.order)];
  for (const uint32_t index : alike) {
    if (squad(index).order != wanted.order) continue;
    squad(index).area = std::max(squad(index).area, wanted.area);
    return index;
  }
  const uint32_t index = TakeSlot(state_.squads, state_.free_squads);
  state_.squads[index] = wanted;
  crews_.resize(state_.squads.size());
  crews_[index].kind = &KindOf(wanted.order);
  if (KeepsTogether(wanted.order.how)) kept_together_.insert(index);
  alike.push_back(index);
  return index;
}

void Squads::Append(uint32_t slot, Task task) {
  Duty& one = duty(slot);
  ++crews_[task.squad].users;
  one.queue.push_back(task);
  unbriefed_.Set(slot, true);
  if (IsUnderWay(slot)) return;
  // One that has stopped has nothing left to wait for.
  one.facing.reset();
  Advance(slot, one.task.squad != kNoSquad && squad(one.task.squad).order.how.loop);
}

void Squads::Replace(uint32_t slot, Task task) {
  if (task.squad != kNoSquad) ++crews_[task.squad].users;
  DropQueue(slot);
  duty(slot).facing.reset();
  Start(slot, task);
}

void Squads::DropQueue(uint32_t slot) {
  if (!duty(slot).queue.empty()) unbriefed_.Set(slot, true);
  for (const Task& dropped : std::exchange(duty(slot).queue, {})) Release(dropped.squad);
}

bool Squads::Loops(uint32_t slot) const {
  const auto loops = [&](const Task& task) { return squad(task.squad).order.how.loop; };
  return loops(duty(slot).task) || std::ranges::count_if(duty(slot).queue, loops) == 1;
}

bool Squads::IsUnderWay(uint32_t slot) const {
  const auto* stranded = std::get_if<Stranded>(&duty(slot).phase);
  if (stranded == nullptr) return duty(slot).travelling() != nullptr;
  return stranded->obstacle != ObstacleId{} && squad(duty(slot).task.squad).order.how.breach;
}

void Squads::Advance(uint32_t slot, bool again) {
  std::vector<Task>& queue = duty(slot).queue;
  const Task done = duty(slot).task;
  const Task next = queue.empty() ? Task{} : queue.front();
  if (!queue.empty()) queue.erase(queue.begin());
  if (again) {
    ++crews_[done.squad].users;
    queue.push_back(done);
    // A formation forms afresh on each lap.
    if (crews_[done.squad].members.size() == 1) squad(done.squad).ranks.reset();
  }
  Start(slot, next);
}

void Squads::Enter(uint32_t slot, const Phase& phase) {
  const uint32_t march = duty(slot).march();
  CountPhase(slot, -1);
  if (duty(slot).phase.index() != phase.index()) {
    ForgetManoeuvres(slot);
    unbriefed_.Set(slot, true);
  }
  duty(slot).phase = phase;
  if (duty(slot).march() != march) unbriefed_.Set(slot, true);
  roster_.SetAwake(slot, true);
  CountPhase(slot, 1);
  EndMarchIfEmpty(duty(slot).task.squad, march);
  const uint32_t index = duty(slot).task.squad;
  if (duty(slot).arrived() && crews_[index].arrived.count() > squad(index).most_in_range)
    OfferRoom(index, 0);
}

void Squads::Redirect(uint32_t index) {
  squad(index).most_in_range = crews_[index].arrived.count();
  crews_[index].routes.clear();
  Unbrief(crews_[index]);
  DoubtGoal(index);
}

void Squads::DoubtGoal(uint32_t index) {
  squad(index).doubts_stranded |= crews_[index].stranded.count() > 0;
  for (std::optional<March>& march : squad(index).marches) {
    if (march && march->may_doubt()) march->doubt = Doubt::kBroken;
  }
  DoubtBreach(index);
}

void Squads::DoubtBreach(uint32_t index) {
  if (!squad(index).order.how.breach) return;
  squad(index).doubts_stranded |= crews_[index].stranded.count() > 0;
  for (std::optional<March>& march : squad(index).marches) {
    if (march) march->doubt = std::max(march->doubt, Doubt::kShortcut);
  }
}

uint32_t Squads::AddMarch(uint32_t index, March march) {
  std::vector<std::optional<March>>& marches = squad(index).marches;
  const auto number = static_cast<uint32_t>(
      std::find(marches.begin(), marches.end(), std::nullopt) - marches.begin());
  if (number == marches.size()) marches.emplace_back();
  marches[number] = std::move(march);
  crews_[index].marching.resize(marches.size());
  return number;
}

void Squads::SetMarch(uint32_t slot, uint32_t march) {
  Travelling travelling = *duty(slot).travelling();
  travelling.march = march;
  Enter(slot, travelling);
}

March& Squads::ChangeMarch(uint32_t index, uint32_t march) {
  for (const uint32_t slot : crews_[index].members) {
    if (duty(slot).march() == march) unbriefed_.Set(slot, true);
  }
  return *squad(index).marches[march];
}

void Squads::EndMarchIfEmpty(uint32_t index, uint32_t march) {
  if (march == kNoMarch || !state_.squads[index] || crews_[index].marching[march] > 0) return;
  squad(index).marches[march].reset();
}

void Squads::StartErrand(uint32_t slot, Errand errand) {
  state_.errands[slot] = std::move(errand);
  away_.Set(slot, true);
}

void Squads::EndErrand(uint32_t slot) {
  if (!away_.Contains(slot)) return;
  state_.errands.erase(slot);
  away_.Set(slot, false);
  roster_.agent(slot).detour.reset();
}

void Squads::FaceAlong(uint32_t slot, Vec2 heading) {
  // So far off that moving up does not change the way to it.
  const float far = 1e5f * roster_.grid().cell_size;
  if (!duty(slot).facing) duty(slot).facing = roster_.agent(slot).options.position + heading * far;
}

// When one more has got in range, or one is `leaving` its order, there may be room for the rest.
// One that is only jostled out and back must not count, or a throng would never come to rest.
void Squads::OfferRoom(uint32_t index, int leaving) {
  if (!squad(index).order.how.range || crews_[index].members.size() == 1) return;
  squad(index).most_in_range = crews_[index].arrived.count() - leaving;
  squad(index).blob.filling = kAsksFor;
}

void Squads::ForgetManoeuvres(uint32_t slot) {
  Agent& agent = roster_.agent(slot);
  agent.detour.reset();
  agent.claim.reset();
  agent.jostled = 0;
  agent.waiting = false;
  roster_.NoteMotion(slot);
  EndErrand(slot);
}

void Squads::Unbrief(const Crew& crew) {
  for (const uint32_t slot : crew.members) unbriefed_.Set(slot, true);
}

void Squads::Start(uint32_t slot, Task task) {
  Duty& one = duty(slot);
  if (one.arrived()) OfferRoom(one.task.squad, 1);
  Refit(slot, [&] {
    if (one.task.squad != kNoSquad) Release(one.task.squad);
    one.task = task;
    one.phase = task.squad == kNoSquad ? Phase{Idle{}} : Phase{Travelling{}};
  });
  ForgetManoeuvres(slot);
  roster_.agent(slot).cornered =
      task.squad != kNoSquad &&
      IsInSingleFile(roster_.CellsOf(slot), roster_.footing(slot).at.cell(),
                     roster_.build(slot).radius);
  roster_.SetAwake(slot, true);
}

void Squads::Release(uint32_t index) {
  if (--crews_[index].users > 0) return;
  const auto alike = by_hash_.find(HashOf(squad(index).order));
  alike->second.erase(std::find(alike->second.begin(), alike->second.end(), index));
  if (alike->second.empty()) by_hash_.erase(alike);
  state_.squads[index].reset();
  crews_[index] = {};
  kept_together_.erase(index);
  state_.free_squads.push_back(index);
}

void Squads::CountMember(uint32_t slot, int times) {
  unbriefed_.Set(slot, true);
  const AgentOptions& options = roster_.agent(slot).options;
  if (duty(slot).task.squad == kNoSquad || !options.active) return;
  Crew& crew = crews_[duty(slot).task.squad];
  // An agent that is alone goes another way than one that has company.
  if (times < 0) crew.members.erase(slot);
  if (crew.members.size() == 1) unbriefed_.Set(*crew.members.begin(), true);
  if (times > 0) crew.members.insert(slot);

  const std::pair<uint8_t, int> size{options.profile, roster_.build(slot).size.cells};
  crew.sizes[size].Add(roster_.build(slot), times);
  if (crew.sizes[size].count() == 0) crew.sizes.erase(size);
  CountPhase(slot, times);
}

void Squads::CountPhase(uint32_t slot, int times) {
  const Duty& one = duty(slot);
  if (one.task.squad == kNoSquad || !roster_.agent(slot).options.active) return;
  Crew& crew = crews_[one.task.squad];
  if (one.settled()) (one.arrived() ? crew.arrived : crew.stranded).Add(roster_.build(slot), times);
  // The first to stop ends the straight ways of the rest.
  if (one.settled() && crew.settled() == (times > 0 ? 1 : 0)) Unbrief(crew);
  if (one.march() != kNoMarch) crew.marching[one.march()] += times;
  watchful_.Set(slot, times > 0 && one.settled() && crew.kind->KeepsWatch());
}

}  // namespace flownav::internal

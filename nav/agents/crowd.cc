#include "nav/agents/crowd.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "profiles/grid/geometry.h"

namespace flownav::internal {

void Crowd::Restore(CrowdState state) {
  roster_.Restore(std::move(state));
  arrivals_.events().clear();
  touched_.clear();
  restored_ = true;
  // Threads must find each agent's profile made.
  for (const Agent& agent : roster_.state().agents) profiles_.grid(agent.profile);
}

void Crowd::Stir(uint32_t slot) {
  Agent& agent = roster_.agent(slot);
  profiles_.grid(agent.profile);
  roster_.Place(slot);
  roster_.SetAwake(slot, true);
  if (!std::exchange(agent.stirred, true)) touched_.push_back(slot);
  if (observer_ != nullptr) observer_->OnChanged(slot);
}

void Crowd::MoveExternal(uint32_t slot, Vec2 to) {
  Agent& agent = roster_.agent(slot);
  if (agent.position == to) return;
  if (observer_ != nullptr) observer_->OnExternalMove(slot, agent.position, to);
  agent.previous = std::exchange(agent.position, to);
  Stir(slot);
}

void Crowd::Remove(uint32_t slot) {
  if (observer_ != nullptr) observer_->OnRemove(slot);
  roster_.Remove(slot);
  removed_ = true;
}

std::optional<ObservedAgent> Crowd::AgentAt(uint32_t slot) const {
  if (slot >= SlotCount() || !roster_.agent(slot).alive) return std::nullopt;
  const Agent& agent = roster_.agent(slot);
  return ObservedAgent{roster_.IdOf(slot), agent.user, agent.position, agent.radius,
                       state().groups[slot].seen};
}

absl::Status Crowd::Step(float dt) {
  if (!(dt >= 0 && dt <= kMaxStepSeconds)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "dt is %g, but must be from 0 to the limit of %g seconds", dt, kMaxStepSeconds));
  }
  arrivals_.events().clear();
  roster_.CountTick();
  if (observer_ != nullptr) observer_->OnTickBegin();
  // No time passes, and nothing could move by a float's width in less.
  constexpr float kShortest = 1e-9f;
  if (dt < kShortest) return absl::OkStatus();

  const int substeps = static_cast<int>(std::ceil(dt / kLongestSubstep));
  const float part = dt / static_cast<float>(substeps);
  const bool world_changed = NoticeEdits();
  for (int i = 0; i < substeps; ++i) {
    pilot_.BeginSubstep(world_changed && i == 0, part);
    const bool idle = roster_.awake().size() == 0;
    if (i == 0 && (std::exchange(removed_, false) || world_changed || !idle)) {
      arrivals_.Review(world_changed, touched_);
      touched_.clear();
    }
    if (roster_.awake().size() == 0) break;

    arrivals_.Conclude(motion_.Run(part, i == 0, observer_), part);
  }
  return absl::OkStatus();
}

bool Crowd::NoticeEdits() {
  bool changed = std::exchange(obstacle_revision_, obstacles_.revision()) != obstacles_.revision();
  bool everyone = std::exchange(restored_, false);
  for (int profile = 0; profile < kMaxProfiles; ++profile) {
    if (!profiles_.Exists(profile)) continue;
    const Grid& cells = profiles_.grid(profile);
    const uint64_t seen = std::exchange(revisions_[profile], cells.revision());
    if (seen == cells.revision()) continue;
    changed = true;
    const auto edits = cells.journal().Since(seen);
    everyone |= !edits;
    for (size_t i = 0; !everyone && i < edits->size(); ++i) {
      const CellRect rect = (*edits)[i].cells;
      roster_.index().ForEachNear(ToWorld(grid(), {rect.x - 1.0, rect.y - 1.0}),
                                  ToWorld(grid(), {EndX(rect) + 1.0, EndY(rect) + 1.0}), 1,
                                  [&](uint32_t slot) { WakeIfTrapped(slot); });
    }
  }
  for (uint32_t slot = 0; everyone && slot < state().agents.size(); ++slot) WakeIfTrapped(slot);
  return changed || everyone;
}

void Crowd::WakeIfTrapped(uint32_t slot) {
  const Agent& agent = roster_.agent(slot);
  if (!agent.alive || agent.awake) return;
  if (Walls(profiles_.grid(agent.profile), agent.radius).Traps(agent.position)) {
    roster_.SetAwake(slot, true);
  }
}

}  // namespace flownav::internal

// The phase that turns each agent and its intent into a body and a plan. It is in a header so that
// the loop which finds the intents can keep them in registers.
#pragma once

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <new>

#include "nav/crowd/right_of_way.h"
#include "nav/crowd/step.h"

namespace flownav::internal {

// For the body that is `index` in Step::slots, as for SetOut.
HWY_INLINE void PrefetchSetOut(const Step& step, uint32_t index) {
  const uint32_t place = step.bins.places()[index];
  hwy::Prefetch(&step.bodies[place]);
  hwy::Prefetch(&step.plans[place]);
  if (!step.roster.build(step.slots[index]).limited()) return;
  hwy::Prefetch(&step.vehicles[place]);
  hwy::Prefetch(&step.roster.agent(step.slots[index]).drive);
  hwy::Prefetch(&step.roster.agent(step.slots[index]).options.heading);
}

HWY_INLINE void SetOutPlan(Step& step, uint32_t slot, uint32_t place, const Intent& intent) {
  const Agent& agent = step.roster.agent(slot);
  const Build& build = step.roster.build(slot);
  const Footing& footing = step.roster.footing(slot);
  const float left = step.round == 0 ? step.duration : step.left[slot];
  float top_speed = build.speed / footing.cost;
  float pace = std::min(intent.pace, top_speed);
  float seconds = left;
  if (top_speed * left > build.stride) {
    // The time is cut into equal strides. If their number changed with its speed, a vehicle would
    // seem to lurch from one tick to the next.
    top_speed = std::min(top_speed, build.stride * kMostStrides / step.duration);
    if (build.acceleration > 0) {
      // With this many strides a lurch is too small to see, and it takes more only as it needs
      // them.
      const float reachable = Length(agent.drive) + build.acceleration * left;
      top_speed =
          std::min(top_speed, std::max(reachable, build.stride * kFewStrides / step.duration));
    }
    const bool coasts = build.acceleration > 0 && (pace > 0 || agent.drive != Vec2{});
    const float length = (coasts ? top_speed : std::min(pace, top_speed)) * left;
    seconds = left / std::max(1.f, std::ceil(length / build.stride));
    top_speed = std::min(top_speed, build.stride / seconds);
    pace = std::min(pace, top_speed);
  }
  // The game moves an external agent for the whole substep at the velocity of its one stride.
  const float lasts = build.external ? left : seconds;
  if (pace * lasts > intent.room) pace = intent.room / lasts;
  // So that no product of a length and a speed overflows.
  constexpr float kFarthest = 1e9f;
  uint32_t traits = ((footing.walls | footing.dear) != 0 ? uint32_t{Plan::kWalled} : 0) |
                    (intent.herded ? uint32_t{Plan::kHerded} : 0) |
                    (intent.waits ? uint32_t{Plan::kWaits} : 0) |
                    (intent.flocks ? uint32_t{Plan::kFlocks} : 0);
  if (intent.stance != Stance::kMoving && agent.jostled > kNumbAfter) traits |= Plan::kNumbed;
  if (build.limited()) {
    traits |= Plan::kLimited;
    new (&step.vehicles[place]) Vehicle{{agent.drive, agent.options.heading},
                                        std::min(intent.runway, kFarthest),
                                        build.acceleration,
                                        build.turn_rate};
  }
  if (step.roster.motion(slot).may_detour && agent.detour) {
    traits |= Plan::kDetouring;
    step.detours[place] = *agent.detour;
  }
  new (&step.plans[place]) Plan{.want = intent.want,
                                .pace = pace,
                                .seconds = seconds,
                                .top_speed = top_speed,
                                .room = std::min(intent.room, kFarthest),
                                .dearest = intent.dearest,
                                .traits = traits};
}

HWY_INLINE void SetOut(Step& step, uint32_t index, const Intent& intent) {
  const uint32_t slot = step.slots[index];
  const uint32_t place = step.bins.places()[index];
  const Agent& agent = step.roster.agent(slot);
  const Build& build = step.roster.build(slot);
  const Footing& footing = step.roster.footing(slot);
  const Motion& motion = step.roster.motion(slot);
  const bool strides = step.striders.Contains(slot);
  // Made in place. A copy would read narrow stores with wide loads, and wait for them to land.
  new (&step.bodies[place]) Body{
      .at = footing.at,
      .velocity = strides ? motion.velocity : Vec2{},
      .want = intent.stance == Stance::kMoving && !(intent.waits && agent.waiting) ? intent.want
                                                                                   : Vec2{},
      .rank = RankOf(intent.stance, build.priority, intent.rank, slot),
      .radius = build.radius,
      .speed = build.speed,
      .mass = build.mass,
      .party = intent.party | (uint32_t{intent.file} << kFileShift & Body::kFile) |
               uint32_t{build.team} << kTeamShift | (intent.target != kNoSlot ? Body::kSpecial : 0),
      .target = intent.target,
      .traits = (intent.settled ? uint32_t{Body::kSettled} : 0) |
                (build.turn_rate > 0 ? uint32_t{Body::kDrives} : 0),
      .left = intent.left,
      .slips_over = intent.slips_over};
  if (strides) {
    SetOutPlan(step, slot, place, intent);
  } else {
    step.plans[place] = {};
  }
  if (intent.slips_over < kInfinity) step.any_slipping.store(true, std::memory_order_relaxed);
  if (motion.may_claim || intent.held_up > kClaimAfter) SetOutClaim(step, place, intent.held_up);
}

}  // namespace flownav::internal

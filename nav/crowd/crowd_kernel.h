// The vector code of a round, which is compiled once for each instruction set. It finds neighbours,
// steers and parts overlaps for every agent, a pack at a time.
#pragma once

#include <cstdint>

#include "nav/crowd/bins.h"
#include "nav/crowd/pack.h"

namespace flownav::internal {

struct Step;

// How many packs ahead the kernel asks for memory.
inline constexpr uint32_t kPacksAhead = 2;

struct CrowdKernel {
  // Lists the places of the other discs within kLook of each of the `members`, as bits, of the pack
  // at place `first`, and sets its counts and depth. The other members find nobody.
  void (*find_for_pack)(const Bins& bins, uint32_t first, uint32_t members,
                        PerMember<Bins::Found>& found, Pack& pack);
  // Fills the places of the pack's rows from lists of at most kMostNeighbours.
  void (*fill_pack)(const PerMember<Bins::Found>& found, uint32_t first, Pack& pack);
  // Fills in the rest of that pack, and chooses the strides and courses of its members.
  void (*steer)(Step& step, uint32_t first);
  // One Jacobi pass from Step::at to Step::next, for the packs of these places.
  void (*separate)(Step& step, uint32_t begin, uint32_t end);
};

const CrowdKernel& ChooseCrowdKernel();

// The kernel calls these for the few bodies that are on a detour, beside a wall or near a claim.

// The unit direction to take instead of `way`, round those who stand firm and along walls.
Vec2 AdjustWay(Step& step, uint32_t place, Vec2 way);
// The unit direction in which to back off for a claim, or zero. It starts and ends the agent's own.
Vec2 GiveWay(Step& step, uint32_t place);
// What the ground makes of the agent's own `move`.
Vec2 WalkOnGround(const Step& step, uint32_t place, Vec2 move);

// The push that parts it from those who are too near to give a direction.
Vec2 PartCoinciding(const Step& step, uint32_t place);
// For one at rest that is squeezed, or a mover that is hemmed: the push to take instead.
Vec2 AdjustPush(const Step& step, uint32_t place, Vec2 push);
// For one that is walled or numbed: the move to make instead of `move`, to which it is pushed.
Vec2 AdjustPushedMove(const Step& step, uint32_t place, Vec2 move);

// The part of any move that the ground allows.
Vec2 KeepToGround(const Step& step, uint32_t place, Vec2 move);

}  // namespace flownav::internal

// The vector code of a tick, which is compiled once for each instruction set. It finds neighbours
// and sums pushes for everyone, and chooses the moves of plain movers, a pack at a time.
#pragma once

#include <cstdint>

#include "nav/agents/bins.h"
#include "nav/agents/body.h"
#include "nav/agents/plan.h"

namespace flownav::internal {

// A push that the kernel has summed, and left to the caller to take.
struct Push {
  uint32_t place;
  Vec2 sum;
  float load;       // The sum of the shares.
  bool coinciding;  // Someone is too near to give a direction.
};

inline constexpr uint32_t kPacksAhead = 2;

// Arrays by place. Each has whole packs, and kPacksAhead more to spare.
struct Stage {
  const Body* bodies;
  Plan* plans;
  Pack* packs;
  Course* courses;
  Vec2* at;
  Vec2* next;
};

struct TickKernel {
  // Puts in the first list the places, other than `self`, whose discs are within kLook of `disc`.
  // Returns how many.
  uint32_t (*find_near)(const Bins& bins, Disc disc, uint32_t self, PerMember<Bins::Found>& found);
  // The same for the `members`, as bits, of the pack at place `first`. The others find nobody.
  void (*find_for_pack)(const Bins& bins, uint32_t first, uint32_t members,
                        PerMember<Bins::Found>& found, Pack& pack);
  // Fills the pack's rows from lists of at most kMostNeighbours, with no reaches or shares yet.
  void (*fill_pack)(const PerMember<Bins::Found>& found, uint32_t first, Pack& pack);
  // Does what Motion::Steer would for those of the plain `members` that have only movers near, and
  // returns which they were.
  uint32_t (*march)(const Stage& stage, uint32_t first, uint32_t members, float dt);
  // One Jacobi pass from `at` to `next`, for the packs of these places. Returns the end of the
  // pushes that it has left.
  Push* (*separate)(const Stage& stage, uint32_t begin, uint32_t end, Push* left);
};

const TickKernel& ChooseTickKernel();

}  // namespace flownav::internal

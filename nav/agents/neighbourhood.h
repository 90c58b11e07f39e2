// The agents near one agent, in blocks of four.
#pragma once

#include <array>
#include <cstdint>

#include "absl/types/span.h"
#include "nav/agents/bins.h"
#include "nav/agents/body.h"
#include "nav/agents/plan.h"
#include "nav/agents/quad.h"
#include "nav/agents/roster.h"

namespace flownav::internal {

inline constexpr int kMostBlocks = kMostNeighbours / 4;
constexpr uint32_t BlocksFor(uint32_t neighbours) { return (neighbours + 3) / 4; }

// Four of Contact. Spare lanes name the agent itself, with a reach and a share of zero.
struct Contacts {
  std::array<uint32_t, 4> place;
  Quad reach;
  Quad share;
};

struct Neighbour {
  const Body& body;
  Vec2 offset;
  float distance;  // Centre to centre.
  float reach;
  float share;
};

// Keeps the nearest kMostNeighbours of those found that push body `place`, were it at `position`.
// Returns how many there are.
uint32_t NarrowDown(const Roster& roster, const Bins& bins, uint32_t place, Vec2 position,
                    Bins::Found& found, uint32_t count);

class Neighbourhood {
 public:
  struct Block {
    Contacts contacts;
    Quad x;
    Quad y;
    Quad distance;
  };

  // Looks at the first `count` of `found`, at most kMostNeighbours, as body `place` would see them
  // from `position`.
  void Gather(absl::Span<const Body> bodies, uint32_t place, Vec2 position, Bins::Found& found,
              uint32_t count);
  // Makes them the contacts of body `place` in its pack.
  void Enter(uint32_t place, Pack& pack) const;

  uint32_t size() const { return count_; }
  absl::Span<const Block> blocks() const { return {blocks_.data(), BlocksFor(count_)}; }
  const Body& BodyOf(const Block& block, int lane) const {
    return bodies_[block.contacts.place[lane]];
  }
  Neighbour operator[](uint32_t i) const {
    const Block& block = blocks_[i / 4];
    const int lane = static_cast<int>(i % 4);
    return {BodyOf(block, lane),
            {block.x[lane], block.y[lane]},
            block.distance[lane],
            block.contacts.reach[lane],
            block.contacts.share[lane]};
  }

  // As bits by index. Obstacles stand firm, and are not the agent's own target.
  uint32_t obstacles() const { return obstacles_; }
  uint32_t superiors() const { return superiors_; }  // Movers of higher rank.
  uint32_t everyone() const { return (uint32_t{1} << count_) - 1; }
  // All are of the agent's own kind, as in most of a crowd.
  bool alike() const { return alike_; }
  // All are under its own order.
  bool mates() const { return mates_; }

 private:
  std::array<Block, kMostBlocks> blocks_;
  const Body* bodies_ = nullptr;
  uint32_t count_ = 0;
  uint32_t obstacles_ = 0;
  uint32_t superiors_ = 0;
  bool alike_ = true;
  bool mates_ = true;
};

}  // namespace flownav::internal

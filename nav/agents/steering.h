// An agent's own move for one stride, chosen from where its neighbours were when the substep began.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "nav/agents/crowd_state.h"
#include "nav/agents/neighbourhood.h"
#include "nav/agents/pilot.h"

namespace flownav::internal {

// The parts of an agent that steering changes.
struct Helm {
  Vec2 drive;
  Vec2 heading;
  int8_t side;
  bool rebuffed;
  float hit;
};

// An agent that has long been getting nowhere stands still, and tries again ever more rarely.
inline bool IsResting(const Agent& agent) {
  if (agent.side == 0) return false;
  const auto periods = static_cast<unsigned>(std::min(agent.fruitless / kLongestDetour, 1e6f));
  return std::bit_width(periods) % 2 == 1;
}

// Sends a detour that has met a wall round the other way.
inline void TurnBack(int8_t& side, bool& rebuffed) {
  side = static_cast<int8_t>(-side);
  rebuffed = true;
}

class Steering {
 public:
  Steering(const Agent& agent, const Body& body, const Neighbourhood& near)
      : agent_(agent), body_(body), near_(near) {}

  // The unit direction in which to walk: aside from those who are slower or come the other way,
  // and round those who stand firm.
  Vec2 ChooseWay(const Aim& aim, Helm& helm) const;
  // For an agent at rest: the way to step so as to let others by, at most a unit long. With
  // `herded` it also walks on ahead of its own group.
  Vec2 MakeWay(bool herded) const;

  // For an agent with limits: the velocity nearest to `wanted` that they allow, with `room` in
  // which to stop.
  Vec2 Drive(Vec2 wanted, float room, float dt, Helm& helm) const;
  // Takes out of a move what would run into someone whom it should wait for.
  Vec2 Brake(Vec2 move, float dt) const;

 private:
  Vec2 Sidestep(Vec2 want) const;
  void AgreeOnSide(Helm& helm) const;
  bool IsClear(Vec2 way, float room) const;
  // Turns `way` to one side until it is clear, and returns how many steps that took.
  int TurnUntilClear(Vec2& way, int side, float room) const;

  const Agent& agent_;
  const Body& body_;
  const Neighbourhood& near_;
};

}  // namespace flownav::internal

// Movers that come against each other in a narrow way, and pass through each other.
//
// At a bend, the higher rank pushes the lower into the wall and not back along the way, so two
// files that meet there would stay for good. Those who go the same way must still queue.
#include <algorithm>

#include "nav/agents/motion.h"

namespace flownav::internal {
namespace {

bool MaySlip(const Body& a, const Body& b) {
  return (a.jammed || b.jammed) && a.stance == b.stance && a.order != b.order &&
         a.target != b.slot && b.target != a.slot;
}

}  // namespace

// A wider way mostly clears by itself, and without overlaps.
HWY_NOINLINE void Motion::NoteJam(const Agent& agent, Body& body) {
  body.jammed = agent.fruitless > kLongestJam ||
                WallsFor(agent).IsByNarrowWay(agent.position, kNarrow * agent.radius);
  if (body.jammed) any_jammed_.store(true, std::memory_order_relaxed);
}

// Round a bend, even those in one file face different ways, so both are asked the way from one
// place. In the corner itself, opposite ways differ by only a right angle.
bool Motion::AreOpposed(const Body& a, const Body& b) {
  const auto agreement = [&](Vec2 place) {
    return Dot(pilot_.Ask(a.slot, place).want, pilot_.Ask(b.slot, place).want);
  };
  return agreement(a.position) + agreement(b.position) < 2 * kSameWay;
}

uint32_t Motion::BesideJammed(uint32_t first, uint32_t members) const {
  uint32_t beside = 0;
  if (!any_jammed_.load(std::memory_order_relaxed)) return beside;
  ForEachBit(members, [&](uint32_t i) {
    ForEachContact(first + i, [&](Contact contact) {
      beside |= uint32_t{bodies_[contact.place].jammed} << i;
    });
  });
  return beside;
}

bool Motion::DropOpposed(uint32_t place, Bins::Found& found, uint32_t& count, bool may_solve) {
  const Body& self = bodies_[place];
  if (!any_jammed_.load(std::memory_order_relaxed)) return true;
  const absl::Span<uint32_t> others(found.data(), count);
  const auto may_slip = [&](uint32_t other) { return MaySlip(self, bodies_[other]); };
  if (std::ranges::none_of(others, may_slip)) return true;
  // Asking the pilot about another agent is not safe beside other threads.
  if (!may_solve) return false;
  const auto slips = [&](uint32_t other) {
    return may_slip(other) && AreOpposed(self, bodies_[other]);
  };
  count =
      static_cast<uint32_t>(std::remove_if(others.begin(), others.end(), slips) - others.begin());
  return true;
}

}  // namespace flownav::internal

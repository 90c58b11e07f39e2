// The records of agents and orders, taken out of a save and put back, and a walk over their
// members.
//
// The walk names each member here, and counts them against the record's declaration, so it does not
// rely on the lists that the library keeps. When a record changes, change its line in MemberWalk.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "nav/state/decoder.h"
#include "nav/state/envelope.h"
#include "nav/state/writer.h"
#include "tests/support/expect.h"

namespace flownav::test {

inline testing::AssertionResult IsRefused(std::string_view save, std::string_view cause = "") {
  return Fails(NavigationManager::Load(save), absl::StatusCode::kDataLoss, cause);
}

// The save with other bytes in one section, under a right checksum.
inline std::string WithSection(std::string_view save, std::string_view tag,
                               std::string_view bytes) {
  internal::Envelope envelope = internal::Unseal(save).value();
  for (internal::SaveSection& section : envelope.sections) {
    if (section.tag == tag) section.bytes = bytes;
  }
  return Seal(envelope);
}

inline std::string_view CrowdSectionOf(std::string_view save) {
  return internal::Unseal(save).value().sections.at(3).bytes;
}

struct AgentRecords {
  internal::CrowdState crowd;
  internal::OrderState orders;
};

// These two need a save of the present format.
inline AgentRecords RecordsOf(std::string_view save) {
  internal::Decoder in(CrowdSectionOf(save));
  return {in.Take<internal::CrowdState>(), in.Take<internal::OrderState>()};
}

inline std::string WithRecords(std::string_view save, const AgentRecords& records) {
  internal::Writer out;
  out.Put(records.crowd);
  out.Put(records.orders);
  return WithSection(save, "CRWD", out.bytes());
}

struct Anything {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class Record, class... Members>
constexpr size_t CountDeclaredMembers() {
  if constexpr (requires { Record{Members{}..., Anything{}}; }) {
    return CountDeclaredMembers<Record, Members..., Anything>();
  }
  return sizeof...(Members);
}

// Calls `visit` with each number, flag, goal, optional, list and map, however deep.
template <class Visit>
class MemberWalk {
 public:
  explicit MemberWalk(Visit visit) : visit_(visit) {}

  void operator()(internal::CrowdState& c) { All(c, c.tick, c.agents, c.free_agents, c.old_walls); }
  void operator()(internal::Agent& a) {
    All(a, a.generation, a.alive, a.awake, a.stirred, a.detour, a.jostled, a.velocity, a.drive,
        a.previous, a.remainder, a.options, a.claim, a.waiting, a.cornered);
  }
  void operator()(internal::Claim& c) {
    All(c, c.right, c.file, c.way, c.lasts, c.links, c.urgent, c.fresh);
  }
  void operator()(internal::Detour& d) {
    All(d, d.best_cost, d.wedged, d.side, d.apart, d.rebuffed, d.hopeless);
  }
  void operator()(AgentOptions& o) {
    All(o, o.position, o.radius, o.speed, o.heading, o.acceleration, o.turn_rate, o.profile,
        o.priority, o.team, o.external, o.user, o.groups, o.push_groups, o.mass, o.active,
        o.sight_range);
  }

  void operator()(internal::OrderState& o) {
    All(o, o.duties, o.squads, o.free_squads, o.past_chunks, o.errands, o.beat);
  }
  void operator()(internal::Errand& e) {
    All(e, e.trail, e.mark, e.heading, e.calm, e.nearest, e.stalled);
  }
  void operator()(internal::PastChunk& c) { All(c, c.blocked, c.costs, c.see_through); }
  void operator()(internal::Duty& d) { All(d, d.task, d.phase, d.facing, d.queue); }
  void operator()(internal::Task& t) { All(t, t.squad, t.offset); }
  void operator()(internal::Idle& i) { All(i, i.holding); }
  void operator()(internal::Travelling& t) {
    All(t, t.moved, t.stalled, t.stuck, t.march, t.lost, t.excused, t.nearest, t.ousted, t.best,
        t.jammed);
  }
  void operator()(internal::Arrived& a) { All(a, a.rank, a.gap); }
  void operator()(internal::Stranded& s) {
    All(s, s.rank, s.gap, s.goal_cells, s.nearest, s.obstacle);
  }
  void operator()(internal::Squad& s) {
    All(s, s.order, s.area, s.last_seen, s.blob, s.marches, s.obstacles, s.doubts_stranded,
        s.waited, s.respite, s.ranks, s.seen_radius, s.breach_costs, s.most_in_range);
  }
  void operator()(internal::Ranks& r) {
    All(r, r.slots, r.line, r.ahead, r.pace, r.cost, r.astray, r.width, r.past_gap, r.deployed,
        r.facing);
  }
  void operator()(internal::FormationSlot& s) { All(s, s.agent, s.wide, s.narrow); }
  void operator()(internal::March& m) {
    All(m, m.profile, m.width, m.nearest, m.waypoints, m.end, m.lead, m.limit, m.doubt, m.prices,
        m.plugged, m.obstacle);
  }
  void operator()(internal::PricedPatch& p) { All(p, p.key, p.plugs, p.delays); }
  void operator()(internal::Waypoint& w) { All(w, w.at, w.rest, w.level); }
  void operator()(internal::Doubt& doubt) { visit_(reinterpret_cast<uint8_t&>(doubt)); }
  void operator()(internal::Blob& b) { All(b, b.middle, b.filling, b.drift); }
  void operator()(AgentOrder& o) { All(o, o.goal, o.target, o.how); }
  void operator()(OrderOptions& o) {
    All(o, o.range, o.queue, o.keep_shape, o.match_speed, o.formation, o.needs_line, o.breach,
        o.loop);
  }
  void operator()(Formation& f) { All(f, f.shape, f.spacing, f.facing); }
  void operator()(FormationShape& shape) { visit_(reinterpret_cast<uint8_t&>(shape)); }

  void operator()(CollisionGroups& g) { All(g, g.membership, g.filter); }
  void operator()(CellRect& r) { All(r, r.x, r.y, r.columns, r.rows); }
  void operator()(Vec2& v) { All(v, v.x, v.y); }
  void operator()(LinePurpose& line) { visit_(reinterpret_cast<uint8_t&>(line)); }
  void operator()(ObstacleId& id) { visit_(id.value); }
  void operator()(AgentId& id) { visit_(id.value); }
  void operator()(Goal& goal) { visit_(goal); }
  void operator()(internal::Phase& phase) { std::visit(*this, phase); }

  template <class T>
  void operator()(T& number) {
    static_assert(std::is_arithmetic_v<T>, "name the members of this record");
    visit_(number);
  }
  template <class T>
  void operator()(std::optional<T>& maybe) {
    visit_(maybe);
    if (maybe) (*this)(*maybe);
  }
  template <class T>
  void operator()(std::vector<T>& items) {
    visit_(items);
    for (T& item : items) (*this)(item);
  }
  template <class T, size_t kSize>
  void operator()(std::array<T, kSize>& items) {
    for (T& item : items) (*this)(item);
  }
  template <class Key, class T>
  void operator()(std::map<Key, T>& entries) {
    visit_(entries);
    for (auto& entry : entries) (*this)(entry.second);
  }

 private:
  template <class Record, class... Members>
  void All(Record& /*record*/, Members&... members) {
    static_assert(sizeof...(Members) == CountDeclaredMembers<Record>(), "name every member");
    ((*this)(members), ...);
  }

  Visit visit_;
};

}  // namespace flownav::test

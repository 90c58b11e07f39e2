// All that the public API shows of a world, as text. Floats have the digits to tell any two apart.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "flownav/flownav.h"
#include "nav/state/envelope.h"
#include "nav/world_link.h"
#include "tests/support/expect.h"

namespace flownav::test {

inline std::vector<AgentId> AllAgents(NavigationManager& world) {
  AgentArrays arrays;
  EXPECT_OK(world.agents().ReadAll(arrays));
  return arrays.ids;
}

inline std::string PointText(Vec2 p) { return absl::StrFormat("(%.9g, %.9g)", p.x, p.y); }
inline std::string GroupsText(CollisionGroups groups) {
  return absl::StrFormat("%x/%x", groups.membership, groups.filter);
}

inline std::string ShapeText(const Shape& shape) {
  struct Teller {
    static std::string Path(std::string text, const std::vector<Vec2>& points) {
      for (const Vec2 point : points) text += " " + PointText(point);
      return text;
    }
    std::string operator()(const Rectangle& s) const {
      return Path("rectangle", {{s.width, s.height}});
    }
    std::string operator()(const Circle& s) const {
      return absl::StrFormat("circle %.9g", s.radius);
    }
    std::string operator()(const Capsule& s) const {
      return Path("capsule", {{s.radius, s.length}});
    }
    std::string operator()(const Ellipse& s) const {
      return Path("ellipse", {{s.width, s.height}});
    }
    std::string operator()(const Polygon& s) const { return Path("polygon", s.points); }
    std::string operator()(const Polyline& s) const {
      return Path(s.closed ? "loop" : "line", s.points);
    }
    std::string operator()(const PointShape&) const { return "point"; }
    std::string operator()(const Compound& s) const {
      std::string text = "[";
      for (const ShapePart& part : s.parts) {
        absl::StrAppendFormat(&text, "%s at %s turned %.9g; ", ShapeText(part.shape),
                              PointText(part.offset), part.rotation);
      }
      return text + "]";
    }
  };
  return std::visit(Teller(), shape);
}

inline void DescribeProfile(NavigationManager& world, int profile, std::string& text) {
  if (const std::optional<ProfileView> view = world.GetProfileView(profile)) {
    absl::StrAppendFormat(&text, "profile %d shows %d without %x\n", profile, view->base,
                          view->without);
  }
  const GridGeometry& grid = world.grid();
  const GridProfile& ground = world.GetProfile(profile);
  const auto read = [&](int x, int y) {
    return std::pair(ground.IsBlocked({x, y}), ground.GetCost({x, y}));
  };
  for (int y = 0; y < grid.rows; ++y) {
    std::string row;
    for (int x = 0, first = 0; x < grid.columns; ++x) {
      if (x + 1 < grid.columns && read(x + 1, y) == read(x, y)) continue;
      if (const auto [blocked, cost] = read(x, y); blocked || cost != 1) {
        absl::StrAppendFormat(&row, " %d-%d:%s%.9g", first, x, blocked ? "blocked," : "", cost);
      }
      first = x + 1;
    }
    if (!row.empty()) absl::StrAppendFormat(&text, "profile %d row %d%s\n", profile, y, row);
  }
}

inline void DescribeObstacle(NavigationManager& world, ObstacleId id, std::string& text) {
  const Obstacle o = *world.GetObstacle(id);
  absl::StrAppendFormat(&text, "obstacle %d at %s %s cost %.9g scene '%s' user %d profiles",
                        id.value, PointText(o.position), ShapeText(o.shape),
                        o.terrain_cost.value_or(0), o.scene, o.user);
  for (const int profile : o.profiles) absl::StrAppendFormat(&text, " %d", profile);
  absl::StrAppendFormat(&text, "\n  turned %.9g offset %s sight %d bullets %d deck %d active %d",
                        o.rotation, PointText(o.offset), o.blocks_sight, o.blocks_bullets, o.deck,
                        o.active);
  absl::StrAppendFormat(&text, " groups %s name '%s' class '%s'", GroupsText(o.groups), o.name,
                        o.class_name);
  if (o.breach_cost) absl::StrAppendFormat(&text, " breach cost %.9g", *o.breach_cost);
  for (const auto& [key, value] : o.properties) absl::StrAppendFormat(&text, " %s=%s", key, value);
  text += '\n';
}

inline std::string GoalText(const Goal& goal) {
  struct Teller {
    std::string operator()(const GoalPoint& g) const { return "at " + PointText(g.position); }
    std::string operator()(const GoalArea& g) const {
      return absl::StrFormat("in %s at %s", ShapeText(g.shape), PointText(g.position));
    }
    std::string operator()(const GoalRim& g) const {
      return absl::StrFormat("by obstacle %d", g.obstacle.value);
    }
    std::string operator()(const GoalRetreat& g) const {
      return absl::StrFormat("%.9g from %s", g.distance, PointText(g.from));
    }
  };
  std::string text = "[";
  for (const GoalPart& part : goal.parts()) {
    absl::StrAppendFormat(&text, "%s start %.9g; ", std::visit(Teller(), part.place),
                          part.start_cost);
  }
  return text + "]";
}

inline std::string OrderText(const AgentOrder& order) {
  std::string text =
      absl::StrFormat("goal %s target %d range %.9g keep shape %d", GoalText(order.goal),
                      order.target.value, order.how.range.value_or(-1), order.how.keep_shape);
  if (order.how.match_speed) text += " match speed";
  if (order.how.needs_line)
    text += order.how.needs_line == LinePurpose::kSight ? " sight" : " bullets";
  if (order.how.breach) text += " breach";
  if (order.how.loop) text += " loop";
  if (const std::optional<Formation>& formation = order.how.formation) {
    absl::StrAppendFormat(&text, " formation %d spacing %.9g facing %s",
                          static_cast<int>(formation->shape), formation->spacing.value_or(-1),
                          PointText(formation->facing.value_or(Vec2{})));
  }
  return text;
}

// It leaves out what the release that wrote format `version` could not show.
inline void DescribeAgent(NavigationManager& world, AgentId id, uint32_t version,
                          std::string& text) {
  const AgentInfo info = *world.agents().Get(id);
  const AgentOptions& a = info.options;
  absl::StrAppendFormat(&text, "agent %d at %s velocity %s heading %s state %d\n", id.value,
                        PointText(a.position), PointText(info.velocity), PointText(a.heading),
                        static_cast<int>(info.state));
  absl::StrAppendFormat(&text, "  radius %.9g speed %.9g acceleration %.9g turn %.9g user %d\n",
                        a.radius, a.speed, a.acceleration.value_or(0), a.turn_rate.value_or(0),
                        a.user);
  absl::StrAppendFormat(&text,
                        "  profile %d priority %d team %d external %d holding %d queued %d\n",
                        a.profile, a.priority, a.team, a.external, info.holding, info.queued);
  absl::StrAppendFormat(&text, "  groups %s push %s\n", GroupsText(a.groups),
                        GroupsText(a.push_groups));
  if (version < 2) return;
  absl::StrAppendFormat(&text, "  mass %.9g active %d sight %.9g\n", a.mass.value_or(0), a.active,
                        a.sight_range);
  if (info.order) absl::StrAppendFormat(&text, "  %s\n", OrderText(*info.order));
}

inline void DescribeSensor(NavigationManager& world, SensorId id, std::string& text) {
  const Sensor s = *world.sensors().Get(id);
  absl::StrAppendFormat(&text, "sensor %d at %s %s turned %.9g offset %s groups %s", id.value,
                        PointText(s.position), ShapeText(s.shape), s.rotation, PointText(s.offset),
                        GroupsText(s.groups));
  absl::StrAppendFormat(&text, " scene '%s' name '%s' user %d\n", s.scene, s.name, s.user);
  const std::vector<CellRect> cells = *world.sensors().CellsOf(id);
  for (const CellRect run : cells) {
    absl::StrAppendFormat(&text, "  %d cells from (%d, %d)\n", run.columns, run.x, run.y);
  }
  const std::vector<AgentId> agents = *world.sensors().AgentsIn(id);
  for (const AgentId agent : agents) absl::StrAppendFormat(&text, "  agent %d\n", agent.value);
}

inline void DescribeVision(NavigationManager& world, std::string& text) {
  for (const ViewerId id : world.vision().ListViewers()) {
    const Viewer v = *world.vision().GetViewer(id);
    absl::StrAppendFormat(&text, "viewer %d at %s range %.9g team %d profile %d over %d user %d\n",
                          id.value, PointText(v.position), v.sight_range, v.team, v.profile,
                          v.over_walls, v.user);
  }
  const GridGeometry& grid = world.grid();
  for (const uint8_t team : {0, 3}) {
    std::array<int, 3> counts = {};
    int opaque = 0;
    for (int i = 0; i < grid.columns * grid.rows; ++i) {
      const Cell cell = {i % grid.columns, i / grid.columns};
      ++counts[static_cast<size_t>(world.vision().At(team, grid.CenterOf(cell)))];
      opaque += world.GetProfile(0).IsOpaque(cell) ? 1 : 0;
    }
    absl::StrAppendFormat(&text, "team %d has explored %d and sees %d, with %d opaque\n", team,
                          counts[1], counts[2], opaque);
  }
}

inline std::string Describe(NavigationManager& world, uint32_t version = internal::kSaveVersion) {
  const GridGeometry& grid = world.grid();
  std::string text =
      absl::StrFormat("grid %dx%d of %.9g from %s\ntick %d\n", grid.columns, grid.rows,
                      grid.cell_size, PointText(grid.origin), world.tick());
  for (const int profile : {0, 7, 9, 255}) DescribeProfile(world, profile, text);
  for (const ObstacleId id : world.ListObstacles()) DescribeObstacle(world, id, text);
  for (const AgentId id : AllAgents(world)) DescribeAgent(world, id, version, text);
  for (const SensorId id : world.sensors().List()) DescribeSensor(world, id, text);
  if (version >= 2) DescribeVision(world, text);
  for (const std::string& key : internal::AttachmentsOf(world).List()) {
    absl::StrAppendFormat(&text, "attachment %s %s\n", key,
                          absl::CHexEscape(*internal::AttachmentsOf(world).Find(key)));
  }
  return text;
}

}  // namespace flownav::test

#include "tests/trials/scenario.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace flownav::trials {
namespace {

using absl::StrAppendFormat;
using absl::StrCat;
using absl::StrFormat;

// The fewest digits that read back as the same float.
std::string Json(float number) {
  char digits[32];
  return {digits, std::to_chars(digits, digits + sizeof digits, number).ptr};
}

std::string Json(Vec2 point) { return StrCat("[", Json(point.x), ",", Json(point.y), "]"); }

std::string Json(const std::vector<Vec2>& points) {
  const auto add = [](std::string* text, Vec2 point) { *text += Json(point); };
  return StrCat("[", absl::StrJoin(points, ",", add), "]");
}

std::string Quoted(const std::string& text) {
  std::ostringstream out;
  out << std::quoted(text);
  return out.str();
}

// A further key of an object, or nothing.
std::string Key(const char* name, std::optional<float> value) {
  return value ? StrFormat(R"(,"%s":%s)", name, Json(*value)) : "";
}

std::string CellKeys(CellRect rect) {
  return StrFormat(R"("cell":[%d,%d],"size":[%d,%d])", rect.x, rect.y, rect.columns, rect.rows);
}

std::string ShapeJson(const Shape& shape) {
  std::string keys = R"("point")";
  if (const auto* box = std::get_if<Rectangle>(&shape)) {
    keys = StrCat(R"("rectangle")", Key("width", box->width), Key("height", box->height));
  } else if (const auto* oval = std::get_if<Ellipse>(&shape)) {
    keys = StrCat(R"("ellipse")", Key("width", oval->width), Key("height", oval->height));
  } else if (const auto* circle = std::get_if<Circle>(&shape)) {
    keys = StrCat(R"("circle")", Key("radius", circle->radius));
  } else if (const auto* capsule = std::get_if<Capsule>(&shape)) {
    keys = StrCat(R"("capsule")", Key("radius", capsule->radius), Key("length", capsule->length));
  } else if (const auto* polygon = std::get_if<Polygon>(&shape)) {
    keys = StrCat(R"("polygon","points":)", Json(polygon->points));
  } else if (const auto* line = std::get_if<Polyline>(&shape)) {
    keys = StrCat(R"("polyline","points":)", Json(line->points),
                  line->closed ? R"(,"closed":true)" : "");
  } else if (const auto* compound = std::get_if<Compound>(&shape)) {
    const auto add = [](std::string* text, const ShapePart& part) {
      StrAppendFormat(text, R"({"shape":%s,"offset":%s%s})", ShapeJson(part.shape),
                      Json(part.offset), Key("rotation", part.rotation));
    };
    keys = StrCat(R"("compound","parts":[)", absl::StrJoin(compound->parts, ",", add), "]");
  }
  return StrCat(R"({"type":)", keys, "}");
}

class ScenarioWriter {
 public:
  ScenarioWriter(const Stage& stage, const Trial& trial) : stage_(stage), trial_(trial) {}

  std::string Write(size_t unit, int tick, const std::string& picture) {
    WriteMap();
    WriteSquads();
    bool listed = tick >= trial_.record.ticks();
    const auto step_to = [&](int end) {
      if (!listed && tick <= end) {
        StepTo(tick);
        Op("agents");
        listed = true;
      }
      StepTo(end);
    };
    for (const Change& change : trial_.scene.changes) {
      step_to(change.tick);
      WriteChange(change);
    }
    step_to(trial_.record.ticks());
    Op("agents");
    WritePicture(unit, picture);
    return text_;
  }

 private:
  void Op(const char* op, const std::string& keys = "") {
    StrAppendFormat(&text_, "{\"op\":\"%s\"%s%s}\n", op, keys.empty() ? "" : ",", keys);
  }

  void StepTo(int tick) {
    if (tick <= ticks_) return;
    Op("step", StrCat(R"("ticks":)", tick - ticks_, Key("dt", trial_.scene.dt)));
    Op("events");
    ticks_ = tick;
  }

  void WriteMap() {
    const Map& map = stage_.map;
    if (!map.file.empty()) return Op("load_map", StrCat(R"("path":)", Quoted(map.file.string())));
    const GridGeometry& grid = map.grid;
    Op("create", StrCat(R"("origin":)", Json(grid.origin), Key("cell_size", grid.cell_size),
                        Key("width", (grid.columns - 0.5f) * grid.cell_size),
                        Key("height", (grid.rows - 0.5f) * grid.cell_size)));
    std::vector<std::string> runs;
    for (auto first = map.costs.begin(); first != map.costs.end();) {
      const auto end =
          std::find_if(first, map.costs.end(), [&](float cost) { return cost != *first; });
      const std::string paint = std::isinf(*first) ? R"(,"blocked":true)"
                                : *first == 1      ? ""
                                                   : Key("cost", *first);
      runs.push_back(StrFormat(R"({"length":%d%s})", end - first, paint));
      first = end;
    }
    Op("edit", StrFormat(R"("undo":false,"edits":[{"type":"runs",%s,"runs":[%s]}])",
                         CellKeys(grid.bounds()), absl::StrJoin(runs, ",")));
    for (const Obstacle& obstacle : map.obstacles) WriteChange({.edit = obstacle});
  }

  void WriteChange(const Change& change) {
    if (const auto* fill = std::get_if<FillRect>(&change.edit)) {
      const std::optional<bool> blocked = fill->paint.blocked;
      Op("edit", StrCat(R"("undo":false,"edits":[{"type":"rect",)", CellKeys(fill->rect),
                        !blocked   ? ""
                        : *blocked ? R"(,"blocked":true)"
                                   : R"(,"blocked":false)",
                        Key("cost", fill->paint.cost), "}]"));
    } else if (const auto* obstacle = std::get_if<Obstacle>(&change.edit)) {
      Op("add_obstacle", StrCat(R"("position":)", Json(obstacle->position), R"(,"shape":)",
                                ShapeJson(obstacle->shape), Key("rotation", obstacle->rotation),
                                Key("terrain_cost", obstacle->terrain_cost),
                                Key("breach_cost", obstacle->breach_cost)));
    } else {
      Op("remove_obstacle", StrCat(R"("id":)", IdOf(std::get<Removal>(change.edit).obstacle)));
    }
  }

  uint64_t IdOf(size_t obstacle) const { return stage_.played.obstacles()[obstacle].value; }

  std::string GoalJson(const Order& order) const {
    if (order.place == Order::Place::kRim)
      return StrCat(R"({"obstacle":)", IdOf(order.obstacle), "}");
    if (order.place == Order::Place::kAgent)
      return StrCat(R"({"agent":)", trial_.record.tracks[0].id.value, "}");
    if (order.place == Order::Place::kPoint) return Json(order.position);
    return StrFormat(R"({"position":%s,"shape":%s})", Json(order.position), ShapeJson(order.shape));
  }

  static std::string CombatJson(const Order& order) {
    const char* line = order.needs_line == LinePurpose::kSight ? "sight" : "bullets";
    return StrCat(Key("range", order.range),
                  order.needs_line ? StrFormat(R"(,"needs_line":"%s")", line) : "",
                  order.breach ? R"(,"breach":true)" : "");
  }

  static std::string TogetherJson(const Squad& squad) {
    if (!squad.formation) return squad.match_speed ? R"(,"match_speed":true)" : "";
    constexpr const char* kShapes[] = {"box", "line", "column", "wedge", "kept"};
    const auto& [shape, spacing, facing] = *squad.formation;
    return StrFormat(R"(,"formation":{"shape":"%s"%s%s})", kShapes[static_cast<int>(shape)],
                     Key("spacing", spacing), facing ? StrCat(R"(,"facing":)", Json(*facing)) : "");
  }

  void WriteSquads() {
    auto track = trial_.record.tracks.begin();
    for (const Squad& squad : trial_.scene.squads) {
      std::vector<uint64_t> ids;
      for (const AgentOptions& unit : squad.units) {
        ids.push_back(track++->id.value);
        Op("add_agents",
           StrCat(R"("positions":[)", Json(unit.position), R"(],"heading":)", Json(unit.heading),
                  Key("radius", unit.radius), Key("speed", unit.speed),
                  Key("acceleration", unit.acceleration), Key("turn_rate", unit.turn_rate),
                  unit.team != 0 ? StrCat(R"(,"team":)", +unit.team) : ""));
      }
      for (const Order& order : squad.orders) {
        Op("move", StrFormat(R"("agents":[%s],"goal":%s%s%s%s)", absl::StrJoin(ids, ","),
                             GoalJson(order), CombatJson(order), TogetherJson(squad),
                             &order == &squad.orders.front() ? "" : R"(,"queue":true)"));
      }
    }
  }

  // It shows the cells round the unit's trail and its goal.
  void WritePicture(size_t unit, const std::string& picture) {
    const GridGeometry& grid = stage_.map.grid;
    const std::vector<Frame>& frames = trial_.record.tracks[unit].frames;
    const Squad* squad = trial_.scene.squads.data();
    for (; unit >= squad->units.size(); ++squad) unit -= squad->units.size();
    Spot low = ToCells(grid, squad->orders.back().position);
    Spot high = low;
    for (const Frame& frame : frames) {
      const Spot at = ToCells(grid, frame.position);
      if (!std::isfinite(Length(at))) continue;
      low = {std::min(low.x, at.x), std::min(low.y, at.y)};
      high = {std::max(high.x, at.x), std::max(high.y, at.y)};
    }
    const CellRect around = CellsAround(low, high, 16);
    const Cell first = {std::max(0, around.x), std::max(0, around.y)};
    const CellRect shown = {first.x, first.y,
                            std::min(grid.columns, around.x + around.columns) - first.x,
                            std::min(grid.rows, around.y + around.rows) - first.y};
    Op("picture",
       StrFormat(R"("path":%s,"goal":%s%s,%s)", Quoted(picture), GoalJson(squad->orders.back()),
                 Key("radius", squad->units[unit].radius), CellKeys(shown)));
  }

  const Stage& stage_;
  const Trial& trial_;
  std::string text_;
  int ticks_ = 0;
};

}  // namespace

std::string WriteScenario(const Stage& stage, const Trial& trial, size_t unit, int tick,
                          const std::string& picture) {
  return ScenarioWriter(stage, trial).Write(unit, tick, picture);
}

}  // namespace flownav::trials

// The map starts as solid rock. Clearings are cut from it and joined by passes, some with a road,
// and noise bends and roughens them and adds boulders and marshes. Only half is described: the
// other half is the same turned round, as on a map that is fair to both teams.
#include "nav/service/program/demo_map.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include "nav/service/picture/canvas.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

constexpr int kDemoColumns = 400;
constexpr int kDemoRows = 240;
constexpr float kRoadCost = 0.6f;
constexpr float kMarshCost = 3;

// Open ground within `radius` of a segment. A clearing is a segment of no length.
struct Opening {
  Vec2 from;
  Vec2 to;
  float radius;
  bool has_road = false;
};

constexpr Vec2 kNorthBase = {356, 42};
constexpr Vec2 kSouthBase = {358, 198};
constexpr Vec2 kEastField = {352, 120};
constexpr Vec2 kNorthField = {268, 44};
constexpr Vec2 kSouthField = {270, 194};
constexpr Vec2 kCrossroads = {282, 116};
constexpr Vec2 kNorthGap = {196, 26};
constexpr Vec2 kMiddle = {200, 120};

constexpr Opening kOpenings[] = {
    {kNorthBase, kNorthBase, 35},        {kSouthBase, kSouthBase, 34},
    {kEastField, {378, 122}, 20},        {kNorthField, {246, 52}, 31},
    {kSouthField, {284, 200}, 30},       {kCrossroads, {288, 128}, 27},
    {kNorthGap, {204, 30}, 19},          {kMiddle, {216, 128}, 48},
    {kNorthBase, kNorthField, 7, true},  {kNorthField, kCrossroads, 9, true},
    {kCrossroads, {232, 150}, 10, true}, {{232, 150}, {168, 90}, 8, true},
    {kNorthBase, kEastField, 6},         {kEastField, kCrossroads, 8},
    {kSouthBase, kEastField, 6},         {kSouthBase, kSouthField, 7, true},
    {kSouthField, {232, 150}, 9, true},  {kNorthField, kNorthGap, 8},
    {kNorthGap, {130, 46}, 8},           {{240, 56}, {214, 92}, 9},
};

Vec2 TurnedRound(Vec2 point) { return Vec2{kDemoColumns, kDemoRows} - point; }

float LatticeValue(float x, float y, uint32_t layer) {
  uint32_t bits = static_cast<uint32_t>(x) * 0x9E3779B1u + static_cast<uint32_t>(y) * 0x85EBCA77u +
                  layer * 0xC2B2AE3Du;
  bits = (bits ^ (bits >> 15)) * 0x2C1B3C6Du;
  bits = (bits ^ (bits >> 12)) * 0x297A2D39u;
  return static_cast<float>(bits >> 8) / (1 << 23) - 1;
}

// Smooth, from -1 to 1, with features about `size` cells across.
float Noise(Vec2 point, float size, uint32_t layer) {
  const Vec2 at = point * (1 / size);
  const Vec2 low = {std::floor(at.x), std::floor(at.y)};
  const auto ease = [](float share) { return share * share * (3 - 2 * share); };
  const auto along_row = [&](float y) {
    return std::lerp(LatticeValue(low.x, y, layer), LatticeValue(low.x + 1, y, layer),
                     ease(at.x - low.x));
  };
  return std::lerp(along_row(low.y), along_row(low.y + 1), ease(at.y - low.y));
}

// Noise that is the same when the map is turned round.
float FairNoise(Vec2 point, float size, uint32_t layer) {
  return (Noise(point, size, layer) + Noise(TurnedRound(point), size, layer)) * 0.7f;
}

// Moves a point a little, and its twin the opposite way.
Vec2 Bent(Vec2 point) {
  const auto push = [](Vec2 at) { return Vec2{Noise(at, 34, 1), Noise(at, 34, 2)}; };
  return point + (push(point) - push(TurnedRound(point))) * 5;
}

float DemoCostAt(Vec2 point) {
  constexpr float kRock = std::numeric_limits<float>::infinity();
  const Vec2 bent = Bent(point);
  float depth = -kRock;   // How far inside the open ground it is.
  float to_pass = kRock;  // From the middle of a pass, which must stay open.
  float to_road = kRock;
  float to_base = kRock;
  for (const Vec2 twin : {bent, TurnedRound(bent)}) {
    to_base = std::min({to_base, Length(twin - kNorthBase), Length(twin - kSouthBase)});
    for (const Opening& opening : kOpenings) {
      const float distance = DistanceToSegment(twin, opening.from, opening.to);
      depth = std::max(depth, opening.radius - distance);
      if (opening.radius <= 10) to_pass = std::min(to_pass, distance);
      if (opening.has_road) to_road = std::min(to_road, distance);
    }
  }
  if (to_road < 1.7f && to_base > 14) return kRoadCost;
  if (to_pass > 3 && depth + 4 * FairNoise(point, 13, 3) + 1.5f * FairNoise(point, 5, 4) < -1) {
    return kRock;
  }
  if (to_base < 36) return 1;
  if (to_pass > 7 && FairNoise(point, 11, 5) + 0.2f * FairNoise(point, 4, 6) > 0.62f) return kRock;
  const bool is_marsh = FairNoise(point, 27, 7) + 0.2f * FairNoise(point, 7, 8) > 0.42f;
  return is_marsh && to_road > 4 ? kMarshCost : 1;
}

// `facing` is +1 or -1 on each axis, toward the base's own corner of the map.
absl::Status BuildBase(NavigationManager& world, Vec2 center, Vec2 facing) {
  const auto place = [&](Vec2 offset, const Shape& shape) {
    return world.AddObstacle(
        {.position = center + Vec2{offset.x * facing.x, offset.y * facing.y}, .shape = shape});
  };
  constexpr std::pair<Vec2, Shape> kBuildings[] = {
      {{-15, 14}, Rectangle{8, 6}},  {{-4, 19}, Rectangle{6, 6}},   {{15, -14}, Rectangle{6, 8}},
      {{-17, -14}, Rectangle{4, 4}}, {{-12, -18}, Rectangle{4, 4}}, {{20, -2}, Circle{2}},
      {{20, 4}, Circle{2}},          {{18, 10}, Circle{2}},         {{14, 15}, Circle{2}},
      {{8, 18}, Circle{2}},
  };
  for (const auto& [offset, shape] : kBuildings) {
    FLOWNAV_RETURN_IF_ERROR(place(offset, shape).status());
  }
  return place({2, 2}, Rectangle{12, 10}).status();
}

}  // namespace

absl::StatusOr<DemoMap> MakeDemoMap() {
  FLOWNAV_ASSIGN_OR_RETURN(NavigationManager world,
                           NavigationManager::Create({.width = kDemoColumns, .height = kDemoRows}));
  std::vector<float> costs;
  for (int y = 0; y < kDemoRows; ++y) {
    for (int x = 0; x < kDemoColumns; ++x)
      costs.push_back(DemoCostAt(world.grid().CenterOf({x, y})));
  }
  FLOWNAV_RETURN_IF_ERROR(world.GetProfile(0).WriteCells(world.grid().bounds(), costs));

  for (const Vec2 base :
       {kNorthBase, kSouthBase, TurnedRound(kNorthBase), TurnedRound(kSouthBase)}) {
    const Vec2 facing = {base.x > kMiddle.x ? 1.0f : -1.0f, base.y > kMiddle.y ? 1.0f : -1.0f};
    FLOWNAV_RETURN_IF_ERROR(BuildBase(world, base, facing));
  }
  return DemoMap{.world = std::move(world),
                 .camp = {58, 188},
                 .target = {350, 56},
                 .fortress = {.position = {214, 66}, .shape = Rectangle{10, 22}}};
}

}  // namespace flownav::service

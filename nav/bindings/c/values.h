// The small values that many calls share, between their C and C++ forms.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "flownav/flow_field.h"
#include "flownav/flownav_c.h"
#include "flownav/geometry.h"
#include "flownav/groups.h"
#include "flownav/ids.h"
#include "flownav/queries.h"
#include "flownav/world3d/collider.h"
#include "nav/bindings/c/arguments.h"

namespace flownav::c_api {

inline Vec2 FromC(flownav_vec2 point) { return {point.x, point.y}; }
inline Box FromC(flownav_box box) { return {FromC(box.low), FromC(box.high)}; }
inline Cell FromC(flownav_cell cell) { return {cell.x, cell.y}; }
inline CellRect FromC(flownav_rect rect) { return {rect.x, rect.y, rect.columns, rect.rows}; }
inline CollisionGroups FromC(flownav_groups groups) { return {groups.membership, groups.filter}; }
inline Vec3 FromC(flownav_vec3 point) { return {point.x, point.y, point.z}; }
inline Quaternion FromC(flownav_quaternion given) {
  const Quaternion turn = {given.x, given.y, given.z, given.w};
  return turn == Quaternion{0, 0, 0, 0} ? Quaternion{} : turn;
}

inline flownav_vec2 ToC(Vec2 point) { return {point.x, point.y}; }
inline flownav_box ToC(Box box) { return {ToC(box.low), ToC(box.high)}; }
inline flownav_cell ToC(Cell cell) { return {cell.x, cell.y}; }
inline flownav_rect ToC(CellRect rect) { return {rect.x, rect.y, rect.columns, rect.rows}; }
inline flownav_groups ToC(CollisionGroups groups) { return {groups.membership, groups.filter}; }
inline flownav_vec3 ToC(Vec3 point) { return {point.x, point.y, point.z}; }
inline flownav_quaternion ToC(Quaternion turn) { return {turn.x, turn.y, turn.z, turn.w}; }
inline flownav_sample ToC(const FlowSample& sample) {
  return {static_cast<uint32_t>(sample.state), ToC(sample.direction), sample.cost};
}
template <class Tag>
uint64_t ToC(Id<Tag> id) {
  return id.value;
}
// For algorithms, which cannot take a set of overloads.
inline constexpr auto kToC = [](auto value) { return ToC(value); };

// No list that the library makes is too long for this.
template <class Items>
uint32_t CountOf(const Items& items) {
  return static_cast<uint32_t>(items.size());
}

// For a number that must be positive, so that C can use 0 for none.
inline std::optional<float> UnlessZero(float value) {
  return value == 0 ? std::nullopt : std::optional(value);
}

// For a member `name` that counts only with its flag `has_name`. `is_zero` is of its value.
inline absl::Status CheckFlag(const char* name, flownav_bool flag, bool is_zero) {
  if (flag != 0 || is_zero) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(name, " is set, but has_", name, " is not"));
}

inline absl::StatusOr<std::optional<float>> ReadFlagged(const char* name, flownav_bool flag,
                                                        float value) {
  FLOWNAV_RETURN_IF_ERROR(CheckFlag(name, flag, value == 0));
  return flag != 0 ? std::optional(value) : std::nullopt;
}

inline absl::StatusOr<std::optional<LinePurpose>> ReadNeededLine(uint32_t line) {
  if (line > FLOWNAV_LINE_BULLETS) return UnknownConstant("needs_line", line);
  if (line == FLOWNAV_LINE_NONE) return std::nullopt;
  return line == FLOWNAV_LINE_SIGHT ? LinePurpose::kSight : LinePurpose::kBullets;
}

inline size_t ClampToSize(uint64_t bytes) { return std::min<uint64_t>(bytes, SIZE_MAX); }

inline absl::StatusOr<std::vector<Vec2>> ReadPoints(const char* name, const flownav_vec2* points,
                                                    uint32_t count) {
  FLOWNAV_RETURN_IF_ERROR(CheckPointer(name, points, count));
  std::vector<Vec2> result(count);
  for (uint32_t i = 0; i < count; ++i) result[i] = FromC(points[i]);
  return result;
}

inline absl::StatusOr<std::vector<Cell>> ReadChunks(const flownav_cell* chunks, uint32_t count) {
  return ReadArray<Cell>("chunks", chunks, count, [](flownav_cell chunk) { return FromC(chunk); });
}

inline absl::StatusOr<std::vector<AgentId>> ReadAgentIds(const flownav_agent_id* ids,
                                                         uint32_t count) {
  FLOWNAV_REQUIRE_ARRAY(ids, count);
  std::vector<AgentId> result(count);
  for (uint32_t i = 0; i < count; ++i) result[i].value = ids[i];
  return result;
}

}  // namespace flownav::c_api

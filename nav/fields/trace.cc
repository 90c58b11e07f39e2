#include "nav/fields/trace.h"

#include <bit>
#include <cmath>
#include <variant>

#include "nav/fields/line.h"

namespace flownav::internal {
namespace {

std::vector<Cell> KeepTurns(const std::vector<Cell>& nodes) {
  std::vector<Cell> kept = {nodes.front()};
  for (size_t i = 1; i < nodes.size(); ++i) {
    if (i + 1 == nodes.size() || nodes[i - 1] + nodes[i + 1] != nodes[i] + nodes[i]) {
      kept.push_back(nodes[i]);
    }
  }
  return kept;
}

// From each corner, goes to about the farthest point that a straight line reaches at no more cost.
std::vector<Vec2> PullTaut(Ground& ground, const std::vector<Vec2>& points) {
  const auto cost = [&](size_t from, size_t to) {
    return LineCost(ground, ground.ToNodes(points[from]), ground.ToNodes(points[to]));
  };
  std::vector<double> walked = {0};
  for (size_t i = 1; i < points.size(); ++i) {
    // A wide unit's first and last points can be off its nodes. No line can skip those.
    const double step = cost(i - 1, i);
    walked.push_back(walked.back() + (step < kInfinity ? step : 0));
  }
  std::vector<Vec2> kept = {points.front()};
  for (size_t from = 0, last = points.size() - 1; from < last;) {
    size_t reach = from + 1;
    for (size_t stride = std::bit_ceil(last - from); stride > 0; stride /= 2) {
      const size_t to = std::min(reach + stride, last);
      if (to > reach && cost(from, to) <= (walked[to] - walked[from]) * (1 + 1e-9)) reach = to;
    }
    kept.push_back(points[from = reach]);
  }
  return kept;
}

}  // namespace

Cell StepAlong(Heading heading, Vec2& owed) {
  const auto [forward, side, sideways] = heading;
  const auto sign = static_cast<float>(side.x + side.y);
  float& debt = side.x != 0 ? owed.x : owed.y;
  debt += sign * sideways / std::sqrt(1 - sideways * sideways);
  const bool diagonal = sideways == Heading::kDiagonal || (sideways > 0 && debt * sign > 0.5f);
  debt = std::clamp(diagonal ? debt - sign : debt, -0.5f, 0.5f);
  return diagonal ? forward + side : forward;
}

std::optional<Trail> FollowField(Field& field, Vec2 from) {
  const std::optional<Cell> start = field.ground().NodeAt(from);
  if (!start) return std::nullopt;
  Trail trail{{*start}};
  Vec2 owed;
  for (NodeAnswer answer = field.Ask(*start);; answer = field.Ask(trail.nodes.back())) {
    trail.part = answer.part;
    if (answer.state == SampleState::kArrived) return trail;
    if (answer.state != SampleState::kMoving) return std::nullopt;
    trail.nodes.push_back(trail.nodes.back() + StepAlong(answer.heading, owed));
  }
}

std::vector<Vec2> ToPolyline(Field& field, const Trail& trail, Vec2 from) {
  Ground& ground = field.ground();
  std::vector<Vec2> points = {from};
  const auto add = [&](Vec2 point) {
    if (point != points.back()) points.push_back(point);
  };
  const bool octile = field.metric() == Metric::kOctile;
  const auto* goal = std::get_if<GoalPoint>(&field.goal().parts()[trail.part].place);
  const bool ends_on_point = goal != nullptr && ground.NodeAt(goal->position) == trail.nodes.back();
  if (trail.nodes.size() > 1 || !ends_on_point || ground.size().on_corners()) {
    for (const Cell node : octile ? KeepTurns(trail.nodes) : trail.nodes)
      add(ground.CenterOf(node));
  }
  if (ends_on_point) add(goal->position);
  return octile ? points : PullTaut(ground, points);
}

}  // namespace flownav::internal

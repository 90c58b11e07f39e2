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

// It ends on `to`, which lies on the last of the nodes, or else at the centre of that.
std::vector<Vec2> DrawWalk(Field& field, const std::vector<Cell>& nodes, Vec2 from,
                           std::optional<Vec2> to) {
  Ground& ground = field.ground();
  std::vector<Vec2> points = {from};
  const auto add = [&](Vec2 point) {
    if (point != points.back()) points.push_back(point);
  };
  const bool octile = field.metric() == Metric::kOctile;
  if (nodes.size() > 1 || !to || ground.size().on_corners()) {
    for (const Cell node : octile ? KeepTurns(nodes) : nodes) add(ground.CenterOf(node));
  }
  if (to) add(*to);
  return octile ? points : PullTaut(ground, points);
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
  Trail trail{.walks = {{.nodes = {*start}}}};
  Vec2 owed;
  for (;;) {
    Trail::Walk& walk = trail.walks.back();
    const NodeAnswer answer = field.Ask(walk.nodes.back());
    trail.part = answer.part;
    if (answer.state == SampleState::kMoving) {
      walk.nodes.push_back(walk.nodes.back() + StepAlong(answer.heading, owed));
    } else if (answer.arc != nullptr) {
      walk.arc = answer.arc;
      trail.walks.push_back({.nodes = {answer.arc->exit}});
      owed = {};
    } else {
      return answer.state == SampleState::kArrived ? std::optional(std::move(trail)) : std::nullopt;
    }
  }
}

std::vector<Vec2> ToPolyline(Field& field, const Trail& trail, Vec2 from) {
  const auto* goal = std::get_if<GoalPoint>(&field.goal().parts()[trail.part].place);
  std::optional<Vec2> end;
  if (goal != nullptr && field.ground().NodeAt(goal->position) == trail.walks.back().nodes.back())
    end = goal->position;
  std::vector<Vec2> points;
  for (const auto& [nodes, arc] : trail.walks) {
    const std::vector<Vec2> walk = DrawWalk(field, nodes, from, arc != nullptr ? arc->from : end);
    points.insert(points.end(), walk.begin(), walk.end());
    if (arc != nullptr) from = arc->to;
  }
  return points;
}

}  // namespace flownav::internal

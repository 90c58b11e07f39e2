#include "nav/fields/trace.h"

#include <cmath>
#include <cstdlib>
#include <variant>

namespace flownav::internal {
namespace {

double Length(Cell from, Cell to) {
  const double x = to.x - from.x;
  const double y = to.y - from.y;
  return std::sqrt(x * x + y * y);
}

// What the straight line between two nodes' centres costs, infinite if it touches a blocked node.
double LineCost(Ground& ground, Cell from, Cell to) {
  const int across = std::abs(to.x - from.x);
  const int down = std::abs(to.y - from.y);
  const Cell step{to.x > from.x ? 1 : -1, to.y > from.y ? 1 : -1};
  double cost = 0;
  double done = 0;  // The share of the line.
  for (Cell at = from; at != to;) {
    // The line leaves the node at these shares, times 2 * across * down.
    const int64_t out_x = int64_t{2 * std::abs(at.x - from.x) + 1} * down;
    const int64_t out_y = int64_t{2 * std::abs(at.y - from.y) + 1} * across;
    const Cell move{out_x <= out_y ? step.x : 0, out_y <= out_x ? step.y : 0};
    const double share = move.x != 0 ? (std::abs(at.x - from.x) + 0.5) / across
                                     : (std::abs(at.y - from.y) + 0.5) / down;
    cost += (share - done) * ground.WeightAt(at);
    done = share;
    const bool corner = move.x != 0 && move.y != 0;
    if (corner && !(ground.IsOpen(at + Cell{move.x, 0}) && ground.IsOpen(at + Cell{0, move.y}))) {
      return kInfinity;
    }
    at = at + move;
    if (!ground.IsOpen(at)) return kInfinity;
  }
  return (cost + (1 - done) * ground.WeightAt(to)) * Length(from, to);
}

std::vector<Cell> KeepTurns(const std::vector<Cell>& nodes) {
  std::vector<Cell> kept = {nodes.front()};
  for (size_t i = 1; i < nodes.size(); ++i) {
    if (i + 1 == nodes.size() || nodes[i - 1] + nodes[i + 1] != nodes[i] + nodes[i]) {
      kept.push_back(nodes[i]);
    }
  }
  return kept;
}

// From each corner, goes to about the farthest node that a straight line reaches at no more cost.
std::vector<Cell> PullTaut(Ground& ground, const std::vector<Cell>& nodes) {
  std::vector<double> walked = {0};
  for (size_t i = 1; i < nodes.size(); ++i) {
    walked.push_back(walked.back() + LineCost(ground, nodes[i - 1], nodes[i]));
  }
  std::vector<Cell> kept = {nodes.front()};
  for (size_t from = 0, last = nodes.size() - 1; from < last;) {
    size_t reach = from + 1;
    for (size_t stride = std::bit_ceil(last - from); stride > 0; stride /= 2) {
      const size_t to = std::min(reach + stride, last);
      const double allowed = (walked[to] - walked[from]) * (1 + 1e-9);
      if (to > reach && LineCost(ground, nodes[from], nodes[to]) <= allowed) reach = to;
    }
    kept.push_back(nodes[from = reach]);
  }
  return kept;
}

}  // namespace

std::optional<Route> FollowField(Field& field, Vec2 from) {
  const std::optional<Cell> start = field.ground().NodeAt(from);
  if (!start) return std::nullopt;
  Route route{{*start}};
  // As in drawing a line: owe the sideways part of each heading until it adds up to a step.
  Vec2 owed;
  for (NodeAnswer answer = field.Ask(*start);; answer = field.Ask(route.nodes.back())) {
    route.part = answer.part;
    if (answer.state == SampleState::kArrived) return route;
    if (answer.state != SampleState::kMoving) return std::nullopt;
    const auto [forward, side, sideways] = answer.heading;
    const auto sign = static_cast<float>(side.x + side.y);
    float& debt = side.x != 0 ? owed.x : owed.y;
    debt += sign * sideways / std::sqrt(1 - sideways * sideways);
    const bool diagonal = sideways == Heading::kDiagonal || (sideways > 0 && debt * sign > 0.5f);
    debt = std::clamp(diagonal ? debt - sign : debt, -0.5f, 0.5f);
    route.nodes.push_back(route.nodes.back() + (diagonal ? forward + side : forward));
  }
}

std::vector<Vec2> ToPolyline(Field& field, const Route& route, Vec2 from) {
  Ground& ground = field.ground();
  std::vector<Vec2> points = {from};
  const auto add = [&](Vec2 point) {
    if (point != points.back()) points.push_back(point);
  };
  const std::vector<Cell> turns = KeepTurns(route.nodes);
  for (const Cell node :
       field.metric() == Metric::kOctile ? turns : KeepTurns(PullTaut(ground, route.nodes))) {
    add(ground.CenterOf(node));
  }
  const auto* goal = std::get_if<GoalPoint>(&field.goal().parts()[route.part].place);
  if (goal != nullptr && ground.NodeAt(goal->position) == route.nodes.back()) add(goal->position);
  return points;
}

}  // namespace flownav::internal

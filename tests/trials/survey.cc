#include "tests/trials/survey.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "flownav/collision.h"

namespace flownav::trials {
namespace {

// A unit with no route may still get in range, from beyond a wall.
Forecast::End EndFor(const Target& target, const Nodes& nodes, const Body& body, int region) {
  if (target.IsAttainable(nodes, body, region)) return Forecast::End::kArrived;
  return target.order->range ? Forecast::End::kEither : Forecast::End::kUnreachable;
}

// Generous time to cover some cells with a stop and a turn in each.
double SecondsToCreep(const Body& body, double cells, double cost) {
  return cells * (cost / body.speed + 2 / std::sqrt(body.acceleration) + 1 / body.turn_rate);
}

}  // namespace

double Target::DistanceFrom(Spot at) const {
  if (covered.empty()) return Length(at - point);
  double nearest = kNever;
  for (const CellRect run : covered) nearest = std::min(nearest, DistanceTo(run, at));
  return nearest;
}

bool Target::HasRoute(const Nodes& nodes, int region) const {
  return std::ranges::any_of(ends, [&](Cell end) { return nodes.RegionOf(end) == region; });
}

bool Target::IsAttainable(const Nodes& nodes, const Body& body, int region) const {
  const auto in_range = [&](Cell end) {
    return DistanceFrom(nodes.CenterOf(end)) < range + body.radius;
  };
  if (std::ranges::any_of(posts, [&](Cell post) { return nodes.RegionOf(post) == region; }))
    return true;
  return HasRoute(nodes, region) && !order->needs_line &&
         (!order->range || std::ranges::all_of(ends, in_range));
}

Survey::Survey(const Scene& played, Stage& stage)
    : scene(played), grid(stage.map.grid), grain(GrainOf(grid)), stage_(stage) {
  for (const Squad& squad : scene.squads) {
    for (const AgentOptions& unit : squad.units) subjects.push_back({&squad, &unit, {grid, unit}});
  }
  stage.surveyed.Reset();
  AddEpoch(0, stage.ground);
  for (const Change& change : scene.changes) {
    stage.surveyed.Make(change);
    AddEpoch(change.tick, std::make_shared<Ground>(stage.surveyed.nav().GetProfile(0)));
    const auto* fill = std::get_if<FillRect>(&change.edit);
    if (fill != nullptr && fill->paint.blocked.value_or(false)) epochs.back().landed = {fill->rect};
    if (const auto* added = std::get_if<Obstacle>(&change.edit)) {
      epochs.back().landed =
          CellsCoveredBy(grid, added->shape, added->position, added->rotation).value();
    }
  }
}

void Survey::AddEpoch(int tick, std::shared_ptr<Ground> ground) {
  epochs.push_back({tick, std::move(ground)});
  for (Subject& subject : subjects) {
    std::vector<Target>& targets = subject.targets.emplace_back();
    for (const Order& order : subject.squad->orders) {
      Target target = {.order = &order,
                       .point = ToCells(grid, order.position),
                       .range = double{order.range.value_or(0)} / grid.cell_size};
      const FieldRequest request = {.goal = stage_.surveyed.GoalOf(order),
                                    .radius = subject.options->radius};
      for (const GoalCell& end : stage_.surveyed.nav().GetField(request).value().ReadGoalCells()) {
        target.ends.push_back(end.cell);
      }
      if (order.place == Order::Place::kArea) {
        target.covered = CellsCoveredBy(grid, order.shape, order.position).value();
      } else if (order.place == Order::Place::kRim) {
        target.covered = CellsOfObstacle(order.obstacle);
      } else if (order.place == Order::Place::kAgent) {
        target.range += subjects[0].body.radius;
      }
      if (order.range) target.posts = FindPosts(target, subject.body);
      targets.push_back(std::move(target));
    }
  }
}

std::vector<Cell> Survey::FindPosts(const Target& target, const Body& body) {
  // An area's cells reach farther than it does.
  const double blur = 0.01 + 2 * grain + (target.order->place == Order::Place::kArea ? 1.5 : 0);
  const double reach = target.range + body.radius - blur;
  std::vector<CellRect> parts = target.covered;
  if (parts.empty()) parts = {CellsAround(target.point, target.point, 0)};
  Spot low = target.point;
  Spot high = low;
  for (const CellRect part : parts) {
    low = {std::min<double>(low.x, part.x), std::min<double>(low.y, part.y)};
    high = {std::max<double>(high.x, part.x + part.columns),
            std::max<double>(high.y, part.y + part.rows)};
  }
  const Nodes& nodes = epochs.back().ground->NodesFor(body.side);
  const CellRect near = CellsAround(low, high, reach + body.side + 1);
  std::vector<Cell> posts;
  for (int i = 0; i < near.columns * near.rows; ++i) {
    const Cell node = {near.x + i % near.columns, near.y + i / near.columns};
    const Spot at = nodes.CenterOf(node);
    const auto sees = [&](Spot off) {
      return HasLine(*target.order, at + off * (0.1 + grain), target.point);
    };
    if (nodes.RegionOf(node) != Nodes::kNoRoom && target.DistanceFrom(at) < reach - 0.04 &&
        sees({1, 1}) && sees({1, -1}) && sees({-1, 1}) && sees({-1, -1}) && sees({})) {
      posts.push_back(node);
    }
  }
  return posts;
}

// With a range, it need go only as far as the cheapest post.
Goal Survey::GoalFor(const Target& target, const Body& body, int region) {
  const Nodes& nodes = epochs.back().ground->NodesFor(body.side);
  std::vector<Goal> posts;
  for (const Cell post : target.posts) {
    if (nodes.RegionOf(post) == region)
      posts.push_back(Goal::At(ToWorld(grid, nodes.CenterOf(post))));
  }
  return posts.empty() ? stage_.surveyed.GoalOf(*target.order) : Goal::AnyOf(posts);
}

bool Survey::HasLine(const Order& order, Spot from, Spot to) const {
  if (!order.needs_line) return true;
  const Ray ray = {ToWorld(grid, from), ToWorld(grid, to), *order.needs_line};
  return !stage_.surveyed.nav().queries().Raycast(ray).value();
}

Ground& Survey::Bare() const {
  if (bare_) return *bare_;
  NavigationManager& nav = stage_.surveyed.nav();
  const WorldSnapshot built = nav.Snapshot();
  for (const ObstacleId id : stage_.surveyed.obstacles()) {
    if (nav.HasObstacle(id)) Must(nav.RemoveObstacle(id));
  }
  bare_.emplace(nav.GetProfile(0));
  Must(nav.Restore(built));
  return *bare_;
}

std::vector<CellRect> Survey::CellsOfObstacle(size_t index) const {
  std::vector<Obstacle> all = stage_.map.obstacles;
  for (const Change& change : scene.changes) {
    if (const auto* added = std::get_if<Obstacle>(&change.edit)) all.push_back(*added);
  }
  const Obstacle& obstacle = all.at(index);
  return CellsCoveredBy(grid, obstacle.shape, obstacle.position, obstacle.rotation).value();
}

size_t Survey::EpochOf(int frame) const {
  size_t epoch = 0;
  while (epoch + 1 < epochs.size() && epochs[epoch + 1].tick < frame) ++epoch;
  return epoch;
}

bool Survey::IsInWall(const Ground& ground, const Body& body, Spot at) const {
  const double least_gap = body.radius * (1 - kDeepestInWall) - grain;
  // Where floats are coarser than the unit, only a centre that is deep in a wall tells.
  if (least_gap <= 0) {
    const CellRect near = CellsAround(at, at, grain);
    for (int i = 0; i < near.columns * near.rows; ++i) {
      if (ground.IsOpen(Cell{near.x + i % near.columns, near.y + i / near.columns})) return false;
    }
    return true;
  }
  return ground.WallGap(at, least_gap) < least_gap;
}

std::optional<int> Survey::StandsFreeIn(Ground& ground, const Body& body, Spot at) const {
  const Nodes& nodes = ground.NodesFor(body.side);
  if (nodes.Under(at, 0).empty() || IsInWall(ground, body, at)) return std::nullopt;
  const Nodes::Few under = nodes.Under(at, grain);
  const int region = nodes.RegionOf(under[0]);
  const auto same = [&](Cell node) { return nodes.RegionOf(node) == region; };
  return std::ranges::all_of(under, same) ? std::optional(region) : std::nullopt;
}

bool Survey::Foresee(const Record& record) {
  bool all = true;
  for (size_t i = 0; i < subjects.size(); ++i) {
    Subject& subject = subjects[i];
    if (subject.forecast) continue;
    const Frame& frame = record.tracks[i].frames.back();
    if (const auto region = StandsFreeIn(*epochs.back().ground, subject.body, At(frame))) {
      subject.forecast = MakeForecast(subject, frame, *region);
      subject.forecast->tick = record.ticks();
    } else {
      all = false;
    }
  }
  return all;
}

Forecast Survey::MakeForecast(const Subject& subject, const Frame& frame, int region) {
  Ground& ground = *epochs.back().ground;
  const Body& body = subject.body;
  const Nodes& nodes = ground.NodesFor(body.side);
  const std::vector<Target>& targets = subject.targets.back();
  Forecast forecast = {
      .region = region, .end = EndFor(targets.back(), nodes, body, region), .timed = true};

  std::vector<Spot> route = {At(frame)};
  double cost = 0;
  for (size_t leg = targets.size() - 1 - frame.queued; leg < targets.size(); ++leg) {
    const Target& target = targets[leg];
    const FieldRequest request = {.goal = GoalFor(target, body, region),
                                  .radius = subject.options->radius};
    FlowField field = stage_.surveyed.nav().GetField(request).value();
    const Vec2 from = ToWorld(grid, route.back());
    const std::vector<Vec2> path = field.TracePath(from);
    if (path.empty() || !target.IsAttainable(nodes, body, region)) {
      // The manual does not say which of the nearest places it picks, so any may be walked to.
      const double cells = std::min(nodes.SizeOf(region), 8 * (grid.columns + grid.rows));
      forecast.timed = false;
      forecast.deadline = 60 + SecondsToCreep(body, cells, ground.costs().dearest);
      return forecast;
    }
    cost += double{field.Sample(from).cost} / grid.cell_size;
    for (const Vec2 point : path) route.push_back(ToCells(grid, point));
    if (target.order->place == Order::Place::kArea && !target.order->range) {
      // Units go on toward the middle of an area.
      const double way = Length(target.point - route.back());
      cost += way * ground.CostsIn(CellsAround(route.back(), target.point, body.radius)).dearest;
      if (leg + 1 == targets.size()) route.push_back(target.point);
    }
  }

  const RouteTime time = TimeRoute(ground, body, AsSpot(frame.heading), route);
  // A field's cost runs between the centres of cells, and leaves out the ends of the trip.
  forecast.plain = std::max(cost / body.speed, time.free);
  forecast.bound = 1.1 * forecast.plain + 1 + time.allowance;
  // It may be going the wrong way, and must then brake and come back.
  forecast.bound += 1.5 * Length(AsSpot(frame.velocity)) / grid.cell_size / body.acceleration;
  if (!scene.changes.empty()) forecast.bound += kSecondsToNotice;
  forecast.deadline = 4 * forecast.bound + 20;
  return forecast;
}

double Survey::Deadline() const {
  const double dearest = epochs.back().ground->costs().dearest;
  double latest = 0;
  double in_file = 0;
  for (const Subject& subject : subjects) {
    const Body& body = subject.body;
    // One that has no forecast yet is walking out of a wall.
    const double from = subject.forecast ? subject.forecast->tick : epochs.back().tick;
    const double seconds =
        subject.forecast ? subject.forecast->deadline : 20 + SecondsToCreep(body, 30, dearest);
    latest = std::max(latest, from * scene.dt + seconds);
    in_file += SecondsToCreep(body, 4 * body.radius, std::min(dearest, 2.0));
  }
  // A group may have to pass a gap one by one.
  return scene.lone() ? latest : latest + 60 + in_file;
}

}  // namespace flownav::trials

#include "tests/nav/agents/support/invariants.h"

#include <algorithm>
#include <cstddef>
#include <limits>

namespace flownav {

std::ostream& operator<<(std::ostream& out, AgentState state) {
  constexpr const char* kNames[] = {"idle", "moving", "arrived", "unreachable", "stuck"};
  return out << kNames[static_cast<int>(state)];
}

std::ostream& operator<<(std::ostream& out, const AgentEvent& event) {
  constexpr const char* kNames[] = {"arrived",     "unreachable",  "stuck",
                                    "target lost", "link entered", "link left"};
  return out << kNames[static_cast<int>(event.type)] << " of agent " << event.agent.value
             << ", user " << event.user << ", obstacle " << event.obstacle.value;
}

namespace test {
namespace {

constexpr float kDeepest = 0.1f;
constexpr float kFastest = 1.5f;

struct Body {
  AgentId id;
  AgentInfo info;
};

std::vector<Body> ReadBodies(NavigationManager& world) {
  AgentArrays arrays;
  EXPECT_OK(world.agents().ReadAll(arrays));
  std::vector<Body> bodies;
  bodies.reserve(arrays.ids.size());
  for (const AgentId id : arrays.ids) bodies.push_back({id, world.agents().Get(id).value()});
  return bodies;
}

// The spacing of floats near `point`.
float Rounding(Vec2 point) {
  return std::numeric_limits<float>::epsilon() * (std::abs(point.x) + std::abs(point.y));
}

// Over the cells that meet the box round `a` and `b`, grown by `margin`.
float LeastCostBetween(const GridProfile& ground, Vec2 a, Vec2 b, float margin) {
  const GridGeometry& grid = ground.grid();
  const auto index = [&](float offset, int count) {
    return static_cast<int>(std::clamp(offset / grid.cell_size, 0.f, count - 1.f));
  };
  const Vec2 low = Vec2{std::min(a.x, b.x) - margin, std::min(a.y, b.y) - margin} - grid.origin;
  const Vec2 high = Vec2{std::max(a.x, b.x) + margin, std::max(a.y, b.y) + margin} - grid.origin;
  float least = kMaxCost;
  for (int y = index(low.y, grid.rows); y <= index(high.y, grid.rows); ++y) {
    for (int x = index(low.x, grid.columns); x <= index(high.x, grid.columns); ++x) {
      least = std::min(least, ground.GetCost({x, y}));
    }
  }
  return least;
}

bool MovedTooFar(NavigationManager& world, const AgentOptions& was, Vec2 now, float dt) {
  const GridProfile& ground = world.GetProfile(was.profile);
  const Cell from = world.grid().CellAt(was.position).value_or(Cell{});
  const float moved = Norm(now - was.position) - 2 * Rounding(now);
  const float allowed = kFastest * was.speed * dt;
  if (moved <= allowed / ground.GetCost(from)) return false;
  // The move may have bent through a cheap cell that lies outside the box round its ends.
  return moved > allowed / LeastCostBetween(ground, was.position, now, std::max(moved, allowed));
}

// Null when all is well.
const char* FindFault(NavigationManager& world, const AgentOptions& was, const AgentInfo& info,
                      float dt) {
  const AgentOptions& now = info.options;
  if (!std::isfinite(Norm(now.position) + Norm(info.velocity))) return "is not finite";
  if (!(std::abs(Norm(now.heading) - 1) < 1e-3f)) return "has a heading that is not of length 1";
  if (!world.grid().CellAt(now.position)) return "is off the grid";
  if (now.external) return now.position == was.position ? nullptr : "is external, but was moved";
  if (MovedTooFar(world, was, now.position, dt)) return "moved too fast";
  if (DepthInWall(world, now) > kDeepest && DepthInWall(world, was) <= kDeepest) {
    return "went into a wall";
  }
  return nullptr;
}

}  // namespace

float DepthInWall(NavigationManager& world, const AgentOptions& agent) {
  const GridGeometry& grid = world.grid();
  const GridProfile& ground = world.GetProfile(agent.profile);
  const double x = (double{agent.position.x} - grid.origin.x) / grid.cell_size;
  const double y = (double{agent.position.y} - grid.origin.y) / grid.cell_size;
  const double radius = double{agent.radius} / grid.cell_size;
  double nearest = radius;
  for (int row = std::floor(y - radius); row < y + radius; ++row) {
    for (int column = std::floor(x - radius); column < x + radius; ++column) {
      if (!ground.IsBlocked({column, row})) continue;
      const double dx = x - std::clamp<double>(x, column, column + 1);
      const double dy = y - std::clamp<double>(y, row, row + 1);
      nearest = std::min(nearest, std::sqrt(dx * dx + dy * dy));
    }
  }
  return static_cast<float>(1 - nearest / radius);
}

testing::AssertionResult CheckedStep(NavigationManager& world, float dt) {
  const std::vector<Body> before = ReadBodies(world);
  if (const absl::Status status = world.Step(dt); !status.ok()) {
    return testing::AssertionFailure() << status;
  }
  const absl::Span<const AgentEvent> events = world.agents().events();
  for (const Body& body : before) {
    const auto& [id, was] = body;
    const AgentInfo now = world.agents().Get(id).value();
    if (now.crossing) continue;
    const auto lands = [&](const AgentEvent& event) {
      return event.agent == body.id && event.type == AgentEventType::kLinkLeft;
    };
    if (std::ranges::any_of(events, lands)) {
      if (DepthInWall(world, now.options) <= kDeepest) continue;
      return testing::AssertionFailure() << "agent " << id.value << " left a link into a wall";
    }
    if (const char* fault = FindFault(world, was.options, now, dt)) {
      return testing::AssertionFailure()
             << "at tick " << world.tick() << " of " << dt << " s, agent " << id.value << " ("
             << now.state << ", radius " << now.options.radius << ", speed " << now.options.speed
             << ") " << fault << ": from " << was.options.position << " to " << now.options.position
             << ", at depth " << DepthInWall(world, now.options);
    }
  }
  return testing::AssertionSuccess();
}

std::vector<float> Overlaps(NavigationManager& world) {
  struct Disc {
    Vec2 center;
    float radius;
  };
  std::vector<Disc> discs;
  float widest = 0;
  for (const Body& body : ReadBodies(world)) {
    discs.push_back({body.info.options.position, body.info.options.radius});
    widest = std::max(widest, discs.back().radius);
  }
  std::ranges::sort(discs, {}, [](const Disc& disc) { return disc.center.x; });
  std::vector<float> overlaps;
  for (auto a = discs.begin(); a != discs.end(); ++a) {
    for (auto b = a + 1; b != discs.end() && b->center.x - a->center.x < 2 * widest; ++b) {
      const float overlap = 1 - Norm(a->center - b->center) / (a->radius + b->radius);
      if (overlap > 0) overlaps.push_back(100 * overlap);
    }
  }
  if (overlaps.empty()) return {0};
  std::ranges::sort(overlaps);
  return overlaps;
}

}  // namespace test
}  // namespace flownav

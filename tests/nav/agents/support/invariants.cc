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
  constexpr const char* kNames[] = {"arrived", "unreachable", "stuck", "target lost"};
  return out << kNames[static_cast<int>(event.type)] << " of agent " << event.agent.value
             << ", user " << event.user;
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

float LeastCostBetween(const GridProfile& ground, Cell a, Cell b, int margin) {
  float least = kMaxCost;
  for (int y = std::min(a.y, b.y) - margin; y <= std::max(a.y, b.y) + margin; ++y) {
    for (int x = std::min(a.x, b.x) - margin; x <= std::max(a.x, b.x) + margin; ++x) {
      least = std::min(least, ground.GetCost({x, y}));
    }
  }
  return least;
}

bool MovedTooFar(NavigationManager& world, const AgentOptions& was, Vec2 now, float dt) {
  const GridGeometry& grid = world.grid();
  const GridProfile& ground = world.GetProfile(was.profile);
  const Cell from = grid.CellAt(was.position).value_or(Cell{});
  const Cell to = grid.CellAt(now).value_or(Cell{});
  const float moved = Norm(now - was.position) - 2 * Rounding(now);
  const float allowed = kFastest * was.speed * dt;
  if (moved <= allowed / ground.GetCost(from)) return false;
  // A long move may have bent through cheap cells that lie outside the box round its ends.
  const float reach = std::max(moved, 2 * was.speed * dt) / grid.cell_size;
  const int margin = static_cast<int>(std::min(reach, 64.f));
  return moved > allowed / LeastCostBetween(ground, from, to, margin);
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
  for (const auto& [id, was] : before) {
    const AgentInfo now = world.agents().Get(id).value();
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

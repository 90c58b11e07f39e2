#include "tests/fuzz/checks.h"

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "flownav/world3d/world3d.h"

namespace flownav::fuzz {
namespace {

// All that a world answered while it was played.
struct Answers {
  std::vector<absl::Status> statuses;
  std::vector<FlowSample> samples;
  std::vector<Vec2> points;
  std::vector<KinematicBody> bodies;
  std::vector<uint64_t> hashes;

  bool Note(const absl::Status& status) {
    statuses.push_back(status);
    return Accepted(status);
  }
};

void AskRoutes(NavigationManager& world, Vec2 from, Vec2 to, Answers& answers) {
  absl::StatusOr<FlowField> field = world.GetField({.goal = Goal::At(to)});
  if (answers.Note(field.status())) answers.samples.push_back(field->Sample(from));
  const absl::StatusOr<Vec2> nearest = world.queries().NearestReachable(from, to);
  if (answers.Note(nearest.status())) answers.points.push_back(*nearest);
  for (const LinePurpose purpose : {LinePurpose::kSight, LinePurpose::kMovement}) {
    const absl::StatusOr<std::optional<RayHit>> hit = world.queries().Raycast({from, to, purpose});
    if (answers.Note(hit.status()) && hit->has_value()) answers.points.push_back((*hit)->point);
  }
}

void PlayColliders(NavigationManager& world, Vec2 place, Answers& answers) {
  World3d level(world);
  const absl::StatusOr<std::vector<ColliderId>> ids = level.ListColliders();
  if (!answers.Note(ids.status()) || ids->empty()) return;

  const absl::StatusOr<float> height = level.GroundHeight(place);
  if (answers.Note(height.status())) answers.points.push_back({*height, 0});
  answers.bodies = {{.position = {place.x, 1, place.y}, .velocity = {30, 0, 20}, .step_height = 1}};
  answers.Note(level.StepBodies(absl::MakeSpan(answers.bodies), 0.1f));

  Collider moved = Must(level.GetCollider(ids->back()), "a listed collider can be read");
  moved.position.x += 1;
  const uint64_t hash = world.StateHash();
  if (!answers.Note(level.UpdateCollider(ids->back(), moved))) {
    Require(world.StateHash() == hash, "a refused update changes nothing");
  }
  answers.Note(level.RemoveCollider(ids->front()));
}

Answers Play(NavigationManager& world) {
  const GridGeometry& grid = world.grid();
  const Vec2 corner = grid.CenterOf({0, 0});
  const Vec2 middle = grid.CenterOf({grid.columns / 2, grid.rows / 2});
  Answers answers;
  const auto step = [&] {
    answers.Note(world.Step(0.1f));
    answers.hashes.push_back(world.StateHash());
  };

  step();
  AskRoutes(world, corner, middle, answers);
  PlayColliders(world, middle, answers);
  if (const std::vector<ObstacleId> ids = world.ListObstacles(); !ids.empty()) {
    answers.Note(world.RemoveObstacle(ids.front()));
  }
  if (const std::vector<SensorId> ids = world.sensors().List(); !ids.empty()) {
    answers.Note(world.sensors().Remove(ids.front()));
  }
  const absl::StatusOr<AgentId> agent =
      world.agents().Add({.position = corner, .radius = 0.4f * grid.cell_size});
  if (answers.Note(agent.status())) answers.Note(world.agents().Move({*agent}, Goal::At(middle)));
  step();
  return answers;
}

}  // namespace

void Require(bool holds, std::string_view promise, std::string_view detail) {
  if (holds) return;
  std::cerr << "Broken promise: " << promise << ". " << detail << '\n';
  std::abort();
}

bool Accepted(const absl::Status& status) {
  if (status.ok()) return true;
  Require(!status.message().empty() && !absl::IsInternal(status) && !absl::IsUnknown(status),
          "an error names its cause", status.ToString());
  return false;
}

bool IsSmall(const GridGeometry& grid) { return grid.columns <= 128 && grid.rows <= 128; }

NavigationManager CheckSave(NavigationManager& world) {
  const std::string save = world.Save();
  NavigationManager copy = Must(NavigationManager::Load(save), "a world's own save loads");
  Require(copy.StateHash() == world.StateHash(), "a save keeps the hash");
  Require(copy.Save() == save, "a loaded world saves to the same bytes");
  return copy;
}

void CheckPlay(NavigationManager& world) {
  NavigationManager copy = CheckSave(world);
  if (!IsSmall(world.grid())) return;

  const uint64_t hash = world.StateHash();
  const WorldSnapshot before = world.Snapshot();
  const Answers ours = Play(world);
  const Answers theirs = Play(copy);
  Require(ours.statuses == theirs.statuses, "a loaded world refuses the same calls");
  Require(ours.samples == theirs.samples, "a loaded world has the same fields");
  Require(ours.points == theirs.points, "a loaded world answers queries alike");
  Require(ours.bodies == theirs.bodies, "a loaded world moves bodies alike");
  Require(ours.hashes == theirs.hashes, "a loaded world stays in lockstep");
  CheckSave(world);
  Require(world.Restore(before).ok() && world.StateHash() == hash, "a rollback restores the hash");
}

}  // namespace flownav::fuzz

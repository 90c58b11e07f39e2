#include "nav/service/program/field_study.h"

#include <chrono>

#include "absl/functional/function_ref.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

Effort MeasureFromScratch(Fields& fields, absl::FunctionRef<void()> work) {
  fields.EvictAll();
  const uint64_t tiles_before = fields.stats().tiles_solved;
  const auto start = std::chrono::steady_clock::now();
  work();
  const std::chrono::duration<float, std::milli> taken = std::chrono::steady_clock::now() - start;
  return {taken.count(), fields.stats().tiles_solved - tiles_before};
}

}  // namespace

absl::StatusOr<FieldStudy> StudyField(NavigationManager& world, const FieldQuestion& question) {
  FieldStudy study = {.question = question};
  FLOWNAV_ASSIGN_OR_RETURN(study.field, world.GetField(question.request));
  if (question.preview) {
    FLOWNAV_ASSIGN_OR_RETURN(
        study.preview,
        world.queries().PreviewObstacle(*question.preview, question.request, question.starts));
  }
  // A world derives some tables at its first sample, once for all fields. Asking before the clock
  // starts keeps them out of the times.
  for (const Vec2 start : question.starts) {
    study.routes.push_back({.from = start,
                            .sample = study.field.Sample(start),
                            .goal = study.field.GoalReachedFrom(start),
                            .path = study.field.TracePath(start)});
  }
  study.goal_cells = study.field.ReadGoalCells().size();

  study.for_starts = MeasureFromScratch(world.fields(), [&] {
    for (const Vec2 start : question.starts) study.field.Sample(start);
  });
  study.for_whole_field = MeasureFromScratch(world.fields(), [&] { study.field.SolveAll(); });
  return study;
}

}  // namespace flownav::service

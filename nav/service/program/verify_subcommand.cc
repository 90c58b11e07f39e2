// Two independent checks of the solver: lengths that others published, and whole fields from a
// solver that shares no code with it.
#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <ostream>
#include <thread>

#include "absl/strings/str_format.h"
#include "flownav/formats/moving_ai.h"
#include "flownav/reference.h"
#include "flownav/tbb_executor.h"
#include "nav/service/commands/write_values.h"
#include "nav/service/program/progress_bar.h"
#include "nav/service/program/subcommands.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

using formats::MovingAiProblem;

// Returns an error that describes the mismatch.
using Check = absl::Status (*)(NavigationManager& world, const MovingAiProblem& problem);

// Files are sorted by length, so the sample takes both ends. A sample of one is the longest.
std::vector<MovingAiProblem> SpreadEvenly(const std::vector<MovingAiProblem>& all, size_t count) {
  if (count >= all.size()) return all;
  if (count == 1) return {all.back()};
  std::vector<MovingAiProblem> sample;
  for (size_t i = 0; i < count; ++i) sample.push_back(all[i * (all.size() - 1) / (count - 1)]);
  return sample;
}

absl::StatusOr<FlowField> FieldOfProblem(NavigationManager& world, const MovingAiProblem& problem,
                                         Metric metric) {
  return world.GetField({.goal = Goal::At(world.grid().CenterOf(problem.goal)), .metric = metric});
}

absl::Status CheckLength(NavigationManager& world, const MovingAiProblem& problem) {
  FLOWNAV_ASSIGN_OR_RETURN(FlowField field, FieldOfProblem(world, problem, Metric::kOctile));
  const FlowSample sample = field.Sample(world.grid().CenterOf(problem.start));
  const float cells = sample.cost / world.grid().cell_size;  // The unit of a scenario's lengths.
  std::string found;
  if (world.GetProfile(0).IsBlocked(problem.goal)) {
    found = "the goal is blocked";  // Stand-ins would hide that.
  } else if (!std::isfinite(sample.cost)) {
    found = absl::StrFormat("the start is %s", StateName(sample.state));
  } else if (std::abs(cells - problem.length) > 0.01 + 1e-5 * problem.length) {
    // The margin is for files that print 2 decimals or 6 digits.
    found = absl::StrFormat("the field gives %.4f", cells);
  } else {
    return absl::OkStatus();
  }
  return absl::InternalError(absl::StrFormat("from %d,%d to %d,%d the length is %.4f, but %s",
                                             problem.start.x, problem.start.y, problem.goal.x,
                                             problem.goal.y, problem.length, found));
}

template <Metric kMetric>
absl::Status CheckWholeField(NavigationManager& world, const MovingAiProblem& problem) {
  FLOWNAV_ASSIGN_OR_RETURN(FlowField field, FieldOfProblem(world, problem, kMetric));
  // Stand-ins come from the field, but an open goal owes nothing to the code under test.
  const GridProfile& profile = world.GetProfile(0);
  const std::vector<GoalCell> goals =
      profile.IsBlocked(problem.goal) ? field.ReadGoalCells() : std::vector{GoalCell{problem.goal}};
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<float> expected,
                           ReferenceDistances(profile, goals, kMetric));
  const std::vector<float> found = field.ReadDistances();
  if (found.size() != expected.size()) return absl::InternalError("the field has another size");
  for (size_t i = 0; i < found.size(); ++i) {
    if (std::bit_cast<uint32_t>(found[i]) == std::bit_cast<uint32_t>(expected[i])) continue;
    const auto columns = static_cast<size_t>(world.grid().columns);
    return absl::InternalError(absl::StrFormat(
        "the %s field to %d,%d has %.9g at %d,%d, but the reference solver has %.9g",
        MetricName(kMetric), problem.goal.x, problem.goal.y, found[i], i % columns, i / columns,
        expected[i]));
  }
  return absl::OkStatus();
}

// A world is for one thread at a time, so each worker has its own.
class Checker {
 public:
  Checker(const VerifyOptions& options, const Console& console)
      : options_(options), console_(console), executor_(options.threads) {}

  absl::Status Load(NavigationManager& original, size_t most_checks) {
    const std::string save = original.Save();
    const size_t cores = std::max(1u, std::thread::hardware_concurrency());
    const size_t wanted = options_.threads > 0 ? options_.threads : cores;
    while (worlds_.size() < std::min({wanted, cores, most_checks})) {
      // No field is used twice, so a large cache would only take memory.
      FLOWNAV_ASSIGN_OR_RETURN(
          NavigationManager world,
          NavigationManager::Load(save, {.field_cache_bytes = size_t{8} << 20}));
      worlds_.push_back(std::move(world));
    }
    return absl::OkStatus();
  }

  // Prints the first mismatches and a summary, and returns the number of mismatches.
  size_t Run(const std::string& label, std::string_view summary,
             const std::vector<MovingAiProblem>& problems, Check check) {
    if (problems.empty()) return 0;
    const std::vector<absl::Status> results = CheckAll(label, problems, check);
    constexpr size_t kMostShown = 20;
    size_t mismatches = 0;
    for (size_t i = 0; i < results.size(); ++i) {
      if (results[i].ok() || ++mismatches > kMostShown) continue;
      console_.out << absl::StrFormat("%s:%d: %s\n", options_.scenario, problems[i].line,
                                      results[i].message());
    }
    if (mismatches > kMostShown) console_.out << "... and " << mismatches - kMostShown << " more\n";
    console_.out << absl::StrFormat("%d of %d %s\n", results.size() - mismatches, results.size(),
                                    summary)
                 << std::flush;
    return mismatches;
  }

 private:
  std::vector<absl::Status> CheckAll(const std::string& label,
                                     const std::vector<MovingAiProblem>& problems, Check check) {
    std::vector<absl::Status> results(problems.size());
    ProgressBar progress(console_, label, problems.size());
    std::atomic<size_t> next = 0;
    executor_.ParallelFor(worlds_.size(), [&](size_t worker) {
      for (size_t i = next++; i < problems.size(); i = next++) {
        results[i] = check(worlds_[worker], problems[i]);
        progress.Advance();
      }
    });
    return results;
  }

  const VerifyOptions& options_;
  const Console& console_;
  TbbExecutor executor_;
  std::vector<NavigationManager> worlds_;
};

absl::Status CheckScenarioFitsMap(const VerifyOptions& options, const GridGeometry& grid,
                                  const std::vector<MovingAiProblem>& problems) {
  if (problems.empty()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s: there are no rows to check", options.scenario));
  }
  for (const MovingAiProblem& problem : problems) {
    if (problem.map_columns == grid.columns && problem.map_rows == grid.rows) continue;
    return absl::InvalidArgumentError(absl::StrFormat(
        "%s:%d: the row is for a map of %dx%d, but %s is %dx%d", options.scenario, problem.line,
        problem.map_columns, problem.map_rows, options.map.path, grid.columns, grid.rows));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status VerifySubcommand(const VerifyOptions& options, const Console& console) {
  FLOWNAV_ASSIGN_OR_RETURN(formats::LoadedMap map, OpenMap(options.map, console));
  const GridGeometry& grid = map.world.grid();
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<MovingAiProblem> all,
                           formats::ReadMovingAiScenario(options.scenario));
  FLOWNAV_RETURN_IF_ERROR(CheckScenarioFitsMap(options, grid, all));
  const std::vector<MovingAiProblem> rows = options.rows ? SpreadEvenly(all, *options.rows) : all;
  const std::vector<MovingAiProblem> fields = SpreadEvenly(all, options.fields);

  console.out << absl::StrFormat("%s: %dx%d, with %d rows in its scenario\n", options.map.path,
                                 grid.columns, grid.rows, all.size())
              << std::flush;
  Checker checker(options, console);
  FLOWNAV_RETURN_IF_ERROR(checker.Load(map.world, std::max(rows.size(), fields.size())));
  size_t mismatches = checker.Run("rows", "rows match their published length", rows, CheckLength);
  mismatches += checker.Run("octile", "octile fields equal the reference, bit for bit", fields,
                            CheckWholeField<Metric::kOctile>);
  mismatches += checker.Run("any-angle", "any-angle fields equal the reference, bit for bit",
                            fields, CheckWholeField<Metric::kAnyAngle>);
  if (mismatches == 0) return absl::OkStatus();
  return absl::InternalError(
      absl::StrFormat("%d mismatch%s", mismatches, mismatches == 1 ? "" : "es"));
}

}  // namespace flownav::service

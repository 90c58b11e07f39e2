#include "absl/strings/str_format.h"
#include "nav/service/program/place_syntax.h"
#include "nav/service/program/subcommands.h"
#include "profiles/status_macros.h"
#include "profiles/within.h"

namespace flownav::service {
namespace {

// Puts the option, as it was typed, in front of an error.
template <class T>
absl::StatusOr<T> FromOption(std::string_view option, std::string_view value,
                             absl::StatusOr<T> result) {
  if (result.ok()) return result;
  return internal::Within(absl::StrFormat("%s %s", option, value), result.status());
}

absl::StatusOr<Obstacle> ParseObstacleFor(uint8_t profile, std::string_view text) {
  FLOWNAV_ASSIGN_OR_RETURN(Obstacle obstacle, ParseObstacle(text));
  obstacle.profiles = {profile};
  return obstacle;
}

absl::StatusOr<ObstacleId> AddTypedObstacle(NavigationManager& world, uint8_t profile,
                                            std::string_view text) {
  FLOWNAV_ASSIGN_OR_RETURN(const Obstacle obstacle, ParseObstacleFor(profile, text));
  return world.AddObstacle(obstacle);
}

absl::StatusOr<FieldQuestion> PoseQuestion(const FieldOptions& options, NavigationManager& world) {
  std::vector<ObstacleId> obstacles;
  for (const std::string& text : options.obstacles) {
    FLOWNAV_ASSIGN_OR_RETURN(
        obstacles.emplace_back(),
        FromOption("--obstacle", text, AddTypedObstacle(world, options.profile, text)));
  }
  std::vector<Goal> goals;
  for (const std::string& text : options.goals) {
    FLOWNAV_ASSIGN_OR_RETURN(goals.emplace_back(),
                             FromOption("--goal", text, ParseGoal(text, obstacles)));
  }
  FieldQuestion question = {.request = {.goal = Goal::AnyOf(goals),
                                        .profile = options.profile,
                                        .radius = options.radius,
                                        .metric = options.metric}};
  for (const std::string& text : options.starts) {
    FLOWNAV_ASSIGN_OR_RETURN(question.starts.emplace_back(),
                             FromOption("--from", text, ParsePoint(text)));
  }
  if (options.preview) {
    FLOWNAV_ASSIGN_OR_RETURN(question.preview,
                             FromOption("--preview", *options.preview,
                                        ParseObstacleFor(options.profile, *options.preview)));
  }
  return question;
}

}  // namespace

absl::Status FieldSubcommand(const FieldOptions& options, const Console& console) {
  FLOWNAV_RETURN_IF_ERROR(RefusePictureOverMap(options.map, options.report.png));
  FLOWNAV_ASSIGN_OR_RETURN(formats::LoadedMap map, OpenMap(options.map, console));
  WarnOfProfileWithoutRules(map, options.profile, console);
  FLOWNAV_ASSIGN_OR_RETURN(const FieldQuestion question, PoseQuestion(options, map.world));
  FLOWNAV_ASSIGN_OR_RETURN(const FieldStudy study, StudyField(map.world, question));
  return ReportField(options.map.path, map.world, study, options.report, console.out);
}

}  // namespace flownav::service

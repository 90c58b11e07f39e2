#include "nav/service/program/place_syntax.h"

#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "nav/levels/formats/text.h"
#include "profiles/status_macros.h"

namespace flownav::service {
namespace {

struct TypedPlace {
  std::string_view kind;
  std::vector<float> numbers;
  std::optional<float> cost;

  bool Is(std::string_view name, size_t count) const {
    return kind == name && numbers.size() == count;
  }
  Vec2 position() const { return {numbers[0], numbers[1]}; }
};

absl::StatusOr<float> ParseFinite(const std::string& text) {
  float number = 0;
  if (absl::SimpleAtof(text, &number) && std::isfinite(number)) return number;
  return absl::InvalidArgumentError(
      absl::StrFormat("%s is not a finite number", formats::Quote(text)));
}

absl::StatusOr<TypedPlace> SplitPlace(std::string_view text) {
  TypedPlace place;
  if (const size_t colon = text.find(':'); colon != std::string_view::npos) {
    place.kind = text.substr(0, colon);
    text.remove_prefix(colon + 1);
  }
  if (const size_t at = text.find('@'); at != std::string_view::npos) {
    FLOWNAV_ASSIGN_OR_RETURN(place.cost, ParseFinite(std::string(text.substr(at + 1))));
    text = text.substr(0, at);
  }
  const std::vector<std::string> words = absl::StrSplit(std::string(text), ',');
  for (const std::string& word : words) {
    FLOWNAV_ASSIGN_OR_RETURN(place.numbers.emplace_back(), ParseFinite(word));
  }
  return place;
}

std::optional<Shape> ShapeOf(const TypedPlace& place) {
  if (place.Is("rect", 4)) return Rectangle{place.numbers[2], place.numbers[3]};
  if (place.Is("circle", 3)) return Circle{place.numbers[2]};
  return std::nullopt;
}

absl::StatusOr<Goal> GoalOf(const TypedPlace& place, absl::Span<const ObstacleId> obstacles) {
  if (place.Is("", 2)) return Goal::At(place.position());
  if (place.Is("away", 3)) return Goal::AwayFrom(place.position(), place.numbers[2]);
  if (const std::optional<Shape> shape = ShapeOf(place)) {
    return Goal::Within(place.position(), *shape);
  }
  if (!place.Is("rim", 1)) {
    return absl::InvalidArgumentError(
        "expected X,Y or rect:X,Y,WIDTH,HEIGHT or circle:X,Y,RADIUS or rim:N or "
        "away:X,Y,DISTANCE");
  }
  const float index = place.numbers[0];
  if (index < 0 || index >= static_cast<float>(obstacles.size()) || index != std::floor(index)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "there is no obstacle %g; --obstacle gave %d, counted from 0", index, obstacles.size()));
  }
  return Goal::RimOf(obstacles[static_cast<size_t>(index)]);
}

}  // namespace

absl::StatusOr<Vec2> ParsePoint(std::string_view text) {
  FLOWNAV_ASSIGN_OR_RETURN(const TypedPlace place, SplitPlace(text));
  if (!place.Is("", 2) || place.cost) return absl::InvalidArgumentError("expected X,Y");
  return place.position();
}

absl::StatusOr<Obstacle> ParseObstacle(std::string_view text) {
  FLOWNAV_ASSIGN_OR_RETURN(const TypedPlace place, SplitPlace(text));
  const std::optional<Shape> shape = ShapeOf(place);
  if (!shape) {
    return absl::InvalidArgumentError("expected rect:X,Y,WIDTH,HEIGHT or circle:X,Y,RADIUS");
  }
  return Obstacle{.position = place.position(), .shape = *shape, .terrain_cost = place.cost};
}

absl::StatusOr<Goal> ParseGoal(std::string_view text, absl::Span<const ObstacleId> obstacles) {
  FLOWNAV_ASSIGN_OR_RETURN(const TypedPlace place, SplitPlace(text));
  FLOWNAV_ASSIGN_OR_RETURN(const Goal goal, GoalOf(place, obstacles));
  return goal.WithStartCost(place.cost.value_or(0));
}

}  // namespace flownav::service

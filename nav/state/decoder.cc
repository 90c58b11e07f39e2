#include "nav/state/decoder.h"

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/fields/goal_cells.h"

namespace flownav::internal {
namespace {

Goal GoalOfPlace(const GoalPoint& point) { return Goal::At(point.position); }
Goal GoalOfPlace(const GoalArea& area) { return Goal::Within(area.position, area.shape); }
Goal GoalOfPlace(const GoalRim& rim) { return Goal::RimOf(rim.obstacle); }
Goal GoalOfPlace(const GoalRetreat& away) { return Goal::AwayFrom(away.from, away.distance); }

}  // namespace

void Decoder::Fail(std::string_view cause) {
  if (ok()) status_ = absl::DataLossError(std::string(cause));
  rest_ = {};
}

void Decoder::Check(const absl::Status& status) {
  if (!status.ok()) Fail(std::string(status.message()));
}

absl::Status Decoder::Finish() {
  if (!done()) Fail(absl::StrFormat("%d bytes are left over", rest_.size()));
  return status_;
}

std::string_view Decoder::Bytes(uint64_t size) {
  if (size > rest_.size()) Fail("it ends too soon");
  const std::string_view bytes = rest_.substr(0, size);
  rest_.remove_prefix(bytes.size());
  return bytes;
}

uint64_t Decoder::Fixed(size_t bytes) {
  uint64_t bits = 0;
  int shift = 0;
  for (const char byte : Bytes(bytes)) {
    bits |= uint64_t{static_cast<uint8_t>(byte)} << shift;
    shift += 8;
  }
  return bits;
}

uint64_t Decoder::Count(std::string_view what, uint64_t most) {
  uint64_t count = 0;
  for (int shift = 0; shift < 63; shift += 7) {
    const uint64_t byte = Fixed(1);
    count |= (byte & 0x7f) << shift;
    if (byte >= 0x80) continue;
    if (count > most) Fail(absl::StrFormat("%s is %d, but can be at most %d", what, count, most));
    return ok() ? count : 0;
  }
  Fail(absl::StrFormat("%s has too many digits", what));
  return 0;
}

uint64_t Decoder::Length() {
  return framing_ == Framing::kCounted ? Count("a length", rest_.size()) : Take<uint32_t>();
}

size_t Decoder::CountMembers(size_t known) {
  if (framing_ == Framing::kBare) return known;
  const uint64_t present = Count("the number of members of a record", known);
  if (present < known && !older_) {
    Fail(absl::StrFormat("a record has %d members, but needs %d", present, known));
  }
  return ok() ? present : 0;
}

bool Decoder::EnterCompound() {
  if (depth_ == kMaxNesting) {
    Fail(absl::StrFormat("compounds are nested past the limit of %d", kMaxNesting));
    return false;
  }
  ++depth_;
  return true;
}

void Decoder::Get(Goal& goal) {
  std::vector<Goal> parts;
  for (const GoalPart& part : Take<std::vector<GoalPart>>()) {
    parts.push_back(std::visit([](const auto& place) { return GoalOfPlace(place); }, part.place)
                        .WithStartCost(part.start_cost));
  }
  goal = Goal::AnyOf(parts);
  // An order that follows an agent has no parts.
  if (!parts.empty()) Check(CheckGoalNumbers(goal));
}

}  // namespace flownav::internal

// Judges a record by the manual. It shares no code with the crowd.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tests/trials/record.h"
#include "tests/trials/survey.h"

namespace flownav::trials {

// docs/trials.md says what each one asks.
enum class Check {
  kNeverArrives,
  kFarTooLate,
  kFalseArrival,
  kFalseUnreachable,
  kNeverSaysUnreachable,
  kFalseStuck,
  kMissedWaypoint,
  kToAndFro,
  kWrongObstacle,
  kLosesTarget,
  kRoomUnused,
  kEvents,
  kInWall,
  kCrossesWall,
  kSealedIn,
  kSpeed,
  kAcceleration,
  kTurnRate,
  kNoHeadway,
  kRestless,
  kHashes,
  kError,
};

inline constexpr std::array<std::string_view, 22> kCheckNames = {"never_arrives",
                                                                 "far_too_late",
                                                                 "false_arrival",
                                                                 "false_unreachable",
                                                                 "never_says_unreachable",
                                                                 "false_stuck",
                                                                 "missed_waypoint",
                                                                 "to_and_fro",
                                                                 "wrong_obstacle",
                                                                 "loses_target",
                                                                 "room_unused",
                                                                 "events",
                                                                 "in_wall",
                                                                 "crosses_wall",
                                                                 "sealed_in",
                                                                 "speed",
                                                                 "acceleration",
                                                                 "turn_rate",
                                                                 "no_headway",
                                                                 "restless",
                                                                 "hashes",
                                                                 "error"};
static_assert(kCheckNames.size() == static_cast<size_t>(Check::kError) + 1);

inline std::string_view NameOf(Check check) { return kCheckNames[static_cast<size_t>(check)]; }

struct Fault {
  Check check = Check::kError;
  size_t unit = 0;
  int tick = 0;
  std::string what = {};
};

// The trip of a lone unit that had a route, and arrived.
struct Trip {
  double seconds = 0;
  double plain = 0;  // As in Forecast.
  double bound = 0;
  bool limited = false;

  bool late() const { return seconds > bound; }
};

struct Verdict {
  // Keeps only the first fault of each check.
  void Add(Fault fault);
  bool Has(Check check) const;

  std::vector<Fault> faults = {};
  std::optional<Trip> trip = {};
};

// How long nothing must have moved for a scene to be over.
inline constexpr double kSecondsOfRest = 1;

Verdict Judge(const Survey& survey, const Record& record);

// The parts of Judge, for one unit: what must hold at every tick, and what its states and events
// must be; and what is asked of it if it has a range or meets an obstacle.
void CheckMotion(const Survey& survey, const Record& record, size_t unit, Verdict& verdict);
void CheckOutcome(const Survey& survey, const Record& record, size_t unit, Verdict& verdict);
void CheckCombat(const Survey& survey, const Record& record, size_t unit, Verdict& verdict);

}  // namespace flownav::trials

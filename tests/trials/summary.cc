#include "tests/trials/summary.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace flownav::trials {
namespace {

constexpr double kMostLateShare = 0.005;
// A share of fewer trips than this is too much a matter of luck.
constexpr int kEnoughTrips = 2000;
constexpr size_t kNumbersShown = 8;

bool HasTooManyLate(const std::vector<Verdict>& verdicts) {
  int trips = 0;
  int late = 0;
  for (const Verdict& verdict : verdicts) {
    trips += verdict.trip.has_value();
    late += verdict.trip && verdict.trip->late();
  }
  return trips >= kEnoughTrips && late > kMostLateShare * trips;
}

std::string Percentiles(std::vector<double> values) {
  std::ranges::sort(values);
  std::string text;
  for (const double percent : {50.0, 90.0, 99.0, 99.5, 100.0}) {
    const auto index = static_cast<size_t>(percent / 100 * (values.size() - 1));
    absl::StrAppendFormat(&text, "  %g%%: %.2f", percent, values[index]);
  }
  return text;
}

// Short trips are left out of the second ratio, where a tick or a start would swamp it.
std::string DescribeTrips(const std::vector<Verdict>& verdicts, bool limited) {
  std::vector<double> over_bound;
  std::vector<double> over_plain;
  int late = 0;
  for (const Verdict& verdict : verdicts) {
    if (!verdict.trip || verdict.trip->limited != limited) continue;
    const Trip& trip = *verdict.trip;
    late += trip.late();
    over_bound.push_back(trip.seconds / trip.bound);
    if (trip.plain >= 3) over_plain.push_back(trip.seconds / trip.plain);
  }
  if (over_bound.empty()) return "";
  std::string text = absl::StrFormat(
      "  %s limits: %d of %d timed trips are late (%.2f%%)\n    time / bound         %s\n",
      limited ? "with" : "without", late, over_bound.size(), 100.0 * late / over_bound.size(),
      Percentiles(over_bound));
  if (!over_plain.empty()) text += "    time / (cost / speed)" + Percentiles(over_plain) + "\n";
  return text;
}

}  // namespace

std::vector<int> FirstFailures(const std::vector<Verdict>& verdicts, Check check, size_t count) {
  std::vector<int> numbers;
  for (int i = 0; i < std::ssize(verdicts) && numbers.size() < count; ++i) {
    if (verdicts[i].Has(check)) numbers.push_back(i);
  }
  return numbers;
}

std::vector<int> LatestTrips(const std::vector<Verdict>& verdicts, size_t count) {
  std::vector<std::pair<double, int>> late;
  for (int i = 0; i < std::ssize(verdicts); ++i) {
    const std::optional<Trip>& trip = verdicts[i].trip;
    if (trip && trip->late()) late.emplace_back(-trip->seconds / trip->bound, i);
  }
  std::ranges::sort(late);
  std::vector<int> numbers;
  for (size_t i = 0; i < std::min(count, late.size()); ++i) numbers.push_back(late[i].second);
  return numbers;
}

bool Passes(const std::vector<Verdict>& verdicts) {
  const auto sound = [](const Verdict& verdict) { return verdict.faults.empty(); };
  return std::ranges::all_of(verdicts, sound) && !HasTooManyLate(verdicts);
}

std::string Summarise(std::string_view kind, const std::vector<Verdict>& verdicts) {
  const auto failed =
      std::ranges::count_if(verdicts, [](const Verdict& one) { return !one.faults.empty(); });
  std::string text =
      absl::StrFormat("%s: %d trials, %d failed\n", std::string(kind), verdicts.size(), failed);
  for (size_t check = 0; check < kCheckNames.size(); ++check) {
    std::vector<int> numbers = FirstFailures(verdicts, static_cast<Check>(check), verdicts.size());
    const size_t count = numbers.size();
    if (count == 0) continue;
    numbers.resize(std::min(count, kNumbersShown));
    absl::StrAppendFormat(&text, "  %-23s %6d   first: %s\n", std::string(kCheckNames[check]),
                          count, absl::StrJoin(numbers, " "));
  }
  text += DescribeTrips(verdicts, false) + DescribeTrips(verdicts, true);
  if (const std::vector<int> latest = LatestTrips(verdicts, kNumbersShown); !latest.empty()) {
    absl::StrAppendFormat(&text, "  latest: %s\n", absl::StrJoin(latest, " "));
  }
  if (HasTooManyLate(verdicts)) {
    absl::StrAppendFormat(&text, "  over %g%% of the trips are late\n", 100 * kMostLateShare);
  }
  return text;
}

}  // namespace flownav::trials

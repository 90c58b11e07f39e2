#include "bench/summary.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"

namespace flownav::bench {
namespace {

std::string Verdict(const Figure& figure, double mean, double worst) {
  if (!figure.target) return "";
  const bool by_mean = figure.judged == Figure::kByMean;
  const bool higher = figure.better == Figure::kHigher;
  const double value = by_mean ? mean : worst;
  const bool met = higher ? value >= *figure.target : value <= *figure.target;
  return absl::StrFormat("%s %s %g: %s", by_mean ? "mean" : "worst",
                         higher ? ">=" : "<=", *figure.target, met ? "met" : "MISSED");
}

}  // namespace

void Summary::Record(const Figure& figure, const std::string& where, double value) {
  auto line = std::find_if(lines_.begin(), lines_.end(),
                           [&](const Line& other) { return other.figure.label == figure.label; });
  if (line == lines_.end()) line = lines_.insert(line, {figure, {}});
  line->values.push_back({where, value});
}

void Summary::Fail(benchmark::State& state, const std::string& message) {
  state.SkipWithError(message.c_str());
  failures_.push_back(message);
}

void Summary::Print(std::ostream& out) const {
  if (lines_.empty() && failures_.empty()) return;
  out << "\nSummary, with " << InstructionSet() << ". Means are geometric.\n"
      << absl::StrFormat("%-68s %3s %9s %9s  %-24s %s\n", "Figure", "n", "Mean", "Worst",
                         "Worst on", "Target");
  for (const auto& [figure, values] : lines_) {
    double logarithms = 0;
    const Value* worst = &values.front();
    for (const Value& each : values) {
      logarithms += std::log(each.value);
      const bool higher = figure.better == Figure::kHigher;
      if (higher ? each.value < worst->value : each.value > worst->value) worst = &each;
    }
    const double mean = std::exp(logarithms / static_cast<double>(values.size()));
    out << absl::StrFormat("%-68s %3d %9.5g %9.5g  %-24s %s\n", figure.label, values.size(), mean,
                           worst->value, worst->where, Verdict(figure, mean, worst->value));
  }
  for (const std::string& failure : failures_) out << "WRONG ANSWER: " << failure << "\n";
}

std::string InstructionSet() {
  NavigationManager world = NavigationManager::Create({.width = 1, .height = 1}).value();
  return std::string(world.fields().instruction_set());
}

}  // namespace flownav::bench

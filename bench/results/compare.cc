#include "bench/results/compare.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <ostream>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "bench/results/tables.h"

namespace flownav::bench {
namespace {

absl::Status CheckSameWork(const Results& before, const Results& after) {
  if (before.run.seed != after.run.seed) {
    return absl::InvalidArgumentError(
        absl::StrFormat("the seeds are %d and %d, so the maps and goals differ; run both with one",
                        before.run.seed, after.run.seed));
  }
  for (const MapRecord& map : before.maps) {
    const auto other = std::ranges::find_if(after.maps, [&](const MapRecord& each) {
      return each.name == map.name && (map.file || each.size == map.size);
    });
    if (other != after.maps.end() && other->hash != map.hash) {
      return absl::InvalidArgumentError(absl::StrCat(
          "the map ", PlaceOf(before, map.name, map.size), " has other cells in the second run"));
    }
  }
  return absl::OkStatus();
}

class Comparer {
 public:
  Comparer(const Results& before, const Results& after) : before_(before), after_(after) {}

  Comparison Run() {
    CompareMachines();
    CompareMeasurements();
    CompareScenes();
    CompareFigures();
    NoteUnmatched();
    for (const std::string& wrong : before_.wrong) found_.wrong.push_back("first run: " + wrong);
    for (const std::string& wrong : after_.wrong) found_.wrong.push_back("second run: " + wrong);
    return found_;
  }

 private:
  void CompareMachines() {
    const auto note = [&](const char* what, std::string RunInfo::*member) {
      if (before_.run.*member == after_.run.*member) return;
      found_.notes.push_back(
          absl::StrCat(what, " was ", before_.run.*member, ", and is ", after_.run.*member));
    };
    note("The processor", &RunInfo::processor);
    note("The instruction set", &RunInfo::instruction_set);
    note("The compiler", &RunInfo::compiler);
    note("The build", &RunInfo::build);
    note("flownav", &RunInfo::version);
    if (!SameSimulation()) found_.notes.emplace_back("The simulation changed, and so may hashes");
  }

  void CompareMeasurements() {
    for (const Measurement& was : before_.measurements) {
      const Measurement* const is = after_.Find(was);
      if (is == nullptr || is->unit != was.unit) continue;
      const std::string what = absl::StrCat(was.quantity, ", ", was.subject, " (", was.unit, ")");
      const std::string where = PlaceOf(before_, was.map, was.size);
      AddChange({what, where, was.value, is->value}, Figure::kLower);
      CompareHashes(absl::StrCat(was.quantity, ", ", was.subject, ", on ", where), was.hash,
                    is->hash);
    }
  }

  void CompareScenes() {
    for (const SceneRecord& was : before_.scenes) {
      const auto is = std::ranges::find(after_.scenes, was.name, &SceneRecord::name);
      if (is == after_.scenes.end()) continue;
      CompareHashes(was.name, was.hash, is->hash);
      if (!was.details.contains("ms") || !is->details.contains("ms")) continue;
      AddChange({was.name.substr(0, was.name.find('/')) + " scenes, flownav (ms)", was.name,
                 was.details.at("ms"), is->details.at("ms")},
                Figure::kLower);
    }
  }

  void CompareFigures() {
    for (const Figure& was : before_.figures) {
      const auto is = std::ranges::find(after_.figures, was.label, &Figure::label);
      if (is == after_.figures.end()) continue;
      for (const Figure::Value& value : was.values) {
        const auto other = std::ranges::find(is->values, value.where, &Figure::Value::where);
        if (other == is->values.end()) continue;
        AddChange({was.label, value.where, value.value, other->value}, was.better);
      }
    }
  }

  void NoteUnmatched() {
    const auto unmatched = [&](const Results& results) {
      int64_t values = std::ssize(results.measurements);
      for (const SceneRecord& scene : results.scenes)
        values += scene.details.contains("ms") ? 1 : 0;
      for (const Figure& figure : results.figures) values += std::ssize(figure.values);
      return values - std::ssize(found_.changes);
    };
    if (unmatched(before_) == 0 && unmatched(after_) == 0) return;
    found_.notes.push_back(
        absl::StrFormat("Values only in the first run: %d; only in the second: %d",
                        unmatched(before_), unmatched(after_)));
  }

  bool SameSimulation() const {
    return before_.run.simulation_version == after_.run.simulation_version;
  }

  void CompareHashes(const std::string& what, const std::string& was, const std::string& is) {
    if (was == is || was.empty() || is.empty() || !SameSimulation()) return;
    found_.wrong.push_back(absl::StrCat(what, ": the hash was ", was, ", and is ", is));
  }

  void AddChange(Change change, Figure::Better better) {
    if (change.before != change.after) {
      change.worse_by =
          better == Figure::kLower ? change.after / change.before : change.before / change.after;
    }
    found_.changes.push_back(change);
  }

  const Results& before_;
  const Results& after_;
  Comparison found_;
};

double FactorOf(double worse_by) { return std::max(worse_by, 1 / worse_by); }

std::string InWords(double worse_by) {
  if (FactorOf(worse_by) < 1.005) return "same";
  return absl::StrFormat("%.2fx %s", FactorOf(worse_by), worse_by > 1 ? "WORSE" : "better");
}

}  // namespace

absl::StatusOr<Comparison> Compare(const Results& before, const Results& after) {
  if (const absl::Status status = CheckSameWork(before, after); !status.ok()) return status;
  Comparison comparison = Comparer(before, after).Run();
  if (comparison.changes.empty()) {
    return absl::InvalidArgumentError("the two runs measured nothing in common");
  }
  return comparison;
}

void Print(const Comparison& comparison, double percent, std::ostream& out) {
  Table each = {absl::StrFormat("Changes of %g%% or more", percent),
                {"On", "#Before", "#After", "Change", "What"}};
  std::vector<Figure> kinds;
  for (const Change& change : comparison.changes) {
    auto kind = std::ranges::find(kinds, change.what, &Figure::label);
    if (kind == kinds.end()) kind = kinds.insert(kind, {change.what, Figure::kLower});
    kind->values.push_back({change.where, change.worse_by});
    if (FactorOf(change.worse_by) < 1 + percent / 100) continue;
    each.rows.push_back({change.where, FormatValue(change.before), FormatValue(change.after),
                         InWords(change.worse_by), change.what});
  }
  Table means = {"The change in each, as a geometric mean", {"#n", "Change", "What"}};
  for (const Figure& kind : kinds) {
    means.rows.push_back({absl::StrCat(kind.values.size()), InWords(kind.Mean()), kind.label});
  }
  Print(means, out);
  Print(each, out);
  out << absl::StrFormat("\n%d of %d values changed by %g%% or more.\n", each.rows.size(),
                         comparison.changes.size(), percent);
  for (const std::string& note : comparison.notes) out << note << ".\n";
  for (const std::string& wrong : comparison.wrong) out << "WRONG: " << wrong << "\n";
}

}  // namespace flownav::bench

#include "bench/results/tables.h"

#include <algorithm>
#include <cmath>
#include <ostream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "nav/service/program/text_table.h"

namespace flownav::bench {
namespace {

std::string Verdict(const Figure& figure) {
  if (!figure.target) return "";
  return absl::StrFormat("%s %s %g: %s", figure.judged == Figure::kByMean ? "mean" : "worst",
                         figure.better == Figure::kHigher ? ">=" : "<=", *figure.target,
                         figure.Met() == true ? "met" : "MISSED");
}

// A peer's time is followed by its ratio to flownav's. Its memory is not: flownav's own count
// leaves out its derived terrain, and the growth of the process is too coarse on small maps.
std::string CellOf(const Results& results, Measurement like) {
  const Measurement* const found = results.Find(like);
  if (found == nullptr) return "";
  like.subject = kFlownav;
  const Measurement* const ours = results.Find(like);
  if (ours == nullptr || found->subject.starts_with(kFlownav) || like.quantity == kMemory.id) {
    return FormatValue(found->value);
  }
  return absl::StrCat(FormatValue(found->value), " (", FormatValue(found->value / ours->value),
                      "x)");
}

}  // namespace

std::string FormatValue(double value) {
  if (value == 0 || !std::isfinite(value)) return absl::StrCat(value);
  const int decimals = 2 - static_cast<int>(std::floor(std::log10(std::abs(value))));
  return absl::StrFormat("%.*f", std::clamp(decimals, 0, 9), value);
}

std::string Describe(const Omission& omission) {
  return absl::StrCat(omission.what, omission.where.empty() ? "" : ", on ",
                      absl::StrJoin(omission.where, ", "), ": ", omission.why);
}

std::string PlaceOf(const Results& results, const std::string& map, int size) {
  const MapRecord* const record = results.FindMap(map, size);
  return record != nullptr && record->file ? map : absl::StrCat(map, " ", size);
}

std::vector<std::string> SubjectsOf(const Results& results, const Quantity& quantity) {
  std::vector<std::string> subjects;
  for (const Measurement& each : results.measurements) {
    if (each.quantity == quantity.id && std::ranges::count(subjects, each.subject) == 0) {
      subjects.push_back(each.subject);
    }
  }
  // flownav, then its other views, then the peers.
  std::ranges::stable_sort(subjects, {}, [](const std::string& subject) {
    return std::pair(!subject.starts_with(kFlownav), subject != kFlownav);
  });
  return subjects;
}

Table RunTable(const RunInfo& run) {
  return {"This run",
          {"flownav", absl::StrCat(run.version, ", ", run.build, " build by ", run.compiler)},
          {{"Machine", absl::StrFormat("%s, %d cores, %.0f GB, %s", run.processor, run.cores,
                                       run.memory_gb, run.system)},
           {"Instruction set", run.instruction_set},
           {"Command", run.command},
           {"Seed", absl::StrCat(run.seed)},
           {"Started", run.date},
           {"Took", absl::StrFormat("%.0f s, and at most %.0f MB", run.seconds, run.peak_mb)}}};
}

Table QuantityTable(const Results& results, const Quantity& quantity) {
  const std::vector<std::string> subjects = SubjectsOf(results, quantity);
  Table table = {std::string(quantity.title) + ", in " + std::string(quantity.unit), {"On"}};
  for (const std::string& subject : subjects) table.headings.push_back("#" + subject);
  for (Measurement each : results.measurements) {
    const std::string place = PlaceOf(results, each.map, each.size);
    const auto is_there = [&](const std::vector<std::string>& row) { return row[0] == place; };
    if (each.quantity != quantity.id || std::ranges::any_of(table.rows, is_there)) continue;
    std::vector<std::string>& row = table.rows.emplace_back(1, place);
    for (const std::string& subject : subjects) {
      each.subject = subject;
      row.push_back(CellOf(results, each));
    }
  }
  return table;
}

Table QualityTable(const Results& results) {
  Table table = {
      "Movement quality",
      {"Scene", "Crowd", "#Time", "#Length", "#Overlap", "#Stuck", "#Never finish", "#A tick, ms"}};
  for (const SceneRecord& scene : results.scenes) {
    if (!scene.name.starts_with(kQualityPrefix)) continue;
    const std::vector<std::string> names = absl::StrSplit(scene.name, '/');
    const auto detail = [&](const char* name) { return scene.details.at(name); };
    table.rows.push_back({names[1], names.back(), absl::StrFormat("%.2f", detail("time_over_lone")),
                          absl::StrFormat("%.1f", detail("length")),
                          absl::StrFormat("%.1f%%", 100 * detail("overlap")),
                          absl::StrFormat("%.1f%%", 100 * detail("stuck_share")),
                          absl::StrCat(detail("missing")), FormatValue(detail("ms"))});
  }
  return table;
}

Table SceneTable(const Results& results) {
  Table table = {"Fixed scenes", {"Scene", "Hash", "Details"}};
  for (const SceneRecord& scene : results.scenes) {
    if (scene.name.starts_with(kQualityPrefix)) continue;
    const auto format = [](std::string* text, const auto& detail) {
      absl::StrAppendFormat(text, "%s=%.4g", detail.first, detail.second);
    };
    table.rows.push_back({scene.name, scene.hash, absl::StrJoin(scene.details, " ", format)});
  }
  return table;
}

Table SummaryTable(const Results& results) {
  Table table = {"Summary, with geometric means",
                 {"#n", "#Mean", "#Worst", "Worst on", "Target", "Figure"}};
  for (const Figure& figure : results.figures) {
    // Five figures, since some targets are ratios just above 1.
    table.rows.push_back({absl::StrCat(figure.values.size()),
                          absl::StrFormat("%.5g", figure.Mean()),
                          absl::StrFormat("%.5g", figure.Worst().value), figure.Worst().where,
                          Verdict(figure), figure.label});
  }
  return table;
}

void Print(const Table& table, std::ostream& out) {
  if (table.rows.empty()) return;
  service::TextTable text(table.headings);
  for (const std::vector<std::string>& row : table.rows) text.Add(row);
  out << "\n== " << table.title;
  text.Print(out);
}

void Print(const Results& results, std::ostream& out) {
  for (const Quantity& quantity : kQuantities) Print(QuantityTable(results, quantity), out);
  Print(QualityTable(results), out);
  Print(SceneTable(results), out);
  Print(RunTable(results.run), out);
  if (!results.left_out.empty()) out << "\n== Left out\n";
  for (const Omission& omission : results.left_out) out << Describe(omission) << "\n";
  Print(SummaryTable(results), out);
  out << (results.wrong.empty() ? "\nEvery check passed.\n" : "\n");
  for (const std::string& wrong : results.wrong) out << "WRONG: " << wrong << "\n";
}

}  // namespace flownav::bench

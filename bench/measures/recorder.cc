#include "bench/measures/recorder.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_format.h"

namespace flownav::bench {

std::string FormatHash(uint64_t hash) { return absl::StrFormat("%016x", hash); }

void Recorder::Measure(const Quantity& quantity, const std::string& map, int size,
                       std::string_view subject, double value, size_t rounds,
                       std::optional<uint64_t> hash) {
  results_.measurements.push_back({std::string(quantity.id), map, size, std::string(subject), value,
                                   std::string(quantity.unit), static_cast<int>(rounds),
                                   hash ? FormatHash(*hash) : ""});
}

void Recorder::Record(const Figure& figure, const std::string& where, double value) {
  std::vector<Figure>& figures = results_.figures;
  auto line = std::ranges::find(figures, figure.label, &Figure::label);
  if (line == figures.end()) line = figures.insert(line, figure);
  line->values.push_back({where, value});
}

void Recorder::LeaveOut(std::string_view what, const std::string& why, const std::string& where) {
  std::vector<Omission>& all = results_.left_out;
  auto omission = std::ranges::find_if(
      all, [&](const Omission& each) { return each.what == what && each.why == why; });
  if (omission == all.end()) omission = all.insert(omission, {std::string(what), why});
  if (!where.empty() && std::ranges::count(omission->where, where) == 0) {
    omission->where.push_back(where);
  }
}

}  // namespace flownav::bench

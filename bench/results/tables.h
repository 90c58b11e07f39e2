// Results as tables of text, for both the terminal and the report.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "bench/results/quantities.h"
#include "bench/results/results.h"

namespace flownav::bench {

struct Table {
  std::string title = {};
  std::vector<std::string> headings = {};  // One that starts with '#' is of numbers.
  std::vector<std::vector<std::string>> rows = {};
};

// Three figures or more, and no exponent.
std::string FormatValue(double value);
std::string Describe(const Omission& omission);
// Such as "rts 1024", or a file's name.
std::string PlaceOf(const Results& results, const std::string& map, int size);

// In the order in which they were first measured.
std::vector<std::string> SubjectsOf(const Results& results, const Quantity& quantity);

Table RunTable(const RunInfo& run);
Table QuantityTable(const Results& results, const Quantity& quantity);
Table QualityTable(const Results& results);
Table SceneTable(const Results& results);
Table SummaryTable(const Results& results);

// Nothing is printed for a table with no rows.
void Print(const Table& table, std::ostream& out);
void Print(const Results& results, std::ostream& out);

}  // namespace flownav::bench

#include "tests/nav/agents/support/measures.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>

namespace flownav::test {
namespace {

class MeasureReport : public testing::EmptyTestEventListener {
 public:
  void Note(const std::string& measure, double value, double bound) {
    const double share = value == 0 ? 0 : value / bound;
    Range& range = ranges_.try_emplace(measure, Range{value, value, bound, share}).first->second;
    range.low = std::min(range.low, value);
    range.high = std::max(range.high, value);
    if (share <= range.share) return;
    range.bound = bound;
    range.share = share;
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    for (const auto& [measure, range] : ranges_) {
      std::printf("%s: %s %.3g..%.3g of %.3g (%.0f%%)%s\n", test.name(), measure.c_str(), range.low,
                  range.high, range.bound, 100 * range.share, range.share > 1 ? " OVER" : "");
    }
    ranges_.clear();
  }

 private:
  struct Range {
    double low;
    double high;
    double bound;
    double share;
  };
  std::map<std::string, Range> ranges_;
};

MeasureReport* InstallReport() {
  if (std::getenv("FLOWNAV_MEASURES") == nullptr) return nullptr;
  auto* report = new MeasureReport;  // GoogleTest takes ownership.
  testing::UnitTest::GetInstance()->listeners().Append(report);
  return report;
}

}  // namespace

testing::AssertionResult IsWithin(const std::string& measure, double value, double bound) {
  static MeasureReport* const report = InstallReport();
  if (report != nullptr) report->Note(measure, value, bound);
  if (value <= bound) return testing::AssertionSuccess();
  return testing::AssertionFailure() << measure << " is " << value << ", over " << bound;
}

}  // namespace flownav::test

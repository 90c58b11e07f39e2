// The JSON file, comparing, and the report.
#include <sstream>
#include <string>

#include "absl/strings/str_replace.h"
#include "bench/results/compare.h"
#include "bench/results/json_file.h"
#include "bench/results/plot.h"
#include "bench/results/report.h"
#include "bench/results/tables.h"
#include "tests/support/expect.h"

namespace flownav::bench {
namespace {

using test::IsInvalid;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

Results SomeResults() {
  return {.run = {.version = "1", .processor = "Abacus", .cores = 2, .seed = 7, .seconds = 0.1},
          .maps = {{"rts", 256, false, 256, 256, "aa"}, {"<b>é.map", 20, true, 10, 40, "bb"}},
          .measurements = {{"whole_field", "rts", 256, "flownav", 0.25, "ms", 9, "cc"},
                           {"whole_field", "rts", 256, "bucket queue", 2, "ms", 3},
                           {"whole_field", "<b>é.map", 20, "flownav", 1.0 / 3, "ms", 9}},
          .scenes = {{"crowd/tick", "dd", {{"ms", 3}}}},
          .figures = {{"Speed-up", Figure::kHigher, Figure::kByWorst, 3, {{"a", 2}, {"b", 8}}},
                      {"Bytes", Figure::kLower, Figure::kByMean, {}, {{"a", 4}}}},
          .traces = {{"A tick", "median", {1, 2, 1.5}}},
          .left_out = {{"libtcod", "too slow", {"rts 4096"}}}};
}

absl::StatusOr<Results> ParseWith(const std::string& from, const std::string& to) {
  return ParseResults(absl::StrReplaceAll(FormatResults(SomeResults()), {{from, to}}), "a.json");
}

TEST(ReportTest, HasARowForEachCrowdsQuality) {
  Results results = SomeResults();
  EXPECT_THAT(FormatReport(results), Not(HasSubstr("Movement quality")));
  results.scenes.push_back({.name = "quality/door:400/DetourCrowd",
                            .details = {{"time_over_lone", 1.5},
                                        {"length", 2},
                                        {"overlap", 0.25},
                                        {"stuck_share", 0},
                                        {"missing", 3},
                                        {"ms", 4}}});
  EXPECT_THAT(FormatReport(results), HasSubstr("Movement quality"));
  EXPECT_THAT(QualityTable(results).rows,
              ElementsAre(ElementsAre("door:400", "DetourCrowd", "1.50", "2.0", "25.0%", "0.0%",
                                      "3", "4.00")));
}

TEST(FigureTest, IsJudgedByItsMeanOrItsWorst) {
  Figure figure = SomeResults().figures[0];
  EXPECT_DOUBLE_EQ(figure.Mean(), 4);
  EXPECT_EQ(figure.Met(), false);
  figure.judged = Figure::kByMean;
  EXPECT_EQ(figure.Met(), true);
  figure.better = Figure::kLower;
  EXPECT_EQ(figure.Worst().where, "b");
  EXPECT_EQ(figure.Met(), false);
}

TEST(JsonFileTest, ReadsWhatItWrote) {
  Results results = SomeResults();
  results.wrong = {"a \"field\""};
  EXPECT_TRUE(ParseResults(FormatResults(results), "a.json").value() == results);
}

TEST(JsonFileTest, ErrorsNameTheFileAndThePlace) {
  EXPECT_TRUE(IsInvalid(ParseResults("", "a.json"), "a.json"));
  EXPECT_TRUE(IsInvalid(ParseResults("{\n\"run\": ", "a.json"), "a.json:2"));
  EXPECT_TRUE(IsInvalid(ParseResults("[1]", "a.json"), "a.json: this is not a file of results"));
  EXPECT_TRUE(IsInvalid(ParseWith("bench\": 1", "bench\": 2"), "its format is 2"));
  EXPECT_TRUE(IsInvalid(ParseWith("\"seed\"", "\"sead\""), "run.seed is missing"));
  EXPECT_TRUE(IsInvalid(ParseWith("0.25", "\"0.25\""), "measurements[0].value: expected a number"));
  EXPECT_TRUE(IsInvalid(ParseWith("0.25", "-1"), "measurements[0].value: expected 0 or more"));
  EXPECT_TRUE(IsInvalid(ParseWith("256", "5000000000"), "maps[0].size: expected a whole number"));
  EXPECT_TRUE(
      IsInvalid(ParseWith("higher", "more"), "figures[0].better: expected higher or lower"));
  EXPECT_TRUE(IsInvalid(ParseWith("bucket queue", "flownav"), "measurements[1] repeats"));
}

TEST(CompareTest, KnowsWhichWayIsWorse) {
  Results after = SomeResults();
  after.measurements[0].value *= 2;
  after.measurements[1].value *= 1.05;
  after.measurements.pop_back();
  after.figures[0].values[0].value *= 3;
  after.run.processor = "Slide rule";
  const Comparison comparison = Compare(SomeResults(), after).value();
  EXPECT_THAT(comparison.wrong, IsEmpty());
  std::ostringstream out;
  Print(comparison, 10, out);
  EXPECT_THAT(out.str(), testing::ContainsRegex("rts 256 +0.250 +0.500 +2.00x WORSE"));
  EXPECT_THAT(out.str(), testing::ContainsRegex("a +2.00 +6.00 +3.00x better +Speed-up"));
  EXPECT_THAT(out.str(), HasSubstr("2 of 6 values changed"));
  EXPECT_THAT(out.str(), HasSubstr("was Abacus, and is Slide rule"));
  EXPECT_THAT(out.str(), HasSubstr("only in the first run: 1; only in the second: 0"));
}

TEST(CompareTest, OtherHashesAreWrongUnlessTheSimulationChanged) {
  Results after = SomeResults();
  after.measurements[0].hash = "ee";
  after.scenes[0].hash = "ff";
  EXPECT_THAT(Compare(SomeResults(), after)->wrong,
              ElementsAre(HasSubstr("rts 256: the hash was cc"), HasSubstr("crowd/tick")));
  ++after.run.simulation_version;
  EXPECT_THAT(Compare(SomeResults(), after)->wrong, IsEmpty());
}

TEST(CompareTest, RefusesRunsOfDifferentWork) {
  Results after = SomeResults();
  after.maps[1] = {"<b>é.map", 30, true, 30, 30, "ee"};
  EXPECT_TRUE(IsInvalid(Compare(SomeResults(), after), "has other cells"));
  EXPECT_TRUE(IsInvalid(Compare(SomeResults(), {.run = {.seed = 8}}), "the seeds are 7 and 8"));
  EXPECT_TRUE(IsInvalid(Compare(SomeResults(), {.run = {.seed = 7}}), "nothing in common"));
}

TEST(ReportTest, IsOneFileThatSaysAll) {
  Results results = SomeResults();
  results.wrong = {"a field"};
  const std::string html = FormatReport(results);
  for (const char* text : {"<svg", "&lt;b&gt;é.map", "2.00 (8.00x)", "worst &gt;= 3: MISSED",
                           "libtcod, on rts 4096: too slow", "WRONG: a field", "Abacus",
                           "flownav, rts 256: 3.81 ns for each cell"}) {
    EXPECT_THAT(html, HasSubstr(text));
  }
  for (const char* text : {"<b>", "http", "<script", "\"nan", "\"inf", "Every check passed"}) {
    EXPECT_THAT(html, Not(HasSubstr(text)));
  }
}

TEST(ReportTest, GivesNoRatioOfMemory) {
  const std::string html =
      FormatReport({.measurements = {{"memory", "rts", 256, "flownav", 1, "MB", 1},
                                     {"memory", "rts", 256, "bucket queue", 4, "MB", 1}}});
  EXPECT_THAT(html, HasSubstr(">4.00</td>"));
}

TEST(PlotTest, BothAxesAreLogarithmic) {
  const Series series = {"a", "red", {{256, 1}, {512, 100}, {600, 0}, {1024, 10'000}}};
  EXPECT_THAT(DrawPlot({.panels = {{"", {series}}}}),
              HasSubstr("points=\"62.0,218.0 210.0,123.0 358.0,28.0 \""));
}

}  // namespace
}  // namespace flownav::bench

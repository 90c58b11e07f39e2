// flownav_bench from its command line, on tiny maps.
#include "bench/program/program.h"

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "bench/baseline/drivers.h"
#include "bench/maps/dice.h"
#include "bench/program/run.h"
#include "bench/results/json_file.h"
#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/support/expect.h"

namespace flownav::bench {
namespace {

using testing::HasSubstr;

class BenchProgramTest : public testing::Test {
 protected:
  int Bench(std::vector<std::string> arguments) {
    out.str("");
    err.str("");
    if (arguments[0] != "compare" && std::ranges::count(arguments, "--json") == 0) {
      arguments.insert(arguments.end(), {"--json", folder.PathOf("run.json")});
    }
    return RunBench(arguments, console);
  }
  Results Written() { return ParseResults(folder.Read("run.json"), "run.json").value(); }

  test::ScratchFolder folder;
  std::stringstream out;
  std::stringstream err;
  service::Console console = {out, out, err};
};

TEST_F(BenchProgramTest, MeasuresEverythingOnEachKindOfMap) {
  ASSERT_EQ(Bench({"--sizes", "48", "--seed", "5"}), 0) << err.str();
  EXPECT_THAT(err.str(), HasSubstr("[5/5]"));
  EXPECT_THAT(folder.Read("run.html"), HasSubstr("<svg"));
  const Results results = Written();
  EXPECT_EQ(results.run.seed, 5);
  EXPECT_NE(results.run.instruction_set, "");
  ASSERT_EQ(results.maps.size(), 5);
  for (const MapRecord& map : results.maps) {
    const auto has = [&](const char* quantity, const char* subject) {
      EXPECT_NE(results.Find({quantity, map.name, 48, subject}), nullptr)
          << quantity << ", " << subject << ", " << map.name;
    };
    for (const char* quantity : {"whole_field", "near_sample", "far_sample", "repair",
                                 "write_cells", "crowd_tick", "memory"}) {
      has(quantity, "flownav");
    }
    for (const char* peer : {"bucket queue", "binary heap", "Boost.Graph"})
      has("whole_field", peer);
#ifdef FLOWNAV_HAVE_TCOD
    has("whole_field", "libtcod");
#endif
#ifdef FLOWNAV_HAVE_DETOUR
    has("crowd_tick", "DetourCrowd");
#endif
  }
}

TEST_F(BenchProgramTest, TwoRunsGiveTheSameHashes) {
  const std::string other = folder.PathOf("other.json");
  ASSERT_EQ(Bench({"--sizes", "64", "--kinds", "rooms", "--peers", "none"}), 0);
  ASSERT_EQ(Bench({"--sizes", "64", "--kinds", "rooms", "--peers", "heap", "--json", other}), 0);
  EXPECT_EQ(Bench({"compare", folder.PathOf("run.json"), other}), 0) << out.str();

  Results changed = Written();
  for (Measurement& each : changed.measurements) each.hash = "0";
  EXPECT_EQ(Bench({"compare", other, folder.Write("bad.json", FormatResults(changed))}), 1);
  EXPECT_THAT(out.str(), HasSubstr("WRONG: crowd_tick, flownav, on rooms 64"));
}

TEST_F(BenchProgramTest, ReadsLeadingZerosAsDecimal) {
  ASSERT_EQ(Bench({"--sizes", "048,064", "--seed", "010", "--kinds", "open", "--measures", "memory",
                   "--peers", "none"}),
            0)
      << err.str();
  const Results results = Written();
  EXPECT_EQ(results.run.seed, 10);
  EXPECT_NE(results.Find({"memory", results.maps.at(1).name, 64, "flownav"}), nullptr);
  EXPECT_EQ(Bench({"--seed", "0x10"}), 2);
  EXPECT_THAT(err.str(), HasSubstr("not a whole number"));
}

TEST_F(BenchProgramTest, TakesOddMapFilesWithTheirRules) {
  const std::string dot = folder.Write("dot.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
  EXPECT_EQ(Bench({dot, "--files-only"}), 0) << err.str();
  EXPECT_THAT(out.str(), HasSubstr("The crowd, on dot.map: there is no room"));

  std::string rows;
  for (int y = 0; y < 12; ++y) rows += "0,0,1,0,2,2,0,3,3,0,0,0\n";
  ASSERT_EQ(Bench({folder.Write("a.csv", rows), folder.Write("b.csv", rows), "--blocked", "1",
                   "--cost", "2=0.001", "--cost", "3=100000", "--files-only"}),
            0)
      << err.str();
  EXPECT_EQ(Written().maps.size(), 2);
  EXPECT_THAT(out.str(), HasSubstr("bucket queue, on a.csv, b.csv: the map's costs are too far"));
}

TEST_F(BenchProgramTest, TimesASquadOnDearGroundUnlessItIsHeldUp) {
  Dice dice(1);
  std::string rows;
  for (int i = 1; i <= 50 * 50; ++i) {
    rows += dice.Percent(25) ? '2' : '0';
    rows += i % 50 == 0 ? '\n' : ',';
  }
  std::vector<std::string> arguments = {folder.Write("bog.csv", rows), "--files-only",
                                        "--measures=crowd", "--cost=2=1000000"};
  ASSERT_EQ(Bench(arguments), 0) << err.str();
  EXPECT_NE(Written().Find({"crowd_tick", "bog.csv", 50, "flownav"}), nullptr);

  arguments.emplace_back("--cost=0=1000000");
  ASSERT_EQ(Bench(arguments), 0) << err.str();
  EXPECT_THAT(Written().measurements, testing::IsEmpty());
  EXPECT_THAT(out.str(), HasSubstr("The crowd, on bog.csv: dear ground holds it up"));
}

TEST_F(BenchProgramTest, SaysWhichSlowPeersItLeavesOut) {
  ASSERT_EQ(
      Bench({"--sizes", "1025", "--kinds", "open", "--measures", "memory", "--peers", "libtcod"}),
      0);
  EXPECT_THAT(out.str(), HasSubstr("larger than 1024x1024; --full includes it"));
  EXPECT_THAT(folder.Read("run.html"), HasSubstr("larger than 1024x1024; --full includes it"));
}

TEST_F(BenchProgramTest, RunsTheScenesThatAreNamed) {
  ASSERT_EQ(Bench({"targets", "streaming/one"}), 0) << err.str();
  ASSERT_EQ(Written().scenes.size(), 1);
  EXPECT_EQ(Written().figures.at(0).target, 1.5);
}

using BenchProgramSlowTest = BenchProgramTest;

TEST_F(BenchProgramSlowTest, RacesTheFieldsOfTwoDrivers) {
  ASSERT_EQ(Bench({"baseline", "fields/open/octile", "--against", BuiltDrivers().today}), 0)
      << err.str();
  EXPECT_GT(Written().scenes.at(0).details.at("baseline_warm_ms"), 0);
  EXPECT_THAT(out.str(), HasSubstr("worst <= 2"));
}

TEST_F(BenchProgramSlowTest, NamesWhatABaselineGetsWrong) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"echo seconds=1 digest=7; cat >/dev/null", "the baseline's field has other bits"},
      {"echo error: no room", "error: no room"},
      {"exit", "ended without an answer"}};
  for (const auto& [script, cause] : cases) {
    const std::string driver = folder.Write("driver", "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(driver, std::filesystem::perms::owner_all);
    EXPECT_EQ(Bench({"baseline", "fields/open/octile", "--against", driver}), 1) << cause;
    EXPECT_THAT(err.str(), HasSubstr(cause));
  }
}

TEST_F(BenchProgramTest, RefusesBadInputBeforeAnyWork) {
  const std::string walls = folder.Write("walls.map", "type octile\nheight 1\nwidth 2\nmap\n@@\n");
  const std::string open = folder.Write("open.map", "type octile\nheight 1\nwidth 2\nmap\n..\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"--sizes", "256,16385"}, "16385"},
      {{"--sizes", "big"}, "big"},
      {{"--kinds", "rts,cave"}, "cave"},
      {{"--measures", "speed"}, "speed"},
      {{"--peers", "jps"}, "jps"},
      {{"--seed", "-1"}, "--seed"},
      {{"--sise", "256"}, "--sise"},
      {{"--files-only"}, "MAP"},
      {{open, folder.PathOf("none.tmx")}, "none.tmx"},
      {{walls}, "every cell is blocked"},
      {{open, open}, "named twice"},
      {{open, "--measures", "match"}, "nothing that is measured on map files"},
      {{open, "--html", open}, "would replace"},
      {{"--json", folder.PathOf("no/run.json")}, "No such file"},
      {{"--json", folder.PathOf("run.html")}, "would replace"},
      {{"targets", "nothing"}, "no scene"},
      {{"baseline", "--against", folder.PathOf("none")}, "there is no driver at"},
      {{"--seed", "2", "targets"}, "must come before"},
      {{"compare", open}, "AFTER"},
      {{"compare", open, open}, "open.map:1"}};
  for (const auto& [arguments, cause] : cases) {
    EXPECT_EQ(Bench(arguments), 2) << cause;
    EXPECT_THAT(err.str(), HasSubstr(cause));
    EXPECT_THAT(err.str(), testing::Not(HasSubstr("[1/")));
  }
  EXPECT_EQ(folder.CountFiles(), 2);
}

TEST_F(BenchProgramTest, AWrongJobIsRecordedAndTheRestRun) {
  bool ran = false;
  const Results results = RunJobs({{"first", [](Recorder&) { Check(false, "a bad field"); }},
                                   {"second", [&](Recorder&) { ran = true; }}},
                                  1, console);
  EXPECT_THAT(results.wrong, testing::ElementsAre("first: a bad field"));
  EXPECT_TRUE(ran);
}

}  // namespace
}  // namespace flownav::bench

#include <cstdlib>
#include <filesystem>

#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

Outcome VerifyRows(const std::string& rows, std::vector<std::string> arguments = {},
                   bool on_terminal = false) {
  const ScratchFolder folder;
  arguments.insert(arguments.begin(), {"verify", folder.Write("a.map", kDetourMap),
                                       folder.Write("a.scen", "version 1\n" + rows)});
  return Flownav(std::move(arguments), "", on_terminal);
}

constexpr char kRightRow[] = "0 a.map 5 3 0 0 4 0 8.01\n";
constexpr char kWrongRow[] = "0 a.map 5 3 0 0 4 0 8.02\n";

TEST(VerifyTest, RightLengthsPassAndOnlyATerminalGetsAProgressBar) {
  const Outcome run = VerifyRows(kRightRow);
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("1 of 1 rows match"));
  EXPECT_THAT(run.out, HasSubstr("1 of 1 octile fields equal"));
  EXPECT_THAT(run.out, HasSubstr("1 of 1 any-angle fields equal"));
  EXPECT_EQ(run.err, "");
  EXPECT_THAT(VerifyRows(kRightRow, {}, /*on_terminal=*/true).err, HasSubstr("#] 1/1"));
}

TEST(VerifyTest, EachMismatchIsNamedByItsLine) {
  const Outcome run = VerifyRows(std::string(kRightRow) + kWrongRow +
                                 "0 a.map 5 3 0 0 1 0 0\n"
                                 "0 a.map 5 3 2 0 0 0 2\n");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(
      run.out,
      HasSubstr("a.scen:3: from 0,0 to 4,0 the length is 8.0200, but the field gives 8.0000"));
  EXPECT_THAT(run.out, HasSubstr("the goal is blocked"));
  EXPECT_THAT(run.out, HasSubstr("the start is blocked"));
  EXPECT_THAT(run.out, HasSubstr("1 of 4 rows match"));
}

TEST(VerifyTest, ASampleIsSpreadOverTheWholeFile) {
  const std::string rows = std::string(kRightRow) + kWrongRow + kRightRow + kWrongRow + kRightRow;
  EXPECT_THAT(VerifyRows(rows, {"--rows", "3"}).out, HasSubstr("3 of 3 rows"));
  EXPECT_THAT(VerifyRows(rows, {"--rows", "99"}).out, HasSubstr("3 of 5 rows"));
}

TEST(VerifyTest, AScenarioThatCannotCheckThisMapFails) {
  EXPECT_THAT(VerifyRows("").err, HasSubstr("no rows"));
  const Outcome run = VerifyRows("0 a.map 3 5 0 0 0 1 1\n");
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.err, HasSubstr("a.scen:2: the row is for a map of 3x5"));
}

TEST(VerifyDataTest, ASampleOfEveryPublishedScenarioMatches) {
  const char* const data = std::getenv("FLOWNAV_DATA");
  if (data == nullptr || *data == '\0') GTEST_SKIP() << "FLOWNAV_DATA is not set";
  int scenarios = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(data)) {
    if (entry.path().extension() != ".scen") continue;
    ++scenarios;
    const std::string map = std::filesystem::path(entry.path()).replace_extension().string();
    const Outcome run =
        Flownav({"verify", map, entry.path().string(), "--rows", "150", "--fields", "1"});
    EXPECT_EQ(run.status, 0) << run.out << run.err;
  }
  EXPECT_GT(scenarios, 0) << "no .scen file under " << data;
}

}  // namespace
}  // namespace flownav::test

#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

constexpr char kCreateLine[] = R"({"op": "create", "width": 2, "height": 1})";
constexpr char kCreatedLine[] = "{\"ok\":true,\"columns\":2,\"rows\":1}\n";

TEST(RunTest, TheNextLineIsReadAfterAnErrorAndTheStatusIsOne) {
  const Outcome run = Flownav({"run", "-"}, std::string("\n{\"op\": 1}\n") + kCreateLine + "\n");
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.out, R"({"ok":false,"error":"line 2: op: expected a string, but found 1"})"
                     "\n" +
                         std::string(kCreatedLine));
  EXPECT_THAT(run.err, HasSubstr("the first on line 2"));
}

TEST(RunTest, AScenarioSavedOnWindowsRunsTheSame) {
  const std::string line = kCreateLine;
  const Outcome run = Flownav({"run", "-"}, "\xEF\xBB\xBF\r\n" + line + "\r\n \t\r\n" + line);
  EXPECT_EQ(run.status, 0);
  EXPECT_EQ(run.out, std::string(kCreatedLine) + kCreatedLine);
  EXPECT_EQ(run.err, "");
}

TEST(RunTest, ACommandOverSeveralLinesGetsAHint) {
  EXPECT_THAT(Flownav({"run", "-"}, "{\n\"op\": \"cells\"}").out, HasSubstr("takes one line"));
}

TEST(RunTest, LinesOfAnyLengthStayWhole) {
  // Round the size of the block that lines are read in.
  for (size_t length = 16381; length <= 16386; ++length) {
    std::string line = kCreateLine;
    line.insert(1, length - line.size(), ' ');
    std::string twice = line + "\n";
    twice += line;
    EXPECT_EQ(Flownav({"run", "-"}, twice).out, std::string(kCreatedLine) + kCreatedLine) << length;
  }
}

TEST(RunSlowTest, ACommandMayBeAsLongAsTheLimitAndNoLonger) {
  std::string line = kCreateLine;
  line.resize(kMaxCommandBytes, ' ');
  const Outcome run = Flownav({"run", "-"}, line + "\r\n" + line + " \n" + kCreateLine);
  EXPECT_EQ(run.out,
            kCreatedLine +
                service::ErrorReply("line 2: the command is longer than the limit of 64 MiB") +
                "\n" + kCreatedLine);
}

TEST(RunTest, RelativePathsStartAtTheScenario) {
  const ScratchFolder folder;
  folder.Write("maps/a.map", kDetourMap);
  const Outcome run = Flownav(
      {"run", folder.Write("plays/a.jsonl", R"({"op": "load_map", "path": "../maps/a.map"})")});
  EXPECT_EQ(run.out, "{\"ok\":true,\"columns\":5,\"rows\":3,\"warnings\":[]}\n");
  EXPECT_THAT(Flownav({"run", folder.PathOf("gone.jsonl")}).err,
              HasSubstr("gone.jsonl: cannot open"));
}

TEST(RunTest, RepliesDoNotDependOnThreads) {
  const std::string scenario = DoubleQuoted(
      "{'op':'create','width':70,'height':70}\n"
      "{'op':'block','cell':[30,0],'size':[3,60]}\n"
      "{'op':'solve','fields':[{'goal':[1,1]},{'goal':[69,1]},{'goal':[40,69]}]}\n"
      "{'op':'distances','goal':[1,1]}\n"
      "{'op':'distances','goal':[69,1]}\n");
  const Outcome one = Flownav({"run", "-", "--threads", "1"}, scenario);
  EXPECT_EQ(one.status, 0);
  EXPECT_EQ(Flownav({"run", "--threads", "2", "-"}, scenario).out, one.out);
}

}  // namespace
}  // namespace flownav::test

#include <string>
#include <utility>

#include "flownav/formats/moving_ai.h"
#include "tests/support/expect.h"

namespace flownav::test {
namespace {

using formats::MovingAiProblem;
using formats::ParseMovingAiScenario;

TEST(MovingAiScenarioTest, ReadsBothDialectsAndNamesWithSpaces) {
  const MovingAiProblem expected = {.line = 3,
                                    .bucket = 7,
                                    .map_name = "my maps/a 2.map",
                                    .map_columns = 40,
                                    .map_rows = 30,
                                    .start = {39, 2},
                                    .goal = {3, 29},
                                    .length = 47.25};
  for (const char* text : {
           "version 1\n\n7\tmy maps/a 2.map\t40\t30\t39\t2\t3\t29\t47.25\n",
           "\xEF\xBB\xBFversion 1.0\r\n \r\n7 my maps/a 2.map 40 30  39 2 3 29 47.25000000",
       }) {
    const auto problems = ParseMovingAiScenario(text, "a.scen");
    ASSERT_OK(problems);
    EXPECT_THAT(*problems, testing::ElementsAre(expected));
  }
}

TEST(MovingAiScenarioTest, ErrorsNameTheFileTheLineAndTheCause) {
  const std::string start = "version 1\n0 a.map 4 3 0 0 1 1 1.41\n";
  const std::pair<std::string, std::string> cases[] = {
      {"", "a.scen: the file is empty"},
      {std::string("v\0e\0r\0", 6),
       "a.scen: it holds a zero byte; the text must be UTF-8, not UTF-16"},
      {"type octile\n", "a.scen:1: this is a Moving AI map"},
      {"version 2\n", R"(a.scen:1: expected "version 1")"},
      {"0 a.map 4 3 0 0 1 1 1.41\n", R"(a.scen:1: expected "version 1")"},
      {start + "0 a.map 4 3 0 0 1 1", "a.scen:3: expected 9 columns"},
      {start + "0,a.map,4,3,0,0,1,1,1.41", "a.scen:3: expected 9 columns"},
      {start + "0\ta.map\t4\t3\t1\t0\t1\t1\t1\t1", "a.scen:3: the row has more than 9 columns"},
      {start + "x a.map 4 3 0 0 1 1 1", "a.scen:3: the bucket must be"},
      {start + "0 a.map 99999999999 3 0 0 1 1 1", "the map width must be"},
      {start + "0 a.map 4 3 4 0 1 1 1",
       R"(the start x must be a whole number from 0 to 3, not "4")"},
      {start + "0 a.map 4 3 0 0.5 1 1 1", "the start y must be"},
      {start + "0 a.map 4 3 0 0 -1 1 1", "the goal x must be"},
      {start + "0 a.map 4 3 0 0 1 3 1", "the goal y must be a whole number from 0 to 2"},
      {start + "0 a.map 4 3 0 0 1 1 1,41",
       R"(the length must be a number of 0 or more, such as 12.5, not "1,41")"},
      {start + "0 a.map 4 3 0 0 1 1 nan", "the length must be"},
      {start + "0 a.map 4 3 0 0 1 1 -2", "the length must be"},
  };
  for (const auto& [text, error] : cases) {
    EXPECT_TRUE(IsInvalid(ParseMovingAiScenario(text, "a.scen"), error));
  }
}

}  // namespace
}  // namespace flownav::test

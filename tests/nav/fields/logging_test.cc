// A world logs to the logger that it is given, and never from a hot loop.
#include <spdlog/logger.h>
#include <spdlog/sinks/ostream_sink.h>

#include <memory>
#include <sstream>

#include "tests/support/expect.h"
#include "tests/support/terrain.h"

namespace flownav::test {
namespace {

// Makes a field solve, repair, start over and get evicted.
void PlayShortMatch(NavigationManager& world) {
  FlowField field = world.GetField({.goal = Goal::At({5, 5})}).value();
  field.SolveAll();
  ASSERT_OK(world.GetProfile(0).SetCostRect({0, 0, 10, 10}, 4));
  field.SolveAll();
  world.fields().SetBudget(0);
  world.GetField({.goal = Goal::At({9, 9})})->SolveAll();
}

TEST(Logging, GoesToTheGivenLoggerButNotForSamples) {
  std::ostringstream text;
  const auto logger = std::make_shared<spdlog::logger>(
      "nav", std::make_shared<spdlog::sinks::ostream_sink_st>(text));
  logger->set_level(spdlog::level::trace);
  NavigationManager world = MakeWorld(Terrain(200, 200), {.logger = logger});
  PlayShortMatch(world);
  EXPECT_NE(text.str(), "");

  FlowField field = world.GetField({.goal = Goal::At({9, 9})}).value();
  text.str("");
  for (const Cell cell : CellsOf({0, 0, 50, 50})) field.Sample(world.grid().CenterOf(cell));
  EXPECT_EQ(text.str(), "");
}

TEST(Logging, IsSilentWithoutALogger) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  NavigationManager world = MakeWorld(Terrain(200, 200));
  PlayShortMatch(world);
  EXPECT_EQ(testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr(), "");
}

}  // namespace
}  // namespace flownav::test

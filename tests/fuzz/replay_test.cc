// Runs the fuzz targets on their committed inputs, with any compiler.
#include <gtest/gtest.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <sstream>
#include <string>
#include <utility>

#include "nav/service/commands/interpreter.h"
#include "nav/state/save.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/targets.h"

namespace flownav::fuzz {
namespace {

const Target& TargetNamed(std::string_view name) {
  return *std::ranges::find(kTargets, name, &Target::name);
}

class FuzzReplayTest : public testing::TestWithParam<Target> {};

// A seed that is refused would leave the search outside the reader.
TEST_P(FuzzReplayTest, EverySeedIsAccepted) {
  const Inputs seeds = SeedsOf(GetParam());
  ASSERT_FALSE(seeds.empty());
  for (const auto& [name, input] : seeds) {
    EXPECT_TRUE(GetParam().run(input)) << name;
    EXPECT_TRUE(GetParam().skim == nullptr || GetParam().skim(input)) << name;
  }
}

TEST_P(FuzzReplayTest, NonsenseIsRefused) { EXPECT_FALSE(GetParam().run("nonsense")); }

// A target aborts at a fault, so the name is printed first.
TEST_P(FuzzReplayTest, NoFindingBreaksAPromiseAgain) {
  for (const auto& [name, input] : FindingsOf(GetParam())) {
    std::cerr << name << '\n';
    GetParam().run(input);
  }
}

// Mutations seldom make up an op or a key, so a search would hardly try one that no seed has.
TEST(FuzzSeedsTest, CommandsHaveEveryOpWithEachOfItsKeys) {
  std::set<std::pair<std::string, std::string>> seen;
  for (const auto& [name, input] : SeedsOf(TargetNamed("commands"))) {
    std::istringstream lines{std::string(SplitParts(input).first)};
    for (std::string line; std::getline(lines, line);) {
      const auto command = nlohmann::json::parse(line);
      for (const auto& member : command.items()) seen.emplace(command.at("op"), member.key());
    }
  }
  for (const service::Op& op : service::Interpreter::ops()) {
    for (const std::string_view key : op.keys) {
      EXPECT_TRUE(seen.contains({std::string(op.name), std::string(key)})) << op.name << ' ' << key;
    }
  }
}

void NoteRecords(const internal::SavedState& state, std::set<std::string>& seen) {
  const auto note = [&](const char* record, bool is_there) {
    if (is_there) seen.insert(record);
  };
  seen.insert("format " + std::to_string(state.version));
  note("errands", !state.orders.errands.empty());
  note("explored cells", !state.vision.explored.empty());
  note("old walls", !state.crowd.old_walls.empty());
  note("past chunks", !state.orders.past_chunks.empty());
  note("rides", !state.links.rides.empty());
  note("sensors", state.sensors.sensors.used > 0);
  note("viewers", state.vision.viewers.used > 0);
  for (const internal::Duty& duty : state.orders.duties) {
    note("arrived", duty.arrived());
    note("queues", !duty.queue.empty());
    note("stranded", duty.stranded());
  }
  for (const std::optional<internal::Squad>& squad : state.orders.squads) {
    if (!squad) continue;
    note("ranks", squad->is_in_ranks());
    for (const std::optional<internal::March>& march : squad->marches) {
      note("prices", march && !march->prices.empty());
      note("waypoints", march && !march->waypoints.empty());
    }
  }
}

// Nor do they make up a record of a save. Those of a world that is too large are never played.
TEST(FuzzSeedsTest, SavesHaveBothFormatsAndTheRareRecords) {
  std::set<std::string> seen;
  for (const auto& [name, input] : SeedsOf(TargetNamed("save"))) {
    EXPECT_LE(input.size(), 8192u) << name << " would be cut short by run.sh";
    const internal::SavedState state = Must(internal::ReadSave(PartsAsSave(input)), name);
    if (IsSmall(state.grid)) NoteRecords(state, seen);
  }
  EXPECT_EQ(seen,
            (std::set<std::string>{"arrived", "errands", "explored cells", "format 1", "format 2",
                                   "old walls", "past chunks", "prices", "queues", "ranks", "rides",
                                   "sensors", "stranded", "viewers", "waypoints"}));
}

INSTANTIATE_TEST_SUITE_P(, FuzzReplayTest, testing::ValuesIn(kTargets),
                         [](const auto& test) { return std::string(test.param.name); });

}  // namespace
}  // namespace flownav::fuzz

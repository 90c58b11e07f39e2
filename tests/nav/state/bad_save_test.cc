#include <cmath>

#include "nav/state/envelope.h"
#include "nav/state/writer.h"
#include "profiles/grid/profiles.h"
#include "tests/nav/state/agent_records.h"
#include "tests/nav/state/worlds.h"

namespace flownav::test {
namespace {

using internal::Envelope;
using internal::Seal;
using internal::Writer;

class BadSaveTest : public testing::Test {
 protected:
  std::string With(std::string_view tag, std::string_view bytes) const {
    return WithSection(save_, tag, bytes);
  }

  template <class... Values>
  static std::string BytesOf(const Values&... values) {
    Writer out;
    (out.Put(values), ...);
    return out.bytes();
  }

  explicit BadSaveTest(std::string save = WorldWithEverything().Save()) : save_(std::move(save)) {}

  const std::string save_;
  const Envelope envelope_ = *internal::Unseal(save_);
};

class BadSaveOfEachVersionTest : public BadSaveTest, public testing::WithParamInterface<uint32_t> {
 protected:
  BadSaveOfEachVersionTest()
      : BadSaveTest(ReadFixture(absl::StrFormat("version%d.save", GetParam()))) {}
};

INSTANTIATE_TEST_SUITE_P(, BadSaveOfEachVersionTest, testing::Range(1u, internal::kSaveVersion + 1),
                         testing::PrintToStringParamName());

TEST_P(BadSaveOfEachVersionTest, EveryTruncationIsRefused) {
  for (size_t size = 0; size < save_.size(); ++size) {
    ASSERT_TRUE(IsRefused(save_.substr(0, size), "truncated")) << size;
  }
  EXPECT_TRUE(IsRefused(save_ + '\n', "damaged"));
  EXPECT_TRUE(IsRefused("type octile\nheight 1\nwidth 1\nmap\n.\n", "not a flownav save"));
}

TEST_P(BadSaveOfEachVersionTest, EveryFlippedBitOrByteIsRefused) {
  for (size_t at = 0; at < save_.size(); ++at) {
    for (const int bits : {1, 2, 4, 8, 16, 32, 64, 128, 255}) {
      std::string damaged = save_;
      damaged[at] = static_cast<char>(damaged[at] ^ bits);
      ASSERT_TRUE(IsRefused(damaged)) << at;
    }
  }
}

TEST_F(BadSaveTest, ANewerSaveIsRefusedAsSuch) {
  const Envelope newer = {internal::kSaveVersion + 1, {{"NEWS", "unknown"}}};
  EXPECT_TRUE(Fails(NavigationManager::Load(Seal(newer)), absl::StatusCode::kUnimplemented,
                    absl::StrFormat("format version %d", newer.version)));
  EXPECT_TRUE(IsRefused(Seal({0, envelope_.sections}), "version"));
}

TEST_P(BadSaveOfEachVersionTest, SectionsMustBeThereIfNeededAndOnceAndWhole) {
  for (size_t i = 0; i < envelope_.sections.size(); ++i) {
    const auto [tag, bytes] = envelope_.sections[i];
    Envelope changed = envelope_;
    changed.sections.erase(changed.sections.begin() + static_cast<int>(i));
    if (tag != "SENS" && tag != "ATCH" && tag != "VISN") {
      EXPECT_TRUE(IsRefused(Seal(changed), tag));
    }
    changed = envelope_;
    changed.sections.push_back({tag, bytes});
    EXPECT_TRUE(IsRefused(Seal(changed), "extra section"));
    EXPECT_TRUE(IsRefused(With(tag, std::string(bytes) + '\0'), tag));
    EXPECT_TRUE(IsRefused(With(tag, bytes.substr(0, bytes.size() - 1)), tag));
  }
  EXPECT_TRUE(IsRefused(Seal({.sections = {{"GRID", ""}, {"CUT", ""}}})));
}

TEST_F(BadSaveTest, AGridOutOfRangeIsRefused) {
  EXPECT_TRUE(IsRefused(With("GRID", BytesOf(GridGeometry{16385, 40})), "16384"));
  EXPECT_TRUE(IsRefused(With("GRID", BytesOf(GridGeometry{70, -1})), "16384"));
  EXPECT_TRUE(IsRefused(With("GRID", BytesOf(GridGeometry{70, 40, NAN})), "cell_size"));
}

TEST_F(BadSaveTest, CellsThatNoEditCouldMakeAreRefused) {
  // No views; profile 0, layer 0, and one run. The grid is 3 by 2 chunks, the last of 6 by 8 cells.
  const auto run = [&](char gap, char length, const std::string& chunk) {
    return With("CELL", std::string{0, 0, 0, 1, gap, length} + BytesOf(chunk));
  };
  const std::string wall = {1, 0};
  ASSERT_OK(NavigationManager::Load(run(5, 1, wall)));
  EXPECT_TRUE(IsRefused(run(5, 2, wall), "length of a run of chunks"));
  EXPECT_TRUE(IsRefused(run(7, 1, wall), "gap"));
  EXPECT_TRUE(IsRefused(run(0, 0, wall), "empty"));
  EXPECT_TRUE(IsRefused(run(5, 1, {3, 0}), "form of a mask"));
  EXPECT_TRUE(IsRefused(run(5, 1, '\2' + BytesOf(64, 0, 0, 0, 0, 0, 0, 0, false)), "off the grid"));
  for (const float cost : {-1.0f, 1.0f, 2e6f, NAN}) {
    EXPECT_TRUE(IsRefused(run(5, 1, std::string{0, 1} + BytesOf(cost, false)), "cost"));
  }
  EXPECT_TRUE(IsRefused(run(5, 1, std::string{0, 2, 49} + BytesOf(2.0f)), "run of costs"));
  EXPECT_TRUE(IsRefused(With("CELL", std::string{0, 5, 1, 0, 5, 1, 0}), "out of order"));
  const internal::ProfileViews circle = {{1, {.base = 2}}, {2, {.base = 1}}};
  EXPECT_TRUE(IsRefused(With("CELL", BytesOf(circle)), "would show itself"));
}

TEST_F(BadSaveTest, ObstaclesThatNoCallCouldMakeAreRefused) {
  // Two slots: this obstacle, and an empty one.
  const auto slots = [&](const Obstacle& obstacle, const std::vector<uint32_t>& free) {
    return With("OBST", '\2' + BytesOf(0, true, obstacle, 1, false, free));
  };
  ASSERT_OK(NavigationManager::Load(slots({}, {1})));
  EXPECT_TRUE(IsRefused(slots({}, {}), "not listed as free"));
  EXPECT_TRUE(IsRefused(slots({}, {1, 1}), "twice"));
  EXPECT_TRUE(IsRefused(slots({}, {1, 0}), "not free"));
  EXPECT_TRUE(IsRefused(slots({}, {2}), "not free"));
  EXPECT_TRUE(IsRefused(slots({.position = {NAN, 0}}, {1}), "position"));
  EXPECT_TRUE(IsRefused(slots({.terrain_cost = 0}, {1}), "terrain_cost"));
  EXPECT_TRUE(IsRefused(slots({.shape = Polygon{}}, {1}), "polygon"));
  Shape nested = Circle{1};
  for (int depth = 0; depth < kMaxNesting; ++depth) nested = Compound{{{nested}}};
  EXPECT_OK(NavigationManager::Load(slots({.shape = nested}, {1})));
  EXPECT_TRUE(IsRefused(slots({.shape = Compound{{{nested}}}}, {1}), "nested"));
}

TEST_F(BadSaveTest, LinksAndRidesThatCannotBeAreRefused) {
  // One link, no free slot, and one ride.
  const auto one = [&](const Link& link, uint32_t agent, const internal::Ride& ride) {
    const std::string bytes = '\1' + BytesOf(0, true, link, false, internal::Rides{{agent, ride}});
    Envelope changed = envelope_;
    changed.sections.push_back({"LINK", bytes});
    return Seal(changed);
  };
  const Vec2 at = NavigationManager::Load(save_)->grid().CenterOf({1, 1});
  ASSERT_OK(NavigationManager::Load(one({at, at}, 8, {.exit = at})));  // That agent is inactive.
  EXPECT_TRUE(IsRefused(one({at, {1e6f, 0}}, 8, {.exit = at}), "off the grid"));
  EXPECT_TRUE(IsRefused(one({at, at, -1}, 8, {.exit = at}), "cost"));
  for (const uint32_t agent : {0, 5, 1000})
    EXPECT_TRUE(IsRefused(one({at, at}, agent, {.exit = at}), "on a link"));
  EXPECT_TRUE(IsRefused(one({at, at}, 8, {.exit = {NAN, 0}}), "on a link"));
  EXPECT_TRUE(IsRefused(one({at, at}, 8, {.exit = at, .paid = NAN}), "on a link"));
}

TEST_F(BadSaveTest, SensorsThatNoCallCouldMakeAreRefused) {
  using Cells = std::map<uint32_t, std::vector<uint32_t>>;
  // One sensor, no free slot, one agent in a sensor, and no event.
  const auto one = [&](const Sensor& sensor, const Cells& cells, uint32_t agent, uint32_t slot) {
    return With("SENS", '\1' + BytesOf(0, true, sensor, cells, false, true, agent, slot, false));
  };
  std::vector<uint32_t> rows(kChunkSide);
  rows[0] = 1 << 6;
  ASSERT_OK(NavigationManager::Load(one({}, {{1, rows}}, 0, 0)));
  EXPECT_TRUE(IsRefused(one({}, {{2, rows}}, 0, 0), "off the grid"));  // It is 6 cells wide.
  EXPECT_TRUE(IsRefused(one({}, {{3, rows}}, 0, 0), "off the grid"));
  EXPECT_TRUE(IsRefused(one({}, {{0, {1}}}, 0, 0), "off the grid"));
  EXPECT_TRUE(IsRefused(one({.rotation = NAN}, {}, 0, 0), "rotation"));
  EXPECT_TRUE(IsRefused(one({}, {}, 5, 0), "not there"));  // That agent was removed.
  EXPECT_TRUE(IsRefused(one({}, {}, 8, 0), "not there"));  // That one is inactive.
  EXPECT_TRUE(IsRefused(one({}, {}, 1000, 0), "not there"));
  EXPECT_TRUE(IsRefused(one({}, {}, 0, 1), "not there"));
}

TEST_F(BadSaveTest, AFewBytesCannotAskForVastMemory) {
  const std::string huge = "\xff\xff\xff\xff\xff\xff\xff\x7f";
  EXPECT_TRUE(IsRefused(With("OBST", huge), "at most 1000000"));
  EXPECT_TRUE(IsRefused(With("CELL", std::string(3, '\0') + huge), "a length"));
  EXPECT_TRUE(IsRefused(With("CELL", std::string(20, '\xff')), "digits"));
  const std::string_view crowd = envelope_.sections[3].bytes;
  EXPECT_TRUE(IsRefused(With("CRWD", std::string(crowd.substr(0, 9)) + huge), "at most 1000000"));

  // One wall over every profile of the largest grid would take some 30 GB.
  Obstacle wall = {.shape = Rectangle{1e6f, 1e6f}};
  for (int profile = 0; profile < kMaxProfiles; ++profile) wall.profiles.push_back(profile);
  const std::string grid = BytesOf(GridGeometry{kMaxGridSide, kMaxGridSide});
  const std::string obstacles = '\1' + BytesOf(0, true, wall, false);
  const auto save = [&](const internal::ProfileViews& views, const std::string& walls) {
    const std::string cells = BytesOf(views);
    return Seal({.sections = {{"GRID", grid}, {"CELL", cells}, {"OBST", walls}, {"CRWD", crowd}}});
  };
  EXPECT_TRUE(IsRefused(save({}, obstacles), "MiB of ground"));

  // And so would one wall that every profile shows.
  internal::ProfileViews views;
  for (int profile = 1; profile < kMaxProfiles; ++profile) views[profile] = {};
  wall.profiles.clear();
  EXPECT_TRUE(IsRefused(save(views, '\1' + BytesOf(0, true, wall, false)), "MiB of ground"));
}

// Many of these are other, valid worlds. Those must then run, and save again.
TEST_P(BadSaveOfEachVersionTest, AnyByteChangedUnderARightChecksumIsRefusedOrHarmless) {
  int refused = 0;
  int loaded = 0;
  ForEachSeed(1, [&](Random& random) {
    for (const auto& [tag, bytes] : envelope_.sections) {
      for (size_t at = 0; at < bytes.size(); ++at) {
        const int bits = random.Pick({0x01, 0x40, random.Int(1, 255)});
        SCOPED_TRACE(absl::StrFormat("byte %d of %s, flipped by %d", at, tag, bits));
        std::string changed(bytes);
        changed[at] = static_cast<char>(changed[at] ^ bits);
        absl::StatusOr<NavigationManager> world = NavigationManager::Load(With(tag, changed));
        if (!world.ok()) {
          ASSERT_TRUE(Fails(world, absl::StatusCode::kDataLoss));
          ++refused;
          continue;
        }
        RunTicks(*world, 2);
        EXPECT_OK(NavigationManager::Load(world->Save()));
        ++loaded;
      }
    }
  });
  EXPECT_GT(refused, 0);
  EXPECT_GT(loaded, 0);
}

// Release 0.1.0 had no limit on the work of a shape, so a save is held to none.
TEST_F(BadSaveTest, ShapesThatACallWouldRefuseStillLoad) {
  // Edges that cancel count toward the limit, and take no time.
  Polygon wall{{{0, 0}, {8, 0}}};
  for (int i = 0; i < 601; ++i) wall.points.push_back({0, i % 2 == 0 ? kMaxGridSide : 0.f});
  NavigationManager small = NavigationManager::Create({.width = 32, .height = 32}).value();
  ASSERT_OK(small.AddObstacle({.shape = wall}));
  const AgentId agent = small.agents().Add({.position = {20, 4}}).value();
  ASSERT_OK(small.agents().Move({agent}, Goal::Within({10, 0}, wall)));

  absl::StatusOr<NavigationManager> tall = NavigationManager::Load(
      WithSection(small.Save(), "GRID", BytesOf(GridGeometry{32, kMaxGridSide})));
  ASSERT_OK(tall);
  EXPECT_TRUE(tall->GetProfile(0).IsBlocked({0, 16000}));
  EXPECT_OK(tall->Step(0.05f));
  EXPECT_TRUE(IsInvalid(tall->AddObstacle({.shape = wall}), "limit"));
  EXPECT_TRUE(IsInvalid(tall->agents().Move({agent}, Goal::Within({10, 0}, wall)), "limit"));
}

}  // namespace
}  // namespace flownav::test

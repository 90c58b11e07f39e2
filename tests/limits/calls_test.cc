// The limits that a call of the C++ or the C API can pass with no file.
#include <unistd.h>

#include <string>
#include <vector>

#include "flownav/world3d/world3d.h"
#include "nav/service/commands/interpreter.h"
#include "tests/limits/cap.h"
#include "tests/nav/bindings/c/support.h"

namespace flownav::test {
namespace {

using testing::HasSubstr;

// The error of a call to either API, made under the smallest cap.
template <class Call>
std::string CppError(Call call) {
  return Capped({}, [&] { return StatusOf(call()).ToString(); });
}
template <class Call>
std::string CError(Call call) {
  return Capped({}, [&] { return call() == FLOWNAV_OK ? "OK" : flownav_last_error(); });
}

NavigationManager SmallWorld() {
  return NavigationManager::Create({.width = 8, .height = 8}).value();
}

TEST(Cap, EndsAChildThatTakesMore) {
  EXPECT_EQ(Capped({}, [] { return std::string(1 << 20, 'a').substr(0, 1); }), "a");
  EXPECT_THAT(Capped({}, [] { return std::string(256 << 20, 'a').substr(0, 1); }),
              HasSubstr("died"));
  const auto spin = []() -> std::string {
    while (getpid() != 0) {
    }
    return "";
  };
  EXPECT_THAT(Capped({.seconds = 1}, spin), HasSubstr("CPU"));
}

TEST(OversizedCall, OfTheSideIsRefused) {
  for (const float side : {kMaxGridSide + 1.0f, 1e30f}) {
    EXPECT_THAT(
        CppError([&] { return NavigationManager::Create({.width = side, .height = side}); }),
        HasSubstr("16384"));
    flownav_world_options options = Defaults(flownav_world_options_init);
    options.width = options.height = side;
    flownav_world world;
    EXPECT_THAT(CError([&] { return flownav_world_create(&options, &world); }), HasSubstr("16384"));
  }
}

// In C++ and in a save a profile is a byte, so there can be no other.
TEST(OversizedCall, OfTheProfilesIsRefused) {
  const CWorld world;
  EXPECT_THAT(CError([&] {
                return flownav_profile_fill(world, kMaxProfiles, {0, 0, 1, 1}, kBlock);
              }),
              HasSubstr("0 to 255"));
}

TEST(OversizedCall, OfTheObstaclesIsRefused) {
  const auto names_it = HasSubstr("limit of 1000000 obstacles");
  service::Interpreter interpreter;
  ASSERT_OK(interpreter.RunText(R"({"op": "create", "width": 8, "height": 8})"));
  NavigationManager& world = *interpreter.world();
  for (int i = 0; i < kMaxObstacles; ++i) world.AddObstacle({}).value();
  EXPECT_THAT(CppError([&] { return world.AddObstacle({}); }), names_it);
  EXPECT_THAT(CppError([&] {
                return World3d(world).AddCollider({.shape = BoxCollider{{2, 2, 2}}});
              }),
              names_it);
  EXPECT_THAT(
      CppError([&] {
        return interpreter.RunText(
            R"({"op": "add_obstacle", "position": [1, 1], "shape": {"type": "circle", "radius": 1}})");
      }),
      names_it);

  const CWorld c_world;
  const flownav_obstacle obstacle = Defaults(flownav_obstacle_init);
  flownav_obstacle_id id = 0;
  for (int i = 0; i < kMaxObstacles; ++i) c_world.Add(obstacle);
  EXPECT_THAT(CError([&] { return flownav_obstacle_add(c_world, &obstacle, &id); }), names_it);
}

TEST(OversizedCall, OfTheAgentsIsRefused) {
  NavigationManager world = SmallWorld();
  const std::vector<AgentOptions> horde(kMaxAgents + 1);
  EXPECT_THAT(CppError([&] { return world.agents().AddAll(horde); }), HasSubstr("1000000 agents"));

  const CWorld c_world;
  const std::vector<flownav_agent> c_horde(kMaxAgents + 1, Defaults(flownav_agent_init));
  std::vector<flownav_agent_id> ids(c_horde.size());
  EXPECT_THAT(CError([&] {
                return flownav_agents_add(c_world, c_horde.data(), c_horde.size(), ids.data());
              }),
              HasSubstr("1000000 agents"));
}

TEST(OversizedCall, OfTheNestingIsRefused) {
  NavigationManager world = SmallWorld();
  Shape shape = Circle{1};
  Collider collider = {.shape = BoxCollider{{2, 2, 2}}};
  for (int depth = 0; depth <= kMaxNesting; ++depth) {
    shape = Compound{{{shape}}};
    collider.shape = CompoundCollider{{{collider.shape}}};
  }
  EXPECT_THAT(CppError([&] { return world.AddObstacle({.shape = shape}); }),
              HasSubstr("limit of 64"));
  EXPECT_THAT(CppError([&] { return World3d(world).AddCollider(collider); }), HasSubstr("64 deep"));

  flownav_shape_part endless = {};
  endless.shape.type = FLOWNAV_SHAPE_COMPOUND;
  endless.shape.part_count = 1;
  endless.shape.parts = &endless;
  const CWorld c_world;
  flownav_obstacle obstacle = Defaults(flownav_obstacle_init);
  obstacle.shape = endless.shape;
  flownav_obstacle_id id = 0;
  EXPECT_THAT(CError([&] { return flownav_obstacle_add(c_world, &obstacle, &id); }),
              HasSubstr("64 deep"));
}

}  // namespace
}  // namespace flownav::test

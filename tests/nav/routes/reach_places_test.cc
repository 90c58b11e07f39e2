// The nodes where routes with a range end, against a look at every node.
#include <algorithm>

#include "nav/world.h"
#include "tests/nav/agents/support/scene.h"
#include "tests/support/random.h"

namespace flownav::test {
namespace {

TEST(PlacesInReach, AreThoseInRangeAndStaySoThroughEdits) {
  ForEachSeed(40, [](Random& random) {
    Scene scene(50, 50);
    NavigationManager& world = scene.world();
    const auto cells = [&] {
      return CellRect{random.Int(0, 44), random.Int(0, 44), random.Int(1, 6), random.Int(1, 6)};
    };
    const Vec2 point = {random.Real(10, 40), random.Real(10, 40)};
    const CellRect hall = cells();
    const bool to_hall = random.Percent(50);
    const Goal goal = to_hall ? Goal::RimOf(scene.Build(hall)) : Goal::At(point);
    const int width = random.Int(1, 3);
    internal::Reach reach = {.range = random.Real(5, 15)};
    if (!to_hall && random.Percent(70)) reach.line = LinePurpose::kBullets;
    internal::FieldCache& cache = internal::World::Of(world).cache;
    const internal::FieldPtr field = cache.Get({goal, 0, width, Metric::kAnyAngle, reach});

    for (int edit = 0; edit < 6; ++edit) {
      const CellRect place = cells();
      Obstacle screen = scene.Building(place);
      screen.profiles = {random.Pick<uint8_t>({0, 1})};
      screen.blocks_bullets = random.Percent(50);
      EXPECT_OK(world.AddObstacle(screen));
      // Some walls go up beneath low cover, where they change no node.
      cache.With(*field, [](internal::Field&) {});
      if (random.Percent(70)) scene.Block(random.Percent(50) ? place : cells());
      cache.With(*field, [&](internal::Field& solved) {
        int wrong = 0;
        int sure = 0;
        internal::ForEachCell(world.grid().bounds(), [&](Cell node) {
          if (!solved.ground().IsOpen(node)) return;
          const Vec2 at = solved.ground().CenterOf(node);
          const Vec2 mark = !to_hall ? point
                                     : Vec2{std::clamp<float>(at.x, hall.x, hall.x + hall.columns),
                                            std::clamp<float>(at.y, hall.y, hall.y + hall.rows)};
          const float spare = reach.range + width / 2.f - Norm(mark - at);
          const Vec2 side =
              Vec2{at.y - mark.y, mark.x - at.x} * (1 / (16 * Norm(mark - at) + 1e-9f));
          const auto clear = [&](Vec2 from) {
            return !reach.line || !world.queries().Raycast({from, mark, *reach.line}).value();
          };
          const bool can = spare > 0.04f && clear(at + side) && clear(at - side);
          const bool cannot = spare < 0 || !clear(at + side) || !clear(at - side);
          const bool ends = solved.Ask(node).state == SampleState::kArrived;
          sure += can ? 1 : 0;
          wrong += (ends ? cannot : can) ? 1 : 0;
        });
        // With no place in reach, routes end at the goal itself.
        EXPECT_TRUE(wrong == 0 || sure == 0) << wrong << " nodes are wrong after edit " << edit;
      });
    }
  });
}

}  // namespace
}  // namespace flownav::test

// Solving a batch in parallel, and reading pinned answers from many threads.
#include <atomic>
#include <cstddef>
#include <optional>
#include <thread>
#include <vector>

#include "flownav/tbb_executor.h"
#include "tests/support/expect.h"
#include "tests/support/modelled_world.h"
#include "tests/support/oracles.h"
#include "tests/support/thread_executor.h"

namespace flownav::test {
namespace {

// Fields of several sizes and goals share derived grids, which the batch has to bring up to date.
void ExpectExactBatches(Random& random, Executor& executor) {
  ModelledWorld model(RandomTerrain(random, 100, 70), {.executor = &executor});
  NavigationManager& world = model.world();
  model.AddAtRandom(random);
  std::vector<FieldRequest> requests(10);
  std::vector<FlowField> fields;
  for (FieldRequest& request : requests) {
    request = {.goal = model.RandomGoal(random),
               .radius = RandomRadius(random, model.grid()),
               .metric = kMetrics[random.Int(0, 1)]};
    fields.push_back(world.GetField(request).value());
  }
  fields.push_back(fields[0]);
  for (int round = 0; round < 2; ++round) {
    for (int i = 0; i < 4; ++i) model.EditAtRandom(random);
    ASSERT_OK(world.fields().SolveAll(fields));
    const uint64_t visits = world.fields().stats().tiles_solved;
    for (size_t i = 0; i < requests.size(); ++i) {
      ASSERT_TRUE(MatchesReference(world, requests[i], fields[i]));
    }
    EXPECT_EQ(world.fields().stats().tiles_solved, visits) << "the batch left work undone";
  }
}

TEST(Batches, AreExactOnAnyNumberOfThreads) {
  for (const int threads : {1, 2, 8}) {
    ThreadExecutor executor(threads);
    ForEachSeed(5, [&](Random& random) { ExpectExactBatches(random, executor); });
    EXPECT_GT(executor.jobs(), 0);
  }
}

TEST(Batches, CountTheSameWorkOnAnyNumberOfThreads) {
  const auto solve = [](Executor* executor) {
    NavigationManager world = MakeWorld(Terrain(200, 200), {.executor = executor});
    std::vector<FlowField> fields;
    for (const Cell cell : CellsOf({90, 90, 4, 4})) {
      fields.push_back(world.GetField({.goal = Goal::At(world.grid().CenterOf(cell))}).value());
    }
    EXPECT_OK(world.fields().SolveAll(fields));
    return world.fields().stats();
  };
  ThreadExecutor executor(8);
  const FieldStats serial = solve(nullptr);
  const FieldStats parallel = solve(&executor);
  EXPECT_EQ(serial.tiles, 16 * 7 * 7);
  EXPECT_EQ(parallel.tiles, serial.tiles);
  EXPECT_EQ(parallel.tiles_solved, serial.tiles_solved);
}

TEST(Batches, RefuseAHandleOfAnotherWorldBeforeAnyWork) {
  NavigationManager world = MakeWorld(Terrain(8, 8));
  NavigationManager other = MakeWorld(Terrain(8, 8));
  const FieldRequest request = {.goal = Goal::At({1, 1})};
  const FlowField own = world.GetField(request).value();
  const FlowField orphan = MakeWorld(Terrain(8, 8)).GetField(request).value();
  for (const FlowField& stranger : {other.GetField(request).value(), orphan, FlowField()}) {
    EXPECT_TRUE(IsInvalid(world.fields().SolveAll({own, stranger})));
  }
  EXPECT_OK(world.fields().SolveAll({}));
  EXPECT_EQ(world.fields().stats().tiles_solved, 0);
}

TEST(Tbb, RunsEachJobOnce) {
  for (const int threads : {-1, 0, 1, 2}) {
    TbbExecutor executor(threads);
    for (const size_t count : {0, 1, 1000}) {
      std::vector<int> runs(count);
      executor.ParallelFor(count, [&](size_t i) { ++runs.at(i); });
      EXPECT_THAT(runs, testing::Each(1));
    }
  }
}

TEST(Tbb, WithOneThreadUsesTheCallers) {
  std::vector<std::thread::id> ids(200);
  TbbExecutor(1).ParallelFor(ids.size(), [&](size_t i) { ids[i] = std::this_thread::get_id(); });
  EXPECT_THAT(ids, testing::Each(std::this_thread::get_id()));
}

TEST(Tbb, SolvesBatchesExactly) {
  TbbExecutor executor(2);
  ForEachSeed(3, [&](Random& random) { ExpectExactBatches(random, executor); });
}

TEST(Views, AnswerForAnyPointInAPinnedCell) {
  ForEachSeed(60, [](Random& random) {
    const Terrain terrain = RandomTerrain(random, 70);
    ModelledWorld model(terrain, RandomScale(random));
    const FieldRequest request = {.goal = model.RandomGoal(random),
                                  .radius = RandomRadius(random, model.grid())};
    FlowField field = model.world().GetField(request).value();
    std::vector<Cell> cells(20);
    std::vector<Vec2> points;
    for (Cell& cell : cells) {
      cell = random.CellIn(terrain.columns, terrain.rows);
      points.push_back(PointAt(model.grid(), cell.x + 0.1, cell.y + 0.2));
    }
    const FieldView view = field.Pin(points);
    for (const Cell cell : cells) {
      const double x = cell.x + double{random.Real(0.02f, 0.98f)};
      const double y = cell.y + double{random.Real(0.02f, 0.98f)};
      const Vec2 point = PointAt(model.grid(), x, y);
      ASSERT_EQ(view.Sample(point), field.Sample(point)) << cell;
    }
  });
}

TEST(Views, HoldNothingButWhatWasPinned) {
  NavigationManager world = MakeWorld(Terrain(200, 200));
  const FieldView view = world.GetField({.goal = Goal::At({1, 1})})->Pin({{5, 5}});
  EXPECT_EQ(view.Sample({150, 150}), FlowSample{SampleState::kUnavailable});
  EXPECT_EQ(view.Sample({-1, 150}), FlowSample{SampleState::kOutside});
}

TEST(Views, MayBeReadFromThreadsWhateverTheManagerDoes) {
  Random random(1);
  std::optional<ModelledWorld> model(std::in_place, RandomTerrain(random, 120, 90), WorldOptions{});
  FlowField field = model->world().GetField({.goal = Goal::At({60, 40})}).value();
  std::vector<Vec2> points(300);
  for (Vec2& point : points) point = model->RandomPoint(random);
  const FieldView view = field.Pin(points);
  std::vector<FlowSample> expected(points.size());
  ASSERT_OK(field.Sample(points, absl::MakeSpan(expected)));

  std::atomic<bool> finished = false;
  std::atomic<int> wrong = 0;
  const auto read = [&] {
    for (bool last = false; !last; std::this_thread::yield()) {
      last = finished;
      for (size_t i = 0; i < points.size(); ++i)
        wrong += view.Sample(points[i]) != expected[i] ? 1 : 0;
    }
  };
  std::vector<std::thread> readers(3);
  for (std::thread& reader : readers) reader = std::thread(read);
  for (int i = 0; i < 30; ++i) {
    model->EditAtRandom(random);
    field.SolveAll();
    if (i % 7 == 0) model->world().fields().EvictAll();
  }
  model.reset();
  finished = true;
  for (std::thread& reader : readers) reader.join();
  EXPECT_EQ(wrong, 0);
}

}  // namespace
}  // namespace flownav::test

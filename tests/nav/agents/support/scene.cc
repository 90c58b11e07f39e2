#include "tests/nav/agents/support/scene.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

namespace flownav::test {
namespace {

constexpr int kVariants = 24;

Variant NumberedVariant(int number) {
  Variant variant = {.symmetry = number % 8, .size = number / 8 - 1};
  const int scale = (number + number / 8 + 3) % 4;
  if (scale == 1) return {variant.symmetry, variant.size, 32, {-1000, 480}};
  if (scale == 3) return {variant.symmetry, variant.size, 0.3f, {7.7f, -3.1f}};
  return variant;
}

std::vector<int> ChosenVariants() {
  const char* choice = std::getenv("FLOWNAV_VARIANTS");
  if (choice == nullptr) return {8, 6, 13, 19};
  if (std::string(choice) != "all") return {std::stoi(choice) % kVariants};
  std::vector<int> numbers(kVariants);
  for (int i = 0; i < kVariants; ++i) numbers[i] = i;
  return numbers;
}

NavigationManager MakeOpenWorld(int columns, int rows, const Variant& variant,
                                WorldOptions options) {
  if (variant.symmetry & 4) std::swap(columns, rows);
  // Half a cell short, so that rounding cannot add a column or a row.
  options.width = (columns - 0.5f) * variant.cell_size;
  options.height = (rows - 0.5f) * variant.cell_size;
  options.cell_size = variant.cell_size;
  options.origin = variant.origin;
  return NavigationManager::Create(options).value();
}

}  // namespace

void ForEachVariant(absl::FunctionRef<void(const Variant&)> trial) {
  for (const int number : ChosenVariants()) {
    const Variant variant = NumberedVariant(number);
    SCOPED_TRACE(testing::Message()
                 << "FLOWNAV_VARIANTS=" << number << ": symmetry " << variant.symmetry << ", size "
                 << variant.size << ", cell size " << variant.cell_size);
    trial(variant);
  }
}

Scene::Scene(int columns, int rows, const Variant& variant, WorldOptions options)
    : columns_(columns),
      rows_(rows),
      variant_(variant),
      world_(MakeOpenWorld(columns, rows, variant, std::move(options))) {}

Vec2 Scene::Turn(Vec2 direction) const {
  if (variant_.symmetry & 1) direction.x = -direction.x;
  if (variant_.symmetry & 2) direction.y = -direction.y;
  return variant_.symmetry & 4 ? Vec2{direction.y, direction.x} : direction;
}

Vec2 Scene::TurnBack(Vec2 direction) const {
  return {Dot(direction, Turn({1, 0})), Dot(direction, Turn({0, 1}))};
}

Vec2 Scene::Point(Vec2 point) const {
  double x = variant_.symmetry & 1 ? columns_ - double{point.x} : point.x;
  double y = variant_.symmetry & 2 ? rows_ - double{point.y} : point.y;
  if (variant_.symmetry & 4) std::swap(x, y);
  return PointAt(world_.grid(), x, y);
}

Rectangle Scene::Box(float width, float height) const {
  if (variant_.symmetry & 4) std::swap(width, height);
  return {Length(width), Length(height)};
}

CellRect Scene::Cells(CellRect rect) const {
  if (variant_.symmetry & 1) rect.x = columns_ - rect.x - rect.columns;
  if (variant_.symmetry & 2) rect.y = rows_ - rect.y - rect.rows;
  return variant_.symmetry & 4 ? CellRect{rect.y, rect.x, rect.rows, rect.columns} : rect;
}

void Scene::Block(CellRect rect, uint8_t profile) {
  EXPECT_OK(world_.GetProfile(profile).BlockRect(Cells(rect)));
}

void Scene::Open(CellRect rect) { EXPECT_OK(world_.GetProfile(0).UnblockRect(Cells(rect))); }

void Scene::SetCost(CellRect rect, float cost) {
  EXPECT_OK(world_.GetProfile(0).SetCostRect(Cells(rect), cost));
}

Obstacle Scene::Building(CellRect rect) const {
  return {.position = Point({rect.x + rect.columns / 2.f, rect.y + rect.rows / 2.f}),
          .shape = Box(rect.columns - 0.01f, rect.rows - 0.01f)};
}

AgentId Scene::Add(AgentOptions options) {
  options.position = Point(options.position);
  options.radius = Length(options.radius);
  options.speed = Length(options.speed);
  options.heading = Turn(options.heading);
  if (options.acceleration) options.acceleration = Length(*options.acceleration);
  return agents().Add(options).value();
}

Ids Scene::Army(const AgentOptions& first, int count, int rows, float spacing) {
  Ids ids;
  for (int i = 0; i < count; ++i) {
    const int column = i / rows;
    AgentOptions options = first;
    options.position = first.position + Vec2{column * spacing, i % rows * spacing};
    ids.push_back(Add(options));
  }
  return ids;
}

Ids Scene::HoldLine(Vec2 from, Vec2 to, uint8_t team) {
  const int gaps = static_cast<int>(std::round(Norm(to - from) / 0.8f));
  Ids ids;
  for (int i = 0; i <= gaps; ++i) {
    ids.push_back(Add({.position = from + (to - from) * (1.f * i / gaps), .team = team}));
  }
  EXPECT_OK(agents().Hold(ids));
  return ids;
}

void Scene::Move(absl::Span<const AgentId> ids, const Goal& goal, OrderOptions how) {
  if (how.range) how.range = Length(*how.range);
  EXPECT_OK(agents().Move(ids, goal, how));
}

void Scene::Move(absl::Span<const AgentId> ids, Vec2 goal, const OrderOptions& how) {
  Move(ids, At(goal), how);
}

void Scene::Follow(absl::Span<const AgentId> ids, AgentId target, OrderOptions how) {
  if (how.range) how.range = Length(*how.range);
  EXPECT_OK(agents().Follow(ids, target, how));
}

void Scene::Step(float dt) {
  const testing::AssertionResult result = CheckedStep(world_, dt);
  if (!result && !broken_) ADD_FAILURE() << result.message();
  broken_ |= !result;
  events_.insert(events_.end(), agents().events().begin(), agents().events().end());
}

void Scene::Run(float seconds) {
  for (int i = 0; i < std::lround(seconds / kTick); ++i) Step();
}

float Scene::Until(float limit, absl::FunctionRef<bool()> done) {
  int ticks = 0;
  for (; !done(); ++ticks) {
    if (ticks * kTick >= limit) return kInfinity;
    Step();
  }
  return ticks / (1 / kTick);
}

float Scene::UntilArrived(absl::Span<const AgentId> ids, float limit) {
  Step();  // Any state before the first tick may be that of an earlier order.
  return kTick + Until(limit, [&] { return All(ids, AgentState::kArrived); });
}

float Scene::UntilStill(float limit) {
  Step();
  return kTick + Until(limit, [&] { return IsStill(); });
}

Vec2 Scene::Position(AgentId id) {
  return TurnBack(Info(id).options.position - Point({0, 0})) * (1 / variant_.cell_size);
}

Vec2 Scene::Velocity(AgentId id) { return TurnBack(Info(id).velocity) * (1 / variant_.cell_size); }

Vec2 Scene::Heading(AgentId id) { return TurnBack(Info(id).options.heading); }

std::vector<Vec2> Scene::Positions(absl::Span<const AgentId> ids) {
  std::vector<Vec2> positions;
  for (const AgentId id : ids) positions.push_back(Position(id));
  return positions;
}

int Scene::Count(absl::Span<const AgentId> ids, AgentState state) {
  return std::ranges::count_if(ids, [&](AgentId id) { return State(id) == state; });
}

bool Scene::All(absl::Span<const AgentId> ids, AgentState state) {
  return std::ranges::all_of(ids, [&](AgentId id) { return State(id) == state; });
}

bool Scene::IsStill() {
  AgentArrays arrays;
  EXPECT_OK(agents().ReadAll(arrays));
  return std::ranges::all_of(arrays.velocities, [](Vec2 velocity) { return velocity == Vec2{}; });
}

float Scene::Gap(AgentId a, AgentId b) {
  const AgentOptions first = Info(a).options;
  const AgentOptions second = Info(b).options;
  return (Norm(first.position - second.position) - first.radius - second.radius) /
         variant_.cell_size;
}

int Scene::CountInRange(absl::Span<const AgentId> ids, AgentId target, float range) {
  return std::ranges::count_if(ids, [&](AgentId id) { return Gap(id, target) <= range + 1e-3f; });
}

float Scene::Farthest(absl::Span<const AgentId> ids, Vec2 from) {
  float farthest = 0;
  for (const Vec2 at : Positions(ids)) farthest = std::max(farthest, Norm(at - from));
  return farthest;
}

Vec2 Scene::Low(absl::Span<const AgentId> ids) {
  Vec2 low = {kInfinity, kInfinity};
  for (const Vec2 at : Positions(ids)) low = {std::min(low.x, at.x), std::min(low.y, at.y)};
  return low;
}

Vec2 Scene::High(absl::Span<const AgentId> ids) {
  Vec2 high = {-kInfinity, -kInfinity};
  for (const Vec2 at : Positions(ids)) high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  return high;
}

float Scene::CommonOverlap() {
  const std::vector<float> overlaps = Overlaps(world_);
  return overlaps[overlaps.size() * 99 / 100];
}

int Scene::CountEvents(AgentEventType type, AgentId id) const {
  return std::ranges::count_if(
      events_, [&](const AgentEvent& event) { return event.type == type && event.agent == id; });
}

testing::AssertionResult Scene::EachHad(absl::Span<const AgentId> ids, AgentEventType type,
                                        int times) const {
  for (const AgentId id : ids) {
    if (const int count = CountEvents(type, id); count != times) {
      return testing::AssertionFailure() << AgentEvent{type, id} << " came " << count << " times";
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace flownav::test

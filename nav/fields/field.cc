#include "nav/fields/field.h"

#include <algorithm>
#include <cmath>

namespace flownav::internal {
namespace {

Vec2 DirectionTo(Vec2 from, Vec2 to) {
  if (from == to) return {};
  const double x = double{to.x} - from.x;
  const double y = double{to.y} - from.y;
  const double length = std::sqrt(x * x + y * y);
  return {static_cast<float>(x / length), static_cast<float>(y / length)};
}

// Gives the solver the present arcs of its ground, and lists the entries whose distances that may
// change.
void RenewArcs(Solver& solver, std::vector<Cell>& entries) {
  for (const Arc& arc : DifferenceOf(solver.arcs(), solver.ground().arcs())) {
    if (solver.Find(ChunkOf(arc.exit)) != nullptr) entries.push_back(arc.entry);
  }
  solver.SetArcs(solver.ground().links().arcs());
}

}  // namespace

NodeAnswer ReadNode(const Solver& solver, const Tile* tile, Cell node, GoalCells::Start start) {
  const float distance = tile != nullptr ? solver.Read(*tile, WithinChunk(node)) : kInfinity;
  if (distance < start.distance) {
    if (const Arc* arc = solver.ArcFrom(*tile, node, distance))
      return {.state = SampleState::kArrived, .distance = distance, .arc = arc};
    const Surroundings seen = solver.Look(*tile, WithinChunk(node));
    return {.state = SampleState::kMoving,
            .distance = distance,
            .heading = ChooseHeading(solver.metric(), seen),
            .weight = seen.weight,
            .roomy = seen.moves == kMoves.back(),
            .level = tile->weight != 0};
  }
  if (start.distance == kInfinity) return {SampleState::kUnreachable};
  return {.state = SampleState::kArrived, .distance = start.distance, .part = start.part};
}

FlowSample ToSample(const NodeAnswer& answer, float cell_size) {
  const auto cost = static_cast<float>(double{answer.distance} / kDistancePerCell * cell_size);
  if (const Arc* arc = answer.arc)
    return {SampleState::kMoving, DirectionTo(arc->from, arc->to), cost, arc->link, arc->to};
  return {answer.state, answer.state == SampleState::kMoving ? answer.heading.Direction() : Vec2{},
          cost};
}

FlowSample BlockedSample(Vec2 point, std::optional<Vec2> way_out) {
  return {.state = SampleState::kBlocked, .direction = DirectionTo(point, way_out.value_or(point))};
}

std::optional<Vec2> WayOutOf(Ground& ground, Cell cell) {
  const double to_center = 1 - ground.size().center();
  const std::vector<Cell> nearest =
      ground.regions().Search({.from = {cell.x + to_center, cell.y + to_center}});
  return nearest.empty() ? std::nullopt : std::optional(ground.CenterOf(nearest.front()));
}

void Field::Evict() {
  solver_.Clear();
  repair_.reset();
  cells_.reset();
}

void Field::CatchUp() {
  if (cells_ && !TryRepair()) {
    ++repairs_.restarts;
    Evict();
  }
  if (!cells_) {
    solver_.SetArcs(ground().links().arcs());
    cells_.emplace(goal_, ground(), obstacles_, reach_);
    for (const Cell seed : cells_->Update({})) solver_.Lower(seed, cells_->SeedAt(seed));
    repair_.emplace(solver_, *cells_, repairs_);
    solver_.ForgetFinal();
    ++version_;
  }
  least_cost_ = ground().grid().LeastCost();
  grid_revision_ = ground().grid().revision();
  obstacle_revision_ = obstacles_.revision();
  sight_revision_ = SightRevision();
}

bool Field::TryRepair() {
  const auto edits = ground().grid().journal().Since(grid_revision_);
  if (!edits) return false;
  std::vector<CellRect> edited;
  for (const EditJournal::Entry& edit : *edits) {
    edited.push_back(ground().size().NodesOver(edit.cells));
  }
  if (sight_revision_ != SightRevision()) {
    const auto screened = ground().grid().sight_journal().Since(sight_revision_);
    if (!screened) return false;
    for (const EditJournal::Entry& edit : *screened)
      edited.push_back(ground().size().NodesOver(edit.cells));
  }
  const uint64_t areas = cells_->area_revision();
  std::vector<Cell> changes = cells_->Update(edited);
  const bool relinked = solver_.arcs() != ground().arcs();
  if (relinked) RenewArcs(solver_, changes);
  const Repair::Effect effect = repair_->Note(edited, changes);
  if (effect == Repair::Effect::kTooMuch) return false;
  // Distances were known to be final by a bound that uses the least cost of any cell. A change to
  // that cost or to the links voids the bound, however far away it is.
  const bool none_final = relinked || effect == Repair::Effect::kDistances ||
                          least_cost_ != ground().grid().LeastCost();
  if (none_final) solver_.ForgetFinal();
  if (none_final || effect != Repair::Effect::kNone || areas != cells_->area_revision()) ++version_;
  return true;
}

HWY_FLATTEN std::optional<NodeAnswer> Field::Peek(Cell node) const {
  if (!ground().geometry().Contains(node)) return NodeAnswer{};
  const Tile* tile = solver_.PrefetchLook(node);
  const float distance = tile != nullptr ? solver_.Read(*tile, WithinChunk(node)) : kInfinity;
  if (tile != nullptr ? IsWall(distance) : !ground().IsOpen(node)) return NodeAnswer{};
  const GoalCells::Start start = cells_->StartAt(node);
  const bool known = start.distance == cells_->least_start() ||
                     solver_.IsFinal(tile, std::min(distance, start.distance));
  return known ? std::optional(ReadNode(solver_, tile, node, start)) : std::nullopt;
}

std::optional<NodeAnswer> Field::PeekDistance(Cell node) const {
  const Tile* tile = solver_.Find(ChunkOf(node));
  if (tile == nullptr) return std::nullopt;
  const float distance = solver_.Read(*tile, WithinChunk(node));
  if (!(distance < cells_->StartAt(node).distance) || !solver_.IsFinal(tile, distance))
    return std::nullopt;
  if (solver_.ArcFrom(*tile, node, distance) != nullptr) return std::nullopt;
  const bool level = tile->weight != 0;
  return NodeAnswer{
      .state = SampleState::kMoving,
      .distance = distance,
      .weight = level ? tile->weight : tile->terrain->WeightAt(solver_.layout(), WithinChunk(node)),
      .level = level};
}

std::optional<NodeAnswer> Field::Ask(Cell node, int64_t& budget, float most) {
  if (std::optional<NodeAnswer> known = Peek(node)) return known;
  const GoalCells::Start start = cells_->StartAt(node);
  const Tile* tile = solver_.Find(ChunkOf(node));
  const bool reached = tile != nullptr && !repair_->has_dirty_tiles() &&
                       solver_.Read(*tile, WithinChunk(node)) < kInfinity;
  const Regions::Effort effort = most < kInfinity ? Regions::kQuick : Regions::kSure;
  if (!reached && !cells_->IsReachableFrom(node, effort))
    return ReadNode(solver_, nullptr, node, start);
  if (!solver_.SolveFor(node, std::min(start.distance, most), budget)) return std::nullopt;
  tile = solver_.Find(ChunkOf(node));
  const bool too_far = std::min(solver_.Read(*tile, WithinChunk(node)), start.distance) > most;
  return too_far ? NodeAnswer{SampleState::kUnreachable} : ReadNode(solver_, tile, node, start);
}

FlowSample Field::Sample(Vec2 point) {
  const GridGeometry& geometry = ground().geometry();
  const auto nodes = NodesNear(geometry, ground().size(), point);
  if (nodes.empty()) return {.state = SampleState::kOutside};
  for (const Cell node : nodes) {
    const NodeAnswer answer = Ask(node);
    if (answer.state != SampleState::kBlocked) return ToSample(answer, geometry.cell_size);
  }
  return BlockedSample(point, WayOutOf(ground(), *geometry.CellAt(point)));
}

void Field::SolveAll() {
  // A field that will outgrow the pool's small slabs is quicker if it starts in a huge one.
  const CellRect tiles = ChunksOf(ground().geometry().bounds());
  if (static_cast<size_t>(tiles.columns) * tiles.rows > TilePool::kInSmallSlabs)
    solver_.Reserve(TilePool::kInSmallSlabs + 1);
  solver_.SolveAll();
}

std::vector<float> Field::ReadDistances() {
  SolveAll();
  const CellRect grid = ground().geometry().bounds();
  std::vector<float> all(static_cast<size_t>(grid.columns) * grid.rows, kInfinity);
  const auto at = [&](Cell node) {
    return &all[static_cast<size_t>(node.y) * grid.columns + node.x];
  };
  const Layout layout = solver_.layout();
  solver_.ForEachTile([&](const Tile& tile) {
    const CellRect nodes = Intersection(CellsOf(tile.at), grid);
    for (int y = 0; y < nodes.rows; ++y) {
      float* row = at({nodes.x, nodes.y + y});
      // A wall is not less than anything.
      for (int x = 0; x < nodes.columns; ++x)
        row[x] = std::min(kInfinity, tile.cells[layout.IndexOf({x, y})]);
    }
  });
  for (const GoalCell& goal : cells_->ListAll())
    *at(goal.cell) = std::min(*at(goal.cell), goal.distance);
  return all;
}

}  // namespace flownav::internal

// A diagonal step needs both nodes beside it open, so areas are connected by straight steps alone.
#include "nav/fields/regions.h"

#include <algorithm>
#include <bit>
#include <boost/pending/disjoint_sets.hpp>

#include "nav/fields/ground.h"

namespace flownav::internal {
namespace {

using Sets = boost::disjoint_sets_with_storage<>;

// Calls `touch(a, b)` for each pair of runs that overlap. Both lists are in order.
template <class Runs, class Touch>
void ForEachOverlap(const Runs& first, const Runs& second, Touch touch) {
  for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();) {
    if (a->begin < b->end && b->begin < a->end) touch(*a, *b);
    ++(a->end < b->end ? a : b);
  }
}

template <class Run>
void Append(std::vector<Run>& border, Run run) {
  if (!border.empty() && border.back().end == run.begin) {
    border.back().end = run.end;
  } else {
    border.push_back(run);
  }
}

// Numbers sets from 0, in the order in which they are first asked about.
class Numbering {
 public:
  Numbering(Sets& sets, size_t size) : sets_(sets), numbers_(size, -1) {}

  int Of(int element) {
    int& number = numbers_[sets_.find_set(element)];
    if (number < 0) number = count_++;
    return number;
  }
  int count() const { return count_; }

 private:
  Sets& sets_;
  std::vector<int> numbers_;
  int count_ = 0;
};

}  // namespace

size_t Regions::Block::bytes() const {
  size_t sum = sizeof(*this) + runs.capacity() * sizeof(Run);
  for (const std::vector<Run>& border : borders) sum += border.capacity() * sizeof(Run);
  for (const std::vector<int>& child : lifted) sum += child.capacity() * sizeof(int);
  return sum;
}

void Regions::Forget(CellRect nodes) {
  ForEachCell(ChunksOf(nodes), [&](Cell tile) {
    for (Place place{0, tile}; place.level <= TopLevel(); place = place.Parent()) {
      if (const auto gone = blocks_.extract(place.key())) block_bytes_ -= gone.mapped()->bytes();
    }
  });
}

Patch Regions::PatchOf(Cell node) {
  const std::lock_guard lock(mutex_);
  return {ChunkOf(node), LabelOf(node)};
}

void Regions::JoinAll() {
  const std::lock_guard lock(mutex_);
  BlockAt({TopLevel(), {}});
}

bool Regions::Reaches(Cell node, absl::Span<const Patch> patches, Effort effort) {
  constexpr int kNearbyLevels = 2;
  const std::lock_guard lock(mutex_);
  absl::InlinedVector<Patch, 8> others(patches.begin(), patches.end());
  int label = LabelOf(node);
  for (Place place{0, ChunkOf(node)};; place = place.Parent()) {
    if (std::count(others.begin(), others.end(), Patch{place.at, label}) > 0) return true;
    if (place.level == TopLevel()) return false;
    if (effort == kQuick && !joined_ && place.level == kNearbyLevels) return true;
    label = Lift(place, label);
    if (label == kEnclosed) return false;
    size_t kept = 0;
    for (const Patch other : others) {
      const Place child{place.level, other.tile};
      const Patch lifted{child.Parent().at, Lift(child, other.label)};
      if (lifted.label != kEnclosed && (kept == 0 || others[kept - 1] != lifted)) {
        others[kept++] = lifted;
      }
    }
    others.resize(kept);
    if (others.empty()) return false;
  }
}

uint64_t Regions::NumberOf(Cell node) {
  const std::lock_guard lock(mutex_);
  int label = LabelOf(node);
  Place place{0, ChunkOf(node)};
  for (; place.level < TopLevel() && Lift(place, label) != kEnclosed; place = place.Parent()) {
    label = Lift(place, label);
  }
  return static_cast<uint64_t>(label + 1) << 24 | MortonIndex(place.at) << 4 | place.level;
}

int Regions::TopLevel() const {
  const CellRect tiles = ChunksOf(ground_.geometry().bounds());
  return std::bit_width(static_cast<unsigned>(std::max(tiles.columns, tiles.rows) - 1));
}

int Regions::LabelOf(Cell node) {
  const Block& block = BlockAt({0, ChunkOf(node)});
  if (block.plain) return 0;
  const Run* run = &block.runs[block.first_run[WithinChunk(node).y]];
  while (run->end <= node.x) ++run;
  return run->label;
}

int Regions::Lift(Place child, int label) {
  const Block& parent = BlockAt(child.Parent());
  return parent.plain ? 0 : parent.lifted[child.index_in_parent()][label];
}

const Regions::Block& Regions::BlockAt(Place place) {
  if (Ground* base = ground_.BaseFor(place.nodes())) return base->regions().BlockAt(place);
  if (const auto found = blocks_.find(place.key()); found != blocks_.end()) return *found->second;
  auto block = std::make_unique<Block>(Build(place));
  block_bytes_ += block->bytes();
  joined_ |= place.level == TopLevel();
  return *(blocks_[place.key()] = std::move(block));
}

Regions::Block Regions::Build(Place place) {
  const CellRect nodes = place.nodes();
  const CellRect open =
      Intersection(nodes, ground_.size().NodesWithin(ground_.geometry().bounds()));
  if (!IsEmpty(open) && !ground_.grid().IsUntouched(ground_.size().CellsUnder(open))) {
    return place.level == 0 ? LabelTile(place.at) : Join(place);
  }
  Block block;
  block.plain = open;
  if (IsEmpty(open)) return block;
  block.labels = 1;
  const Run across{open.x, EndX(open), 0};
  const Run down{open.y, EndY(open), 0};
  if (open.y == nodes.y) block.borders[kTop] = {across};
  if (EndY(open) == EndY(nodes)) block.borders[kBottom] = {across};
  if (open.x == nodes.x) block.borders[kLeft] = {down};
  if (EndX(open) == EndX(nodes)) block.borders[kRight] = {down};
  return block;
}

Regions::Block Regions::LabelTile(Cell tile) {
  const Terrain& terrain = ground_.TerrainAt(tile);
  const CellRect nodes = CellsOf(tile);
  Block block;
  size_t runs = 0;
  for (int y = 0; y < kSide; ++y)
    runs += std::popcount(terrain.OpenRow(y) & ~(terrain.OpenRow(y) << 1));
  block.runs.reserve(runs);
  for (int y = 0; y < kSide; ++y) {
    ForEachRun(terrain.OpenRow(y), [&](int begin, int end) {
      block.runs.push_back({nodes.x + begin, nodes.x + end, static_cast<int>(block.runs.size())});
    });
    block.first_run[y + 1] = static_cast<uint16_t>(block.runs.size());
  }
  const auto row = [&](int y) {
    return absl::MakeSpan(block.runs)
        .subspan(block.first_run[y], block.first_run[y + 1] - block.first_run[y]);
  };

  Sets sets(block.runs.size());
  for (int y = 1; y < kSide; ++y) {
    ForEachOverlap(row(y - 1), row(y), [&](Run a, Run b) { sets.union_set(a.label, b.label); });
  }
  Numbering numbering(sets, block.runs.size());
  for (int y = 0; y < kSide; ++y) {
    for (Run& run : row(y)) {
      run.label = numbering.Of(run.label);
      const Run node{nodes.y + y, nodes.y + y + 1, run.label};
      if (y == 0) block.borders[kTop].push_back(run);
      if (y == kSide - 1) block.borders[kBottom].push_back(run);
      if (run.begin == nodes.x) Append(block.borders[kLeft], node);
      if (run.end == EndX(nodes)) Append(block.borders[kRight], node);
    }
  }
  block.labels = numbering.count();
  return block;
}

Regions::Block Regions::Join(Place place) {
  std::array<const Block*, 4> children{};
  std::array<int, 5> first{};  // Each child's labels get a range of their own.
  for (int i = 0; i < 4; ++i) {
    children[i] = &BlockAt(place.Child(i));
    first[i + 1] = first[i] + children[i]->labels;
  }

  Sets sets(first[4]);
  const auto weld = [&](int a, Side side, int b) {
    ForEachOverlap(children[a]->borders[side], children[b]->borders[side ^ 1],
                   [&](Run x, Run y) { sets.union_set(first[a] + x.label, first[b] + y.label); });
  };
  weld(0, kRight, 1);
  weld(2, kRight, 3);
  weld(0, kBottom, 2);
  weld(1, kBottom, 3);

  Block block;
  Numbering numbering(sets, first[4]);
  for (int i = 0; i < 4; ++i) {
    block.lifted[i].assign(children[i]->labels, kEnclosed);
    for (int side = 0; side < 4; ++side) {
      const bool outer = (side < kLeft ? i / 2 : i % 2) == (side & 1);
      for (Run run : children[i]->borders[side]) {
        run.label = block.lifted[i][run.label] = numbering.Of(first[i] + run.label);
        if (outer) Append(block.borders[side], run);
      }
    }
  }
  block.labels = numbering.count();
  return block;
}

}  // namespace flownav::internal

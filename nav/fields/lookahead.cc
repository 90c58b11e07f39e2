#include "nav/fields/lookahead.h"

namespace flownav::internal {

void Lookahead::AddUnusedTile(const Tile* unused) {
  if (unused == nullptr) return;
  PrefetchBytes(unused, sizeof(TileState));
  // The cells come last in a tile.
  AddPlane(reinterpret_cast<const float*>(unused + 1) - kArea);
}

void Lookahead::AddNextTile(const Tile& tile, const Layout& layout) {
  AddPlane(tile.cells.data());
  if (tile.weight == 0) {
    AddPlane(tile.terrain->weights->cells.data());
    PrefetchMemory(tile.terrain->weights->halo);
  }
  // Which neighbours exist is hard to predict, so the tile stands in for those that do not.
  HWY_UNROLL(9) for (int i = 0; i < 9; ++i) {
    const Cell step = kBlockSteps[i];
    if (step == Cell{}) continue;
    const bool exists = tile.around[i] != nullptr;
    const Tile& beside = *tile.around[exists ? i : BlockIndex({})];
    const Cell nearest{step.x < 0 ? kSide - 1 : 0, step.y < 0 ? kSide - 1 : 0};
    const float* rim = &beside.cells[layout.IndexOf(nearest)];
    if (step.y == 0) {
      AddColumn(rim);
      count_ -= exists ? 0 : kSide / kRunRows;
    } else {
      hwy::Prefetch(rim);
    }
    if (step.x == 0) hwy::Prefetch(rim + kSide / 2);
    if (step.x == 0 || step.y == 0) PrefetchMemory<TileState>(beside);
  }
}

void Lookahead::AddColumn(const float* top) {
  for (int y = 0; y < kSide; y += kRunRows) runs_[count_++] = top + y * kSide;
}

void Lookahead::AddPlane(const float* first) {
  AddColumn(first);
  AddColumn(first + kSide / 2);
}

}  // namespace flownav::internal

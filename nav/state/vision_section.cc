// The viewers, and for each team the chunks of which it has explored any cell.
#include <algorithm>
#include <map>
#include <memory>
#include <vector>

#include "nav/state/chunk_codec.h"
#include "nav/state/sections.h"
#include "nav/state/slot_codec.h"

namespace flownav::internal {
namespace {

// Their keys, in order.
std::vector<uint32_t> ExploredChunks(const CellBits& explored) {
  std::vector<uint32_t> keys;
  explored.ForEachWritten([&](uint32_t index) {
    if (explored[index] != Chunk::Bits{}) keys.push_back(KeyOf(FromMortonIndex(index)));
  });
  std::sort(keys.begin(), keys.end());
  return keys;
}

CellBits TakeExplored(SaveReading& reading, Decoder& in) {
  CellBits explored;
  const uint64_t chunks = in.Length();
  if (chunks == 0) in.Fail("a team that has explored nothing must be left out");
  reading.bill.AddExploredChunks(chunks);
  in.Check(reading.bill.CheckCoveredBy(reading.save_bytes));
  int64_t last = -1;
  for (uint64_t i = 0; i < chunks && in.ok(); ++i) {
    const auto key = in.Take<uint32_t>();
    const CellRect cells = Intersection(CellsOf(CellOf(key)), reading.grid.bounds());
    if (std::exchange(last, key) >= key || IsEmpty(cells)) {
      in.Fail("an explored chunk is out of order, or off the grid");
      break;
    }
    const Chunk::Bits bits = TakeMask(cells, in);
    if (bits == Chunk::Bits{}) in.Fail("a chunk with no explored cell must be left out");
    explored.Edit(MortonIndex(CellOf(key))) = bits;
  }
  return explored;
}

}  // namespace

bool PutVision(const VisionState& state, const GridGeometry& grid, GroundBill& bill, Writer& out) {
  PutSlots(state.viewers, out, [&](const Viewer& viewer) { out.Put(viewer); });
  bool any = state.viewers.used > 0;
  for (const auto& [team, explored] : state.explored) {
    const std::vector<uint32_t> keys = ExploredChunks(explored);
    if (keys.empty()) continue;
    any = true;
    bill.AddExploredChunks(keys.size());
    out.Put(team);
    out.Count(keys.size());
    for (const uint32_t key : keys) {
      out.Put(key);
      PutCellMask(explored[MortonIndex(CellOf(key))],
                  Intersection(CellsOf(CellOf(key)), grid.bounds()), out);
    }
  }
  return any;
}

VisionState TakeVision(SaveReading& reading, Decoder& in) {
  VisionState state;
  state.viewers = TakeSlots<Viewer>("the number of viewers", kMaxViewers, in,
                                    [&]() -> absl::StatusOr<SlotTable<Viewer>::Ptr> {
                                      const auto viewer = in.Take<Viewer>();
                                      FLOWNAV_RETURN_IF_ERROR(CheckViewer(reading.grid, viewer));
                                      return std::make_shared<const Viewer>(viewer);
                                    });
  while (in.ok() && !in.done()) {
    const auto team = in.Take<uint8_t>();
    if (!state.explored.empty() && team <= state.explored.rbegin()->first) {
      in.Fail("the teams are out of order");
    }
    state.explored[team] = TakeExplored(reading, in);
  }
  if (state.viewers.used == 0 && state.explored.empty()) in.Fail("it holds nothing");
  return state;
}

void HashVision(VisionState& state, Hasher& out) {
  HashSlots(state.viewers, out, [](const Viewer& viewer, Hasher& hash) { hash.Put(viewer); });
  for (auto& [team, explored] : state.explored) {
    const uint64_t digest =
        explored.Digest([](uint32_t index, const Chunk::Bits& bits) -> uint64_t {
          if (bits == Chunk::Bits{}) return 0;
          Hasher hash;
          hash.Put(index);
          hash.Put(bits);
          return hash.Finish();
        });
    if (digest == 0) continue;
    out.Put(team);
    out.Put(digest);
  }
}

}  // namespace flownav::internal

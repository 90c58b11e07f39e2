// Lists of edits. They are all checked, then all made to one layer, and then committed together.
#include <algorithm>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "flownav/limits.h"
#include "profiles/editing/check_edits.h"
#include "profiles/editing/flood.h"
#include "profiles/editing/undo.h"
#include "profiles/footprints/rasterise.h"
#include "profiles/grid/layers.h"
#include "profiles/grid/profiles.h"
#include "profiles/status_macros.h"

namespace flownav::internal {
namespace {

void PaintSpan(const Paint& paint, RowSpan span, ChunkDraft& draft) {
  if (paint.blocked) draft.SetBlocked(span.y, span.begin, span.end, *paint.blocked);
  if (paint.cost) draft.SetCost(span.y, span.begin, span.end, LayerContribution(*paint.cost));
  if (paint.see_through) draft.SetSeeThrough(span.y, span.begin, span.end, *paint.see_through);
}

class LayerEditor {
 public:
  LayerEditor(Profiles& profiles, Grid& grid, uint8_t layer)
      : profiles_(profiles), grid_(grid), layer_(layer) {}

  void operator()(const FillRect& fill) {
    // Like chunks that are wholly covered come out alike, so a wide fill paints only one of them.
    std::optional<std::pair<ChunkPtr, ChunkPtr>> latest;
    ForEachCell(ChunksOf(fill.rect), [&](Cell chunk) {
      const auto present = [&] { return grid_.layer(layer_)[MortonIndex(chunk)]; };
      const ChunkPtr before = present();
      const CellRect part = Intersection(CellsOf(chunk), fill.rect);
      const bool whole = part == CellsOf(chunk);
      if (whole && latest && latest->first == before)
        return grid_.SetLayerAt(layer_, chunk, latest->second);
      EditRows(part, [&](RowSpan row, ChunkDraft& draft) { PaintSpan(fill.paint, row, draft); });
      if (whole) latest.emplace(before, present());
    });
  }
  void operator()(const FillLine& line) {
    Fill(RasteriseLine(grid_.geometry(), line.from, line.to), line.paint);
  }
  void operator()(const FillShape& fill) {
    Fill(Rasterise(grid_.geometry(), fill.shape, Frame::At(fill.position, fill.rotation)),
         fill.paint);
  }

  void operator()(const FloodFill& flood) {
    Flood(grid_, flood.start, [&](Cell chunk, const Chunk::Bits& filled) {
      const CellRect cells = grid_.CellsOn(chunk);
      grid_.EditLayer(layer_, cells, [&](ChunkDraft& draft) {
        for (int y = 0; y < cells.rows; ++y) {
          ForEachRun(filled[y], [&](int begin, int end) {
            PaintSpan(flood.paint, {cells.y + y, cells.x + begin, cells.x + end}, draft);
          });
        }
      });
    });
  }

  void operator()(const WriteTiles& tiles) {
    EditRows(tiles.rect, [&](RowSpan row, ChunkDraft& draft) {
      const uint32_t* id = &tiles.ids[IndexIn(tiles.rect, {row.begin, row.y})];
      for (int x = row.begin, length = 0; x < row.end; x += length, id += length) {
        for (length = 1; x + length < row.end && id[length] == *id;) ++length;
        const auto found = tiles.table.find(*id);
        const Paint& paint = found != tiles.table.end() ? found->second : tiles.otherwise;
        PaintSpan({paint.blocked.value_or(false), paint.cost.value_or(1),
                   paint.see_through.value_or(false)},
                  {row.y, x, x + length}, draft);
      }
    });
  }

  void operator()(const PaintRuns& patch) {
    std::vector<size_t> ends;
    ends.reserve(patch.runs.size());
    for (const PaintRuns::Run& run : patch.runs)
      ends.push_back((ends.empty() ? 0 : ends.back()) + run.length);
    EditRows(patch.rect, [&](RowSpan row, ChunkDraft& draft) {
      const size_t first = IndexIn(patch.rect, {row.begin, row.y});
      auto end = std::upper_bound(ends.begin(), ends.end(), first);
      for (int x = row.begin; x < row.end; ++end) {
        const int next = std::min(row.end, row.begin + static_cast<int>(*end - first));
        PaintSpan(patch.runs[end - ends.begin()].paint, {row.y, std::exchange(x, next), next},
                  draft);
      }
    });
  }

  void operator()(const CopyProfile& copy) {
    const Grid& source = profiles_.grid(copy.from);
    ForEachCell(ChunksOf(grid_.geometry().bounds()), [&](Cell chunk) {
      const ChunkPtr cells = copy.footprints ? source.Combine(chunk) : source.CombineLayers(chunk);
      grid_.SetLayerAt(layer_, chunk, AsLayer(cells, grid_.CellsOn(chunk)));
    });
  }

 private:
  // A terrain footprint can contribute a cost of 1, which a layer holds as none.
  static ChunkPtr AsLayer(const ChunkPtr& chunk, CellRect cells) {
    if (!chunk || (!chunk->costs && chunk->uniform != 1)) return chunk;
    ChunkDraft draft(chunk, cells);
    ForEachCell(cells, [&](Cell cell) {
      if (chunk->Contribution(WithinChunk(cell)) == 1)
        draft.SetCost(cell.y, cell.x, cell.x + 1, kNoCost);
    });
    return std::move(draft).Finish();
  }

  template <class Visit>
  void EditRows(CellRect rect, Visit visit) {
    grid_.EditLayer(layer_, rect, [&](ChunkDraft& draft) {
      CellSet(rect).ForEachSpan(draft.cells(), [&](RowSpan row) { visit(row, draft); });
    });
  }

  // A long thin shape reaches few of the chunks within its bounds.
  void Fill(const CellSet& cells, const Paint& paint) {
    const CellRect chunks = ChunksOf(cells.bounds());
    std::vector<int> reach(chunks.columns);  // The end of the longest span that starts in each.
    for (int y = chunks.y; y < EndY(chunks); ++y) {
      cells.ForEachSpan({0, y * kSide, kMaxGridSide, kSide}, [&](RowSpan span) {
        int& end = reach[(span.begin >> kSideBits) - chunks.x];
        end = std::max(end, span.end);
      });
      for (int x = chunks.x, end = 0; x < EndX(chunks); ++x) {
        end = std::max(end, std::exchange(reach[x - chunks.x], 0));
        if (end <= x * kSide) continue;
        grid_.EditLayer(layer_, grid_.CellsOn({x, y}), [&](ChunkDraft& draft) {
          cells.ForEachSpan(draft.cells(), [&](RowSpan span) { PaintSpan(paint, span, draft); });
        });
      }
    }
  }

  Profiles& profiles_;
  Grid& grid_;
  uint8_t layer_;
};

}  // namespace

absl::Status ProfileLayers::Apply(absl::Span<const Edit> edits, uint8_t layer) {
  FLOWNAV_RETURN_IF_ERROR(CheckEdits(grid_.geometry(), edits));
  // Streamers and slopes edit several profiles in turn, and must not fail half way.
  if (layer == kManualLayer) FLOWNAV_RETURN_IF_ERROR(CheckEditsOnViews(profiles_, grid_, edits));
  LayerEditor editor(profiles_, grid_, layer);
  for (const Edit& edit : edits) std::visit(editor, edit);
  grid_.Commit();
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Edit>> ProfileLayers::Transact(absl::Span<const Edit> edits,
                                                          uint8_t layer) {
  const Grid::Layer before = grid_.layer(layer);
  FLOWNAV_RETURN_IF_ERROR(Apply(edits, layer));
  return EditsBetween(grid_, grid_.layer(layer), before);
}

}  // namespace flownav::internal

#include "nav/service/commands/edit_values.h"

#include <array>
#include <string_view>
#include <utility>
#include <variant>
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/shape_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

// In the order of Edit's alternatives.
constexpr std::array<std::string_view, std::variant_size_v<Edit>> kEditTypes = {
    "rect", "line", "shape", "flood", "tiles", "runs", "copy"};

// The keys "blocked", "cost" and "see_through" of `object`.
absl::StatusOr<Paint> ReadPaintKeys(const Argument& object) {
  Paint paint;
  if (object["blocked"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(paint.blocked, object["blocked"].Bool());
  }
  if (object["cost"].present()) {
    // Not null, which blocks in write_cells and here would silently do nothing.
    FLOWNAV_ASSIGN_OR_RETURN(paint.cost, object["cost"].Float());
  }
  if (object["see_through"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(paint.see_through, object["see_through"].Bool());
  }
  return paint;
}

absl::StatusOr<Paint> ReadPaint(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"blocked", "cost", "see_through"}));
  return ReadPaintKeys(value);
}

absl::StatusOr<Paint> ReadFillPaint(const Argument& edit) {
  FLOWNAV_ASSIGN_OR_RETURN(const Paint paint, ReadPaintKeys(edit));
  if (paint == Paint{}) return edit.Error(R"(a fill needs "blocked", "cost" or "see_through")");
  return paint;
}

absl::StatusOr<Edit> ReadFillRect(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(
      value.AllowKeys({"type", "cell", "size", "blocked", "cost", "see_through"}));
  FLOWNAV_ASSIGN_OR_RETURN(const CellRect rect, ReadCellRect(value));
  FLOWNAV_ASSIGN_OR_RETURN(const Paint paint, ReadFillPaint(value));
  return Edit(FillRect{rect, paint});
}

absl::StatusOr<Edit> ReadFillLine(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(
      value.AllowKeys({"type", "from", "to", "blocked", "cost", "see_through"}));
  FLOWNAV_ASSIGN_OR_RETURN(const Cell from, ReadCell(value["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(const Cell to, ReadCell(value["to"]));
  FLOWNAV_ASSIGN_OR_RETURN(const Paint paint, ReadFillPaint(value));
  return Edit(FillLine{from, to, paint});
}

absl::StatusOr<Edit> ReadFillShape(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(
      value.AllowKeys({"type", "position", "shape", "rotation", "blocked", "cost", "see_through"}));
  FLOWNAV_ASSIGN_OR_RETURN(ShapePart placed, ReadPlacedShape(value));
  FLOWNAV_ASSIGN_OR_RETURN(const Paint paint, ReadFillPaint(value));
  return Edit(FillShape{placed.offset, std::move(placed.shape), paint, placed.rotation});
}

absl::StatusOr<Edit> ReadFloodFill(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "cell", "blocked", "cost", "see_through"}));
  FLOWNAV_ASSIGN_OR_RETURN(const Cell start, ReadCell(value["cell"]));
  FLOWNAV_ASSIGN_OR_RETURN(const Paint paint, ReadFillPaint(value));
  return Edit(FloodFill{start, paint});
}

absl::StatusOr<uint32_t> ReadTileId(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t id, value.Integer(0, UINT32_MAX));
  return static_cast<uint32_t>(id);
}

absl::StatusOr<Edit> ReadWriteTiles(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "cell", "size", "ids", "table", "otherwise"}));
  WriteTiles tiles;
  FLOWNAV_ASSIGN_OR_RETURN(tiles.rect, ReadCellRect(value));
  FLOWNAV_ASSIGN_OR_RETURN(tiles.ids, value["ids"].List("tile ids", ReadTileId));
  FLOWNAV_ASSIGN_OR_RETURN(tiles.table, value["table"].NumberedTable<uint32_t>(
                                            "paints by tile id", UINT32_MAX, ReadPaint));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(value["otherwise"], tiles.otherwise, ReadPaint));
  return Edit(std::move(tiles));
}

absl::StatusOr<PaintRuns::Run> ReadPaintRun(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"length", "blocked", "cost", "see_through"}));
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t length, value["length"].Integer(0, INT32_MAX));
  FLOWNAV_ASSIGN_OR_RETURN(const Paint paint, ReadPaintKeys(value));
  return PaintRuns::Run{static_cast<int>(length), paint};
}

absl::StatusOr<Edit> ReadPaintRuns(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "cell", "size", "runs"}));
  PaintRuns runs;
  FLOWNAV_ASSIGN_OR_RETURN(runs.rect, ReadCellRect(value));
  FLOWNAV_ASSIGN_OR_RETURN(runs.runs, value["runs"].List("runs", ReadPaintRun));
  return Edit(std::move(runs));
}

absl::StatusOr<Edit> ReadCopyProfile(const Argument& value) {
  FLOWNAV_RETURN_IF_ERROR(value.AllowKeys({"type", "from", "footprints"}));
  if (!value["from"].present()) return value["from"].Expected("a profile");
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t from, ReadProfile(value["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(const bool footprints, value["footprints"].BoolOr(true));
  return Edit(CopyProfile{from, footprints});
}

Reply WithPaint(Reply json, Paint paint) {
  if (paint.blocked) json["blocked"] = *paint.blocked;
  if (paint.cost) json["cost"] = *paint.cost;
  if (paint.see_through) json["see_through"] = *paint.see_through;
  return json;
}

Reply EditKeys(const FillRect& fill) { return WithPaint(fill.rect, fill.paint); }

Reply EditKeys(const FillLine& fill) {
  return WithPaint({{"from", fill.from}, {"to", fill.to}}, fill.paint);
}

Reply EditKeys(const FillShape& fill) {
  return WithPaint(ShapePart{fill.shape, fill.position, fill.rotation}, fill.paint);
}

Reply EditKeys(const FloodFill& fill) { return WithPaint({{"cell", fill.start}}, fill.paint); }

Reply EditKeys(const WriteTiles& tiles) {
  Reply table = Reply::object();
  for (const auto& [id, paint] : tiles.table)
    table[std::to_string(id)] = WithPaint(Reply::object(), paint);
  return Joined(tiles.rect, {{"ids", tiles.ids},
                             {"table", std::move(table)},
                             {"otherwise", WithPaint(Reply::object(), tiles.otherwise)}});
}

Reply EditKeys(const PaintRuns& runs) {
  Reply json = runs.rect;
  Reply& list = json["runs"] = Reply::array();
  for (const PaintRuns::Run& run : runs.runs)
    list.push_back(WithPaint({{"length", run.length}}, run.paint));
  return json;
}

Reply EditKeys(const CopyProfile& copy) {
  return {{"from", copy.from}, {"footprints", copy.footprints}};
}

}  // namespace

absl::StatusOr<Edit> ReadEdit(const Argument& value) {
  constexpr std::array kReaders = {ReadFillRect,   ReadFillLine,  ReadFillShape,  ReadFloodFill,
                                   ReadWriteTiles, ReadPaintRuns, ReadCopyProfile};
  static_assert(kReaders.size() == kEditTypes.size());
  if (!value.is_object()) return value.Expected(R"(an edit {"type": ...})");
  FLOWNAV_ASSIGN_OR_RETURN(const size_t type, value["type"].Choice(kEditTypes));
  return kReaders[type](value);
}

void to_json(Reply& json, const Edit& edit) {
  json = Joined({{"type", kEditTypes[edit.index()]}},
                std::visit([](const auto& kind) { return EditKeys(kind); }, edit));
}

}  // namespace flownav::service

// Reading and editing the cells of profiles, and views.
#include <limits>
#include <utility>

#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"
#include "profiles/grid/cells.h"

namespace flownav::c_api {
namespace {

flownav_result CallProfile(const char* function, flownav_world world, uint32_t profile,
                           absl::FunctionRef<absl::Status(World&, uint8_t)> body) {
  return Call(function, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const uint8_t index, ReadByte("profile", profile));
    return body(self, index);
  });
}

flownav_edit DefaultEdit() {
  flownav_edit edit = {};
  edit.footprints = CopyProfile{}.footprints;
  return edit;
}

absl::StatusOr<Paint> ReadPaint(flownav_paint given) {
  constexpr uint32_t kOfSight = FLOWNAV_PAINT_SEE_THROUGH | FLOWNAV_PAINT_OPAQUE;
  const uint32_t sight = given.blocking & kOfSight;
  const uint32_t blocking = given.blocking & ~kOfSight;
  if (blocking > FLOWNAV_PAINT_UNBLOCK) return UnknownConstant("blocking", given.blocking);
  if (sight == kOfSight)
    return absl::InvalidArgumentError("a paint cannot be both see-through and opaque");
  Paint paint = {.cost = UnlessZero(given.cost)};
  if (blocking != FLOWNAV_PAINT_KEEP) paint.blocked = blocking == FLOWNAV_PAINT_BLOCK;
  if (sight != 0) paint.see_through = sight == FLOWNAV_PAINT_SEE_THROUGH;
  return paint;
}

absl::StatusOr<Edit> ReadTiles(const flownav_edit& edit, const Paint& otherwise) {
  FLOWNAV_RETURN_IF_ERROR(CheckPointer("ids", edit.ids, edit.id_count));
  FLOWNAV_RETURN_IF_ERROR(CheckPointer("table", edit.table, edit.table_count));
  WriteTiles tiles = {.rect = FromC(edit.rect), .otherwise = otherwise};
  tiles.ids.assign(edit.ids, edit.ids + edit.id_count);
  for (uint32_t i = 0; i < edit.table_count; ++i) {
    const auto& [id, given] = edit.table[i];
    const absl::StatusOr<Paint> paint = ReadPaint(given);
    if (!paint.ok()) return AtIndex("table", i, paint.status());
    if (!tiles.table.emplace(id, *paint).second) {
      return absl::InvalidArgumentError(absl::StrCat("the table has id ", id, " twice"));
    }
  }
  return tiles;
}

absl::StatusOr<Edit> ReadEdit(const flownav_edit* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_edit edit, ReadStruct("the edit", given, DefaultEdit()));
  if (edit.type == FLOWNAV_EDIT_COPY) {
    FLOWNAV_ASSIGN_OR_RETURN(const uint8_t source, ReadByte("source", edit.source));
    return CopyProfile{source, edit.footprints != 0};
  }
  FLOWNAV_ASSIGN_OR_RETURN(const Paint paint, ReadPaint(edit.paint));
  switch (edit.type) {
    case FLOWNAV_EDIT_RECT:
      return FillRect{FromC(edit.rect), paint};
    case FLOWNAV_EDIT_LINE:
      return FillLine{FromC(edit.from), FromC(edit.to), paint};
    case FLOWNAV_EDIT_SHAPE: {
      FLOWNAV_ASSIGN_OR_RETURN(Shape shape, ReadShape(edit.shape));
      return FillShape{FromC(edit.position), std::move(shape), paint, edit.rotation};
    }
    case FLOWNAV_EDIT_FLOOD:
      return FloodFill{FromC(edit.from), paint};
    case FLOWNAV_EDIT_TILES:
      return ReadTiles(edit, paint);
    default:
      return UnknownConstant("type", edit.type);
  }
}

absl::Status CheckReadable(const GridGeometry& grid, flownav_rect rect, uint32_t count) {
  const auto describe = [&](const std::string& fault) {
    return absl::StrCat("the rectangle of ", rect.columns, "x", rect.rows, " cells at (", rect.x,
                        ", ", rect.y, ") ", fault);
  };
  if (rect.columns < 0 || rect.rows < 0) {
    return absl::InvalidArgumentError(describe("has a negative size"));
  }
  if (rect.x < 0 || rect.y < 0 || rect.x > grid.columns - rect.columns ||
      rect.y > grid.rows - rect.rows) {
    return absl::OutOfRangeError(
        describe(absl::StrCat("is not all on the ", grid.columns, "x", grid.rows, " grid")));
  }
  if (int64_t{rect.columns} * rect.rows != count) {
    return absl::InvalidArgumentError(describe(absl::StrCat("does not have ", count, " cells")));
  }
  return absl::OkStatus();
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_profile_fill(flownav_world world, uint32_t profile,
                                                flownav_rect rect, flownav_paint paint) {
  return CallProfile(__func__, world, profile, [&](World& self, uint8_t index) {
    FLOWNAV_ASSIGN_OR_RETURN(const Paint what, ReadPaint(paint));
    const Edit edit = FillRect{FromC(rect), what};
    return self.nav.GetProfile(index).Apply({&edit, 1});
  });
}

FLOWNAV_API flownav_result flownav_profile_write(flownav_world world, uint32_t profile,
                                                 flownav_rect rect, const float* costs,
                                                 uint32_t count) {
  return CallProfile(__func__, world, profile, [&](World& self, uint8_t index) {
    FLOWNAV_REQUIRE_ARRAY(costs, count);
    return self.nav.GetProfile(index).WriteCells(FromC(rect), {costs, count});
  });
}

FLOWNAV_API flownav_result flownav_profile_read(flownav_world world, uint32_t profile,
                                                flownav_rect rect, float* costs, uint32_t count) {
  return CallProfile(__func__, world, profile, [&](World& self, uint8_t index) {
    FLOWNAV_REQUIRE_ARRAY(costs, count);
    FLOWNAV_RETURN_IF_ERROR(CheckReadable(self.nav.grid(), rect, count));
    const GridProfile& cells = self.nav.GetProfile(index);
    for (int y = rect.y; y < rect.y + rect.rows; ++y) {
      for (int x = rect.x; x < rect.x + rect.columns; ++x) {
        *costs++ = cells.IsBlocked({x, y}) ? std::numeric_limits<float>::infinity()
                                           : cells.GetCost({x, y});
      }
    }
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_profile_read_opaque(flownav_world world, uint32_t profile,
                                                       flownav_rect rect, uint8_t* opaque,
                                                       uint32_t count) {
  return CallProfile(__func__, world, profile, [&](World& self, uint8_t index) {
    FLOWNAV_REQUIRE_ARRAY(opaque, count);
    FLOWNAV_RETURN_IF_ERROR(CheckReadable(self.nav.grid(), rect, count));
    const GridProfile& cells = self.nav.GetProfile(index);
    internal::ForEachCell(FromC(rect),
                          [&](Cell cell) { *opaque++ = cells.IsOpaque(cell) ? 1 : 0; });
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_profile_reset(flownav_world world, uint32_t profile) {
  return CallProfile(__func__, world, profile, [](World& self, uint8_t index) {
    self.nav.GetProfile(index).ResetMaps();
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_edit_init(flownav_edit* edit, uint32_t size) {
  return Initialise(__func__, edit, size, DefaultEdit());
}

FLOWNAV_API flownav_result flownav_profile_edit(flownav_world world, uint32_t profile,
                                                const flownav_edit* edits, uint32_t count,
                                                flownav_undo* undo) {
  return CallProfile(__func__, world, profile, [&](World& self, uint8_t index) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<Edit> all,
                             ReadStructArray("edits", edits, count, ReadEdit));
    GridProfile& cells = self.nav.GetProfile(index);
    if (undo == nullptr) return cells.Apply(all);
    FLOWNAV_ASSIGN_OR_RETURN(std::vector<Edit> back, cells.Transact(all));
    undo->handle = AddOwnedObject(self, Undo{index, std::move(back)});
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_undo_apply(flownav_undo undo) {
  return Call(__func__, undo, [](World& self, Undo& back) {
    FLOWNAV_ASSIGN_OR_RETURN(back.edits, self.nav.GetProfile(back.profile).Transact(back.edits));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_undo_destroy(flownav_undo undo) {
  return Destroy(__func__, undo);
}

FLOWNAV_API flownav_result flownav_profile_revision(flownav_world world, uint32_t profile,
                                                    uint64_t* revision) {
  return CallProfile(__func__, world, profile, [&](World& self, uint8_t index) {
    FLOWNAV_REQUIRE(revision);
    *revision = self.nav.GetProfile(index).revision();
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_profile_chunk_revision(flownav_world world, uint32_t profile,
                                                          flownav_cell cell, uint64_t* revision) {
  return CallProfile(__func__, world, profile, [&](World& self, uint8_t index) {
    FLOWNAV_REQUIRE(revision);
    *revision = self.nav.GetProfile(index).ChunkRevisionAt(FromC(cell));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_profile_set_view(flownav_world world, uint32_t profile,
                                                    flownav_view view) {
  return CallProfile(__func__, world, profile, [&](World& self, uint8_t index) {
    if (view.active == 0) return self.nav.SetProfileView(index, std::nullopt);
    FLOWNAV_ASSIGN_OR_RETURN(const uint8_t base, ReadByte("base", view.base));
    return self.nav.SetProfileView(index, ProfileView{base, view.without});
  });
}

FLOWNAV_API flownav_result flownav_profile_get_view(flownav_world world, uint32_t profile,
                                                    flownav_view* view) {
  return CallProfile(__func__, world, profile, [&](World& self, uint8_t index) {
    FLOWNAV_REQUIRE(view);
    const std::optional<ProfileView> shown = self.nav.GetProfileView(index);
    *view = shown ? flownav_view{1, shown->base, shown->without} : flownav_view{};
    return absl::OkStatus();
  });
}

}  // extern "C"
}  // namespace flownav::c_api

// A handle is a serial number and a kind, never an address. One table leads from each live handle
// to the seat of its world. Its lock is held for one look-up at a time, and never for any work.
#include "nav/bindings/c/handles.h"

#include <array>
#include <atomic>
#include <map>
#include <mutex>
#include <shared_mutex>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "nav/bindings/c/turn.h"
#include "profiles/status_macros.h"

namespace flownav::c_api {
namespace {

// The first four are in the order of OwnedObject.
enum Kind { kField, kSnapshot, kUndo, kTileLayer, kWorld, kKinds };
constexpr std::array<const char*, kKinds> kKindNames = {"field", "snapshot", "undo", "tile layer",
                                                        "world"};

// It outlives its world for as long as any call waits for a turn.
struct Seat {
  Turn turn;
  std::optional<World> world;
  bool lost = false;  // An exception left the world half changed.
};

class HandleTable {
 public:
  uint64_t Add(Kind kind, std::shared_ptr<Seat> seat) {
    const std::lock_guard lock(mutex_);
    const uint64_t handle = ++serial_ * kKinds + kind;
    seats_.emplace(handle, std::move(seat));
    return handle;
  }

  void Remove(uint64_t handle) {
    const std::lock_guard lock(mutex_);
    seats_.erase(handle);
  }

  std::shared_ptr<Seat> Find(uint64_t handle) {
    const std::shared_lock lock(mutex_);
    const auto found = seats_.find(handle);
    return found == seats_.end() ? nullptr : found->second;
  }

  bool WasMade(uint64_t handle) const { return handle >= kKinds && handle / kKinds <= serial_; }

 private:
  std::shared_mutex mutex_;
  std::map<uint64_t, std::shared_ptr<Seat>> seats_;
  std::atomic<uint64_t> serial_ = 0;
};

// Never destroyed, since a garbage collector may still be releasing handles as the program exits.
HandleTable& Table() {
  static auto* const table = new HandleTable;
  return *table;
}

// Why `handle` is not a live one of that kind.
absl::Status Refuse(uint64_t handle, Kind kind) {
  const std::string subject = absl::StrCat("the ", kKindNames[kind], " handle ");
  if (handle == 0) return InvalidHandleError(absl::StrCat(subject, "is null"));
  if (!Table().WasMade(handle)) {
    return InvalidHandleError(absl::StrCat(subject, handle, " was never made"));
  }
  if (handle % kKinds != kind) {
    return InvalidHandleError(
        absl::StrCat(subject, handle, " is of the wrong kind: ", kKindNames[handle % kKinds]));
  }
  return InvalidHandleError(absl::StrCat(
      subject, handle, " is stale: it", kind == kWorld ? "" : ", or its world,", " was destroyed"));
}

absl::Status OnTurn(uint64_t handle, Kind kind, absl::FunctionRef<absl::Status(Seat&)> body) {
  const std::shared_ptr<Seat> seat = Table().Find(handle);
  if (!seat || handle % kKinds != kind) return Refuse(handle, kind);
  if (!seat->turn.Take()) {
    return absl::FailedPreconditionError("the world was called from its own parallel_for");
  }
  const absl::Cleanup give_back = [&] { seat->turn.GiveBack(); };
  // It may have been destroyed during the wait.
  const bool live = seat->world && (kind == kWorld || seat->world->owned.contains(handle));
  return live ? body(*seat) : Refuse(handle, kind);
}

flownav_result CallWorld(const char* function, uint64_t handle, Kind kind,
                         absl::FunctionRef<absl::Status(World&)> body) noexcept {
  return Call(function, [&] {
    return OnTurn(handle, kind, [&](Seat& seat) {
      if (seat.lost) {
        return absl::FailedPreconditionError(
            "the world was lost when an earlier call stopped half way, and can only be destroyed");
      }
      seat.lost = true;  // It stays so if the body throws.
      absl::Status status = body(*seat.world);
      seat.lost = false;
      return status;
    });
  });
}

template <Kind kKind, class Body>
flownav_result CallOwnedObject(const char* function, uint64_t handle, Body body) noexcept {
  return CallWorld(function, handle, kKind, [&](World& world) {
    return body(world, std::get<kKind>(world.owned.at(handle)));
  });
}

flownav_result DestroyOwnedObject(const char* function, uint64_t handle, Kind kind) noexcept {
  return CallWorld(function, handle, kind, [&](World& world) {
    Table().Remove(handle);
    world.owned.erase(handle);
    return absl::OkStatus();
  });
}

}  // namespace

uint64_t AddWorld(World world) {
  const auto seat = std::make_shared<Seat>();
  seat->world.emplace(std::move(world));
  // The turn keeps out a call that guesses the handle before it is stored.
  seat->turn.Take();
  const absl::Cleanup give_back = [&] { seat->turn.GiveBack(); };
  return seat->world->handle = Table().Add(kWorld, seat);
}

uint64_t AddOwnedObject(World& world, OwnedObject object) {
  const uint64_t handle =
      Table().Add(static_cast<Kind>(object.index()), Table().Find(world.handle));
  world.owned.emplace(handle, std::move(object));
  return handle;
}

flownav_result Destroy(const char* function, flownav_world world) noexcept {
  return Call(function, [&] {
    return OnTurn(world.handle, kWorld, [&](Seat& seat) {
      Table().Remove(world.handle);
      for (const auto& [handle, object] : seat.world->owned) Table().Remove(handle);
      seat.world.reset();
      return absl::OkStatus();
    });
  });
}

flownav_result Destroy(const char* function, flownav_field field) noexcept {
  return DestroyOwnedObject(function, field.handle, kField);
}

flownav_result Destroy(const char* function, flownav_snapshot snapshot) noexcept {
  return DestroyOwnedObject(function, snapshot.handle, kSnapshot);
}

flownav_result Destroy(const char* function, flownav_undo undo) noexcept {
  return DestroyOwnedObject(function, undo.handle, kUndo);
}

flownav_result Destroy(const char* function, flownav_tile_layer layer) noexcept {
  return DestroyOwnedObject(function, layer.handle, kTileLayer);
}

flownav_result Call(const char* function, flownav_world world,
                    absl::FunctionRef<absl::Status(World&)> body) noexcept {
  return CallWorld(function, world.handle, kWorld, body);
}

flownav_result Call(const char* function, flownav_field field,
                    absl::FunctionRef<absl::Status(World&, FlowField&)> body) noexcept {
  return CallOwnedObject<kField>(function, field.handle, body);
}

flownav_result Call(const char* function, flownav_snapshot snapshot,
                    absl::FunctionRef<absl::Status(World&, WorldSnapshot&)> body) noexcept {
  return CallOwnedObject<kSnapshot>(function, snapshot.handle, body);
}

flownav_result Call(const char* function, flownav_undo undo,
                    absl::FunctionRef<absl::Status(World&, Undo&)> body) noexcept {
  return CallOwnedObject<kUndo>(function, undo.handle, body);
}

flownav_result Call(const char* function, flownav_tile_layer layer,
                    absl::FunctionRef<absl::Status(World&, Tiles&)> body) noexcept {
  return CallOwnedObject<kTileLayer>(function, layer.handle, body);
}

absl::StatusOr<FlowField> FindField(World& world, flownav_field field) {
  if (field.handle % kKinds != kField || !Table().Find(field.handle)) {
    return Refuse(field.handle, kField);
  }
  const auto found = world.owned.find(field.handle);
  if (found == world.owned.end()) {
    return InvalidHandleError(
        absl::StrCat("the field handle ", field.handle, " is another world's"));
  }
  return std::get<FlowField>(found->second);
}

}  // namespace flownav::c_api

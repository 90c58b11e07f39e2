// From a handle to what it names, safely, whatever the handle is and whoever else is calling.
#pragma once

#include <cstdint>
#include <memory>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "flownav/flownav_c.h"
#include "nav/bindings/c/errors.h"
#include "nav/bindings/c/world.h"

namespace flownav::c_api {

// These return a new handle.
uint64_t AddWorld(World world);
uint64_t AddOwnedObject(World& world, OwnedObject object);

// These are the whole of the C function named `function`.
flownav_result Destroy(const char* function, flownav_world world) noexcept;
flownav_result Destroy(const char* function, flownav_field field) noexcept;
flownav_result Destroy(const char* function, flownav_snapshot snapshot) noexcept;
flownav_result Destroy(const char* function, flownav_undo undo) noexcept;
flownav_result Destroy(const char* function, flownav_tile_layer layer) noexcept;

// These wait for the world's turn, and then run the body of the C function named `function`.
flownav_result Call(const char* function, flownav_world world,
                    absl::FunctionRef<absl::Status(World&)> body) noexcept;
flownav_result Call(const char* function, flownav_field field,
                    absl::FunctionRef<absl::Status(World&, FlowField&)> body) noexcept;
flownav_result Call(const char* function, flownav_snapshot snapshot,
                    absl::FunctionRef<absl::Status(World&, WorldSnapshot&)> body) noexcept;
flownav_result Call(const char* function, flownav_undo undo,
                    absl::FunctionRef<absl::Status(World&, Undo&)> body) noexcept;
flownav_result Call(const char* function, flownav_tile_layer layer,
                    absl::FunctionRef<absl::Status(World&, Tiles&)> body) noexcept;

// For a field that is a further argument of a call on `world`.
absl::StatusOr<FlowField> FindField(World& world, flownav_field field);

}  // namespace flownav::c_api

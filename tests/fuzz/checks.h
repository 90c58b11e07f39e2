// What must hold of any error and any world, whatever input they came from.
#pragma once

#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "flownav/navigation_manager.h"

namespace flownav::fuzz {

// Aborts unless it `holds`, since that is what a fuzzer notices.
void Require(bool holds, std::string_view promise, std::string_view detail = {});

template <class T>
T Must(absl::StatusOr<T> result, std::string_view promise) {
  if (!result.ok()) Require(false, promise, result.status().ToString());
  return *std::move(result);
}

// Returns whether `status` is OK. An error must say something, and not blame the library.
bool Accepted(const absl::Status& status);

// Whether work on every cell is quick enough for a search.
bool IsSmall(const GridGeometry& grid);

// Returns a copy made through a save, which must have the same hash and save to the same bytes.
NavigationManager CheckSave(NavigationManager& world);

// As CheckSave. If the world is small, it then queries, edits and steps both it and the copy, which
// must agree, and rolls it back.
void CheckPlay(NavigationManager& world);

}  // namespace flownav::fuzz

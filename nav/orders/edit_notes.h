// What the edits since the last tick have changed.
//
// What the cells were before an edit is otherwise no part of the state. So while some route minds,
// each chunk is kept in the state as it is first edited, and the next tick compares it with what it
// has become. An edit that is taken back leaves no trace.
#pragma once

#include <cstdint>
#include <vector>

#include "nav/orders/squads.h"
#include "profiles/grid/profiles.h"

namespace flownav::internal {

// Cells of a profile, some of which have changed.
struct EditNote {
  CellRect cells = {};
  uint8_t profile = 0;
  bool eases = false;    // Some have opened, or become cheaper.
  bool hinders = false;  // Some have closed, or become dearer.
  bool opens = false;
  uint8_t ring = 0;  // Units up to this wide can walk round them.
};

bool MindsEdits(const Squad& squad, const Crew& crew);

class EditNoter final : private GridWatcher {
 public:
  EditNoter(Profiles& profiles, Squads& squads) : profiles_(profiles), squads_(squads) {
    profiles.AddWatcher(this);
  }
  EditNoter(const EditNoter&) = delete;
  EditNoter& operator=(const EditNoter&) = delete;
  ~EditNoter() { profiles_.RemoveWatcher(this); }

  // The notes of the edits since the last call. They are valid until the next.
  absl::Span<const EditNote> TakeNotes();

 private:
  void OnEdit(const Grid& cells, absl::Span<const Overwritten> chunks) override;

  Profiles& profiles_;
  Squads& squads_;
  std::vector<EditNote> notes_;
};

}  // namespace flownav::internal

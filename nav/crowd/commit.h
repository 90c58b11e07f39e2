// The phase that makes each move real, and decides who sleeps.
#pragma once

#include <array>
#include <cstdint>

#include "absl/types/span.h"
#include "nav/crowd/step.h"

namespace flownav::internal {

// What one agent did in a round.
struct Stroke {
  uint32_t slot = 0;
  uint32_t place = 0;
  Vec2 move;
  float seconds = 0;
  float free_move = 0;       // If others may have slowed it, how far it could have gone. Else 0.
  bool beside_rest = false;  // Someone near is at rest.
  bool stirred = false;      // It had been changed from outside.
};

// Makes the moves of a batch real, and returns the strokes of those who took part, in `room`. Those
// who have entered another cell or node are added to `crossed`.
absl::Span<const Stroke> Commit(Step& step, const Batch& batch,
                                std::array<Stroke, kBatchSize>& room, Shortlist& crossed);

// Must follow Commit.
void FindNewFootings(Step& step, const Batch& batch, const Shortlist& crossed);

}  // namespace flownav::internal

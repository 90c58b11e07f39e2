// One trial: its scene is drawn from its number, played and judged.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tests/trials/maps.h"
#include "tests/trials/oracle.h"
#include "tests/trials/stage.h"

namespace flownav::trials {

struct TrialId {
  size_t kind = 0;  // An index into kKinds.
  int number = 0;
};

struct Trial {
  Scene scene = {};
  Record record = {};
  Verdict verdict = {};
};

// Trials whose numbers are equal once divided by the kind's `scenes_per_map` have the same map.
Map MapOfTrial(uint64_t seed, TrialId id, const std::vector<PublicMap>& public_maps);
// `stage` must hold the trial's map. What was played on it before makes no difference.
Trial RunTrial(uint64_t seed, TrialId id, Stage& stage);

// Plays the survey's scene until all are at rest after the last edit, or their time is up.
Record Play(Stage& stage, Survey& survey);

}  // namespace flownav::trials

// Writes a trial as commands for `flownav run`.
#pragma once

#include <cstddef>
#include <string>

#include "tests/trials/stage.h"
#include "tests/trials/trial.h"

namespace flownav::trials {

// The scenario plays the trial as far as it went, lists the agents at `tick` and at the end, and
// draws the goal of `unit` and all the trails to `picture`. The trial must be the last that was
// played on `stage`.
std::string WriteScenario(const Stage& stage, const Trial& trial, size_t unit, int tick,
                          const std::string& picture);

}  // namespace flownav::trials

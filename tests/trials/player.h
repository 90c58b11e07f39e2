// Plays a scene through the public API, and writes down what the units do.
#pragma once

#include <cstddef>

#include "tests/trials/record.h"
#include "tests/trials/scene.h"
#include "tests/trials/stage.h"

namespace flownav::trials {

class Player {
 public:
  // Resets `world`, adds the units and gives their orders.
  Player(const Scene& scene, World& world);

  // Makes the changes that are due, and takes one tick.
  void Step();
  Record& record() { return record_; }
  // How long no unit has moved, or been `moving` or `stuck`.
  double seconds_at_rest() const { return (record_.ticks() - last_busy_) * double{scene_.dt}; }

 private:
  void Read();

  const Scene& scene_;
  World& world_;
  Record record_;
  AgentArrays all_;  // In the order of the tracks, as the world had no agents before.
  size_t changes_made_ = 0;
  int last_busy_ = 0;
};

// Plays the scene again in a new world on three threads, which is saved and reloaded a third of
// the way through, and adds its hashes to `record`. Now and then that world is also asked stray
// questions, given another cache budget, or rolled back from a few ticks with another wall.
void PlayAgain(const Map& map, const Scene& scene, Record& record);

}  // namespace flownav::trials

// The rounds of a fixed scene. Their number is fixed too, so that every run measures the same
// cases.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "bench/measures/recorder.h"

namespace flownav::bench {

class SceneRun {
 public:
  SceneRun(Recorder& recorder, int rounds) : recorder_(recorder), rounds_(rounds) {}

  Recorder& recorder() { return recorder_; }
  int rounds() const { return rounds_; }

  // False once all have run.
  bool NextRound();
  // flownav's own time in this round. The mean becomes the detail "ms".
  void SetTime(double seconds) { record_.details["ms"] += 1e3 * seconds / rounds_; }
  void Note(const std::map<std::string, double>& details) {
    record_.details.insert(details.begin(), details.end());
  }
  void SetHash(uint64_t hash) { record_.hash = FormatHash(hash); }
  void Record(const Figure& figure, const std::string& where, double value) {
    recorder_.Record(figure, where, value);
  }

  // A job that runs `body`, and then records the scene.
  static Job MakeJob(const std::string& name, int rounds, std::function<void(SceneRun&)> body);

 private:
  Recorder& recorder_;
  int rounds_;
  int started_ = 0;
  SceneRecord record_;
};

}  // namespace flownav::bench

#include "bench/targets/scene_run.h"

#include <utility>

#include "absl/strings/str_cat.h"

namespace flownav::bench {

bool SceneRun::NextRound() {
  if (started_ == rounds_) return false;
  recorder_.Stage(absl::StrCat("round ", ++started_, " of ", rounds_));
  return true;
}

Job SceneRun::MakeJob(const std::string& name, int rounds, std::function<void(SceneRun&)> body) {
  return {name, [name, rounds, body = std::move(body)](Recorder& recorder) {
            SceneRun scene(recorder, rounds);
            scene.record_.name = name;
            body(scene);
            recorder.results().scenes.push_back(scene.record_);
          }};
}

}  // namespace flownav::bench

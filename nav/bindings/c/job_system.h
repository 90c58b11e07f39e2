// The game's parallel-for callback, as an Executor.
#pragma once

#include "flownav/executor.h"
#include "flownav/flownav_c.h"

namespace flownav::c_api {

class JobSystem final : public Executor {
 public:
  JobSystem(flownav_parallel_for parallel_for, void* context)
      : parallel_for_(parallel_for), context_(context) {}

  // What a job throws does not pass through the game's code: it is thrown again from here.
  void ParallelFor(size_t count, absl::FunctionRef<void(size_t)> job) override;

 private:
  flownav_parallel_for parallel_for_;
  void* context_;
};

}  // namespace flownav::c_api

// How flownav borrows the game's threads. It starts none of its own.
#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"

namespace flownav {

class Executor {
 public:
  virtual ~Executor() = default;

  // Calls `job` once for each index in [0, count), in any order and on any threads, and returns
  // when all have returned. Jobs never call back into the executor. Results do not depend on how
  // they are spread.
  virtual void ParallelFor(size_t count, absl::FunctionRef<void(size_t)> job) = 0;
};

}  // namespace flownav

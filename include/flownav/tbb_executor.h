// A ready Executor on oneTBB. Link flownav::tbb.
#pragma once

#include <cstddef>
#include <memory>

#include "flownav/executor.h"

namespace flownav {

class TbbExecutor final : public Executor {
 public:
  // Uses at most `threads` threads, the caller's included; 0 or less means one for each core.
  explicit TbbExecutor(int threads = 0);
  ~TbbExecutor() override;

  void ParallelFor(size_t count, absl::FunctionRef<void(size_t)> job) override;

 private:
  struct Arena;
  std::unique_ptr<Arena> arena_;
};

}  // namespace flownav

#include "flownav/tbb_executor.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace flownav {

struct TbbExecutor::Arena : tbb::task_arena {
  using task_arena::task_arena;
};

// oneTBB prints a warning when an arena asks for more threads than there are cores.
TbbExecutor::TbbExecutor(int threads)
    : arena_(std::make_unique<Arena>(threads > 0
                                         ? std::min(threads, tbb::info::default_concurrency())
                                         : tbb::info::default_concurrency())) {}

TbbExecutor::~TbbExecutor() = default;

void TbbExecutor::ParallelFor(size_t count, absl::FunctionRef<void(size_t)> job) {
  // Jobs are few and uneven, so each is a task of its own.
  arena_->execute([&] { tbb::parallel_for(size_t{0}, count, job, tbb::simple_partitioner()); });
}

}  // namespace flownav

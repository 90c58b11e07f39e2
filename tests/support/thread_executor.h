// An Executor on plain threads, which sanitizers understand.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

#include "flownav/executor.h"

namespace flownav::test {

class ThreadExecutor final : public Executor {
 public:
  explicit ThreadExecutor(int threads) : threads_(threads) {}

  // Starts from the last index, since nothing may rely on the order.
  void ParallelFor(size_t count, absl::FunctionRef<void(size_t)> job) override {
    jobs_ += count;
    std::atomic<size_t> taken = 0;
    const auto work = [&] {
      for (size_t i = taken++; i < count; i = taken++) job(count - 1 - i);
    };
#ifdef __EMSCRIPTEN__
    work();  // The module is built without threads.
#else
    std::vector<std::thread> workers(std::min<size_t>(threads_, count));
    for (std::thread& worker : workers) worker = std::thread(work);
    for (std::thread& worker : workers) worker.join();
#endif
  }

  size_t jobs() const { return jobs_; }

 private:
  [[maybe_unused]] int threads_;
  size_t jobs_ = 0;
};

}  // namespace flownav::test

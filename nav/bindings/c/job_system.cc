#include "nav/bindings/c/job_system.h"

#include <atomic>
#include <exception>
#include <stdexcept>

#include "absl/strings/str_cat.h"

namespace flownav::c_api {
namespace {

struct Batch {
  absl::FunctionRef<void(size_t)> job;
  size_t count;
  std::atomic<size_t> calls = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure = {};  // Written by whoever set `failed`.
};

void RunJob(void* data, uint32_t index) noexcept {
  Batch& batch = *static_cast<Batch*>(data);
  try {
    if (index >= batch.count) {
      throw std::out_of_range(absl::StrCat("parallel_for ran job ", index, " of ", batch.count));
    }
    if (!batch.failed) batch.job(index);
  } catch (...) {
    if (!batch.failed.exchange(true)) batch.failure = std::current_exception();
  }
  ++batch.calls;
}

}  // namespace

void JobSystem::ParallelFor(size_t count, absl::FunctionRef<void(size_t)> job) {
  if (count == 0) return;
  Batch batch = {.job = job, .count = count};
  parallel_for_(context_, static_cast<uint32_t>(count), RunJob, &batch);
  // To go on after a job was left out would be a silent desync.
  if (const size_t calls = batch.calls; calls != count) {
    throw std::logic_error(absl::StrCat("parallel_for ran ", calls, " of ", count, " jobs"));
  }
  if (batch.failed) std::rethrow_exception(batch.failure);
}

}  // namespace flownav::c_api

// Makes the calls on one world take turns.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

namespace flownav::c_api {

// Unlike a mutex, it tells a thread that already has it, and another thread may give it back, as
// happens when a job system on fibers resumes a call elsewhere.
class Turn {
 public:
  // Returns false, at once, if this thread has the turn.
  bool Take() {
    std::unique_lock lock(mutex_);
    if (holder_ == std::this_thread::get_id()) return false;
    free_.wait(lock, [&] { return holder_ == std::thread::id(); });
    holder_ = std::this_thread::get_id();
    return true;
  }

  void GiveBack() {
    const std::lock_guard lock(mutex_);
    holder_ = std::thread::id();
    free_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable free_;
  std::thread::id holder_;
};

}  // namespace flownav::c_api

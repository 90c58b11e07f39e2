#include "nav/service/program/progress_bar.h"

#include <ostream>
#include <utility>

#include "absl/strings/str_format.h"

namespace flownav::service {

ProgressBar::ProgressBar(const Console& console, std::string label, size_t total)
    : console_(console), label_(std::move(label)), total_(total) {
  Draw();
}

ProgressBar::~ProgressBar() {
  if (console_.err_is_terminal) console_.err << "\r\x1b[K" << std::flush;
}

void ProgressBar::Advance() {
  const std::lock_guard lock(mutex_);
  ++done_;
  // A terminal can be slower than the work.
  constexpr size_t kRedraws = 200;
  if (done_ * kRedraws / total_ != (done_ - 1) * kRedraws / total_) Draw();
}

void ProgressBar::Draw() {
  if (!console_.err_is_terminal || total_ == 0) return;
  constexpr int kWidth = 40;
  console_.err << absl::StrFormat("\r%-9s [%-*s] %d/%d", label_, kWidth,
                                  std::string(done_ * kWidth / total_, '#'), done_, total_)
               << std::flush;
}

}  // namespace flownav::service

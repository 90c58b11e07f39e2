#include "bench/program/progress.h"

#include <ostream>

#include "absl/strings/str_format.h"

namespace flownav::bench {

void Progress::StartJob(const std::string& name) {
  ++started_;
  job_ = name;
  if (console_.err_is_terminal) {
    ShowStage("starting");
  } else {
    Say(Line());
  }
}

void Progress::ShowStage(std::string_view stage) const {
  if (!console_.err_is_terminal) return;
  constexpr size_t kColumns = 79;  // A line that wrapped could not be wiped.
  Wipe();
  console_.err << (Line() + ": " + std::string(stage)).substr(0, kColumns) << std::flush;
}

void Progress::Say(const std::string& text) const {
  Wipe();
  console_.err << text << '\n' << std::flush;
}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

std::string Progress::Line() const {
  const int whole = static_cast<int>(seconds());
  return absl::StrFormat("[%d/%d] %d:%02d %s", started_, jobs_, whole / 60, whole % 60, job_);
}

void Progress::Wipe() const {
  if (console_.err_is_terminal) console_.err << "\r\x1b[K" << std::flush;
}

}  // namespace flownav::bench

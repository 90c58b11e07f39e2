// The game's logger, if it gave one. It keeps spdlog's headers out of the rest of the core.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"

namespace spdlog {
class logger;
}

namespace flownav::internal {

class Log {
 public:
  explicit Log(std::shared_ptr<spdlog::logger> logger) : logger_(std::move(logger)) {}

  template <class... Args>
  void Debug(const absl::FormatSpec<Args...>& format, const Args&... args) const {
    if (logger_) Write(false, absl::StrFormat(format, args...));
  }
  template <class... Args>
  void Info(const absl::FormatSpec<Args...>& format, const Args&... args) const {
    if (logger_) Write(true, absl::StrFormat(format, args...));
  }

 private:
  void Write(bool notable, const std::string& message) const;

  std::shared_ptr<spdlog::logger> logger_;
};

}  // namespace flownav::internal

#include "profiles/log.h"

#include <spdlog/logger.h>

namespace flownav::internal {

void Log::Write(bool notable, const std::string& message) const {
  logger_->log(notable ? spdlog::level::info : spdlog::level::debug,
               spdlog::string_view_t(message.data(), message.size()));
}

}  // namespace flownav::internal

// Runs commands on one world. It knows nothing of where they come from.
#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/executor.h"
#include "nav/service/commands/op.h"

namespace flownav::service {

struct InterpreterOptions {
  Executor* executor = nullptr;       // Must outlive the interpreter. Null runs serially.
  std::filesystem::path folder = {};  // Where relative paths start.
  // If set, no op reads or writes a file outside this folder, even through a link.
  std::optional<std::filesystem::path> root = {};
};

class Interpreter {
 public:
  explicit Interpreter(const InterpreterOptions& options = {});

  // Runs one command, and returns the reply {"ok":true,...} as one line with no line ending.
  // After an error the world is as it was.
  absl::StatusOr<std::string> Run(const nlohmann::json& command);
  absl::StatusOr<std::string> RunText(std::string_view command);

  static absl::StatusOr<const Op*> FindOp(const Argument& command);
  static absl::Span<const Op> ops();
  Context& context() { return context_; }
  const Context& context() const { return context_; }
  // Null before the first. It is for reading: a change made here would be in no scenario.
  NavigationManager* world() { return context_.world ? &*context_.world : nullptr; }

 private:
  absl::StatusOr<std::string> RunOp(const Op& op, const Argument& command);

  Context context_;
};

// The reply {"ok":false,"error":...}.
std::string ErrorReply(std::string_view error);

}  // namespace flownav::service

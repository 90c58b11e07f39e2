// The target for the command language: a command to a line, and then any files that they name.
#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "nav/levels/formats/json_document.h"
#include "nav/service/commands/interpreter.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/long_work.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/targets.h"

namespace flownav::fuzz {
namespace {

enum class AtRefusal { kStop, kGoOn };

// An interpreter that runs one input, and can reach only that input's files.
class Scenario {
 public:
  explicit Scenario(std::string_view input) : parts_(SplitParts(input)) {}

  // Returns whether every command was run and accepted.
  bool Run(AtRefusal at_refusal) {
    bool all_accepted = true;
    for (std::string_view rest = parts_.first; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      const absl::StatusOr<nlohmann::json> command = formats::ParseJsonCommand(line);
      if (world() != nullptr && !IsSmall(world()->grid())) return false;
      if (command.ok() && AsksForLongWork(*command)) return false;

      const absl::StatusOr<std::string> reply =
          command.ok() ? RunCommand(*command, line) : command.status();
      const bool accepted = Accepted(reply.status());
      CheckReply(accepted ? *reply : service::ErrorReply(std::string(reply.status().message())));
      all_accepted &= accepted;
      if (!accepted && at_refusal == AtRefusal::kStop) break;
    }
    return all_accepted;
  }

  NavigationManager* world() { return interpreter_.world(); }

 private:
  static void CheckReply(const std::string& reply) {
    Require(nlohmann::json::accept(reply) && reply.find('\n') == std::string::npos,
            "a reply is one line of JSON", reply);
  }

  absl::StatusOr<std::string> RunCommand(const nlohmann::json& command, std::string_view line) {
    if (!files_ && command.contains("path")) {
      interpreter_.context().folder = files_.emplace(parts_).folder();
      interpreter_.context().root = files_->folder();
    }
    absl::StatusOr<std::string> reply = interpreter_.Run(command);
    const std::optional<uint64_t> before = hash_;
    if (world() != nullptr) hash_ = world()->StateHash();
    if (!reply.ok()) {
      Require(hash_ == before, "a refused command changes nothing", line);
    } else if (hash_ != before) {
      const service::Op* const op = *service::Interpreter::FindOp(service::Argument(command));
      Require(op->changes != service::Changes::kNothing, "a command that only reads keeps the hash",
              line);
    }
    return reply;
  }

  Parts parts_;
  // Few inputs name a file, so the folder is made when one does. Until then the root holds nothing.
  std::optional<PartFiles> files_;
  service::Interpreter interpreter_{{.root = "/dev/null"}};
  std::optional<uint64_t> hash_;
};

}  // namespace

bool FuzzCommands(std::string_view input) {
  Scenario scenario(input);
  const bool all_accepted = scenario.Run(AtRefusal::kGoOn);
  if (scenario.world() != nullptr) CheckPlay(*scenario.world());
  return all_accepted;
}

bool SkimCommands(std::string_view input) { return Scenario(input).Run(AtRefusal::kStop); }

std::string SaveAfter(std::string_view commands) {
  Scenario scenario(commands);
  Require(scenario.Run(AtRefusal::kStop) && scenario.world() != nullptr, "a seed makes a world",
          commands);
  return scenario.world()->Save();
}

}  // namespace flownav::fuzz

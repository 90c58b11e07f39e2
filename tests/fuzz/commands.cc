// The target for the command language: a command to a line, and then any files that they name.
#include <algorithm>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <sstream>
#include <string>

#include "nav/service/commands/interpreter.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/long_work.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/targets.h"

namespace flownav::fuzz {
namespace {

std::optional<uint64_t> HashOf(service::Interpreter& interpreter) {
  if (interpreter.world() == nullptr) return std::nullopt;
  return interpreter.world()->StateHash();
}

bool ClaimsToChangeNothing(const service::Interpreter& interpreter, const std::string& command) {
  const std::string name = nlohmann::json::parse(command).at("op");
  return std::any_of(interpreter.ops().begin(), interpreter.ops().end(),
                     [&](const service::Op& op) {
                       return op.name == name && op.changes == service::Changes::kNothing;
                     });
}

// Returns whether every command was run and accepted.
bool RunLines(std::string_view text, service::Interpreter& interpreter) {
  bool all_accepted = true;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    if (interpreter.world() != nullptr && !IsSmall(interpreter.world()->grid())) return false;
    if (AsksForLongWork(line)) return false;

    const std::optional<uint64_t> hash = HashOf(interpreter);
    absl::StatusOr<std::string> reply = interpreter.RunText(line);
    if (!Accepted(reply.status())) {
      all_accepted = false;
      Require(HashOf(interpreter) == hash, "a refused command changes nothing", line);
      reply = service::ErrorReply(std::string(reply.status().message()));
    } else if (ClaimsToChangeNothing(interpreter, line)) {
      Require(HashOf(interpreter) == hash, "a command that only reads keeps the hash", line);
    }
    Require(nlohmann::json::accept(*reply) && reply->find('\n') == std::string::npos,
            "a reply is one line of JSON", *reply);
  }
  return all_accepted;
}

// An interpreter that has run an input, and can reach only that input's files.
struct Scenario {
  explicit Scenario(const Parts& parts)
      : files(parts),
        interpreter({.folder = files.folder(), .root = files.folder()}),
        all_accepted(RunLines(parts.first, interpreter)) {}

  PartFiles files;
  service::Interpreter interpreter;
  bool all_accepted;
};

}  // namespace

bool FuzzCommands(std::string_view input) {
  Scenario scenario(SplitParts(input));
  if (NavigationManager* const world = scenario.interpreter.world()) CheckPlay(*world);
  return scenario.all_accepted;
}

std::string SaveAfter(std::string_view commands) {
  Scenario scenario(SplitParts(commands));
  Require(scenario.interpreter.world() != nullptr, "a seed makes a world");
  return scenario.interpreter.world()->Save();
}

}  // namespace flownav::fuzz

// The target for the command language: a command to a line, and then any files that they name.
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <sstream>
#include <string>

#include "flownav/limits.h"
#include "nav/service/commands/interpreter.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/targets.h"

namespace flownav::fuzz {
namespace {

// Whether a command asks for work that is allowed, but long. What is past a limit is let through,
// since it must be refused at once.
bool AsksForLongWork(const nlohmann::json& command) {
  if (!command.is_object()) return false;
  const auto is_within = [&](const char* key, double low, double high) {
    const auto value = command.find(key);
    return value != command.end() && value->is_number() && *value > low && *value <= high;
  };
  const auto is_wide = [&](const char* key) {
    const auto size = command.find(key);
    if (size == command.end() || !size->is_array()) return false;
    double cells = 1;
    for (const nlohmann::json& side : *size) cells *= side.is_number() ? side.get<double>() : 1;
    return cells > 256 * 256 && cells <= double{kMaxGridSide} * kMaxGridSide;
  };
  return is_within("ticks", 40, 1e7) || is_within("dt", 0.25, kMaxStepSeconds) ||
         is_within("scale", 4, 1e4) || is_wide("size") || is_wide("chunk_size") ||
         (command.contains("path") && is_within("cell_size", 0, 0.25));
}

std::optional<uint64_t> HashOf(service::Interpreter& interpreter) {
  if (interpreter.world() == nullptr) return std::nullopt;
  return interpreter.world()->StateHash();
}

// Returns whether every command was run and accepted.
bool RunLines(std::string_view text, service::Interpreter& interpreter) {
  bool all_accepted = true;
  std::istringstream lines{std::string(text)};
  for (std::string line; std::getline(lines, line);) {
    if (interpreter.world() != nullptr && !IsSmall(interpreter.world()->grid())) return false;
    if (AsksForLongWork(nlohmann::json::parse(line, nullptr, false))) return false;

    const std::optional<uint64_t> hash = HashOf(interpreter);
    absl::StatusOr<std::string> reply = interpreter.RunText(line);
    if (!Accepted(reply.status())) {
      all_accepted = false;
      Require(HashOf(interpreter) == hash, "a refused command changes nothing", line);
      reply = service::ErrorReply(std::string(reply.status().message()));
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

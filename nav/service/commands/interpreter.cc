#include "nav/service/commands/interpreter.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "nav/levels/formats/json_document.h"
#include "nav/levels/formats/text.h"
#include "nav/service/commands/world3d_ops.h"
#include "profiles/within.h"

namespace flownav::service {
namespace {

std::vector<Op> ListOps() {
  std::vector<Op> ops;
  for (const auto family : {WorldOps, MapOps, ProfileOps, TileOps, ExportOps, ObstacleOps, LinkOps,
                            GeometryOps, FieldOps, QueryOps, CacheOps, AgentOps, OrderOps,
                            SensorOps, VisionOps, World3dOps, StateOps, PictureOps}) {
    for (Op& op : family()) {
      op.keys.insert(op.keys.begin(), "op");
      ops.push_back(std::move(op));
    }
  }
  return ops;
}

}  // namespace

Interpreter::Interpreter(const InterpreterOptions& options)
    : context_{.executor = options.executor, .folder = options.folder, .root = options.root} {}

absl::Span<const Op> Interpreter::ops() {
  // Never destroyed, since a thread of the service may still be answering at exit.
  static const auto& all = *new std::vector<Op>(ListOps());
  return all;
}

absl::StatusOr<std::string> Interpreter::Run(const nlohmann::json& command) {
  const Argument argument(command);
  FLOWNAV_ASSIGN_OR_RETURN(const Op* const op, FindOp(argument));
  absl::StatusOr<std::string> reply = RunOp(*op, argument);
  if (reply.ok()) return reply;
  return internal::Within(op->name, reply.status());
}

absl::StatusOr<std::string> Interpreter::RunText(std::string_view command) {
  FLOWNAV_ASSIGN_OR_RETURN(const nlohmann::json document, formats::ParseJsonCommand(command));
  return Run(document);
}

absl::StatusOr<const Op*> Interpreter::FindOp(const Argument& command) {
  if (!command.is_object()) return command.Expected("an object with the key \"op\"");
  FLOWNAV_ASSIGN_OR_RETURN(const std::string name, command["op"].String());
  for (const Op& op : ops()) {
    if (op.name == name) return &op;
  }
  // There are too many to list, so name those that have a word in common with it.
  const std::vector<std::string> words = absl::StrSplit(name.substr(0, 64), '_');
  std::string alike;
  for (const Op& op : ops()) {
    const auto has = [&](const std::string& word) {
      return word.size() >= 3 && op.name.find(word.substr(0, 5)) != std::string_view::npos;
    };
    if (std::ranges::any_of(words, has) && alike.size() < 400)
      alike.append(alike.empty() ? "; like it are " : ", ").append(op.name);
  }
  return absl::InvalidArgumentError(absl::StrFormat(
      "unknown op %s%s; docs/commands.md lists them all", formats::Quote(name), alike));
}

absl::StatusOr<std::string> Interpreter::RunOp(const Op& op, const Argument& command) {
  FLOWNAV_RETURN_IF_ERROR(command.AllowKeys(op.keys));
  if (op.needs_world && !context_.world) {
    return absl::FailedPreconditionError(
        "there is no world yet; start with create, load_map or load");
  }
  Reply reply = {{"ok", true}};
  FLOWNAV_RETURN_IF_ERROR(op.run(context_, command, reply));
  return ReplyText(std::move(reply));
}

std::string ErrorReply(std::string_view error) {
  return ReplyText({{"ok", false}, {"error", error}});
}

}  // namespace flownav::service

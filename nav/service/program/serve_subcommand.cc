#include <filesystem>
#include <system_error>
#include <utility>
#include "absl/strings/str_format.h"
#include "flownav/tbb_executor.h"
#include "nav/service/commands/interpreter.h"
#include "nav/service/http/serve.h"
#include "nav/service/program/subcommands.h"

namespace flownav::service {

absl::Status ServeSubcommand(const ServeOptions& options, const Console& console) {
  const std::filesystem::path root = options.root.value_or(".");
  if (std::error_code ignored; !std::filesystem::is_directory(root, ignored)) {
    return absl::NotFoundError(
        absl::StrFormat("--root %s: there is no such folder", root.string()));
  }
  TbbExecutor executor(options.threads);
  Interpreter interpreter({.executor = &executor, .folder = root, .root = root});
  if (!options.map.path.empty()) {
    // The default root only holds requests in. Whoever starts the service may name a map anywhere.
    FLOWNAV_ASSIGN_OR_RETURN(
        formats::MapSource source,
        ReadMapFlags(options.map, {.executor = &executor, .root = options.root}));
    FLOWNAV_ASSIGN_OR_RETURN(formats::LoadedMap map, OpenMap(source, console));
    interpreter.context().ReplaceWorld(std::move(map), std::move(source));
  }
  return Serve(interpreter, {.port = options.port, .root = root}, console.out);
}

}  // namespace flownav::service

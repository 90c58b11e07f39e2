#include <filesystem>
#include <fstream>

#include "flownav/tbb_executor.h"
#include "nav/levels/formats/read_file.h"
#include "nav/service/commands/interpreter.h"
#include "nav/service/commands/scenario.h"
#include "nav/service/program/subcommands.h"

namespace flownav::service {

absl::Status RunSubcommand(const RunOptions& options, const Console& console) {
  const bool from_file = options.scenario != "-";
  std::ifstream file;
  if (from_file) {
    FLOWNAV_ASSIGN_OR_RETURN(file, formats::OpenFile(options.scenario));
  }
  TbbExecutor executor(options.threads);
  Interpreter interpreter(
      {.executor = &executor, .folder = std::filesystem::path(options.scenario).parent_path()});
  return RunScenario(interpreter, from_file ? file : console.in, console.out);
}

}  // namespace flownav::service

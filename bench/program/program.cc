#include "bench/program/program.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <exception>
#include <ostream>

#include "absl/strings/str_join.h"
#include "bench/maps/generators.h"
#include "bench/program/commands.h"
#include "nav/service/program/shared_options.h"

namespace flownav::bench {
namespace {

CLI::Option* AddNames(CLI::App& command, const std::string& flag, std::vector<std::string>& chosen,
                      const std::vector<std::string>& names) {
  return service::AddRepeated(command, flag, chosen, "Any of " + absl::StrJoin(names, ", "))
      ->delimiter(',')
      ->check(CLI::IsMember(names).description(""))
      ->type_name("A,B");
}

void AddRunOptions(CLI::App& command, BenchOptions& options) {
  Plan& plan = options.plan;
  service::AddCount(
      command, "--seed", 0, INT32_MAX, [&plan](int seed) { plan.seed = seed; },
      "For generated maps, goals and the match; 1 by default");
  service::AddCount(
      command, "--match-seconds", 1, 86'400,
      [&options](int seconds) { options.match_seconds = seconds; },
      "The game time of each match: 300, but 30 in a default run");
  command.add_option("--json", options.json, "Where the results go")
      ->envname("FLOWNAV_BENCH_JSON")
      ->option_text("FILE");
  command.add_option("--html", options.html, "Where the report goes; by default, beside them")
      ->type_name("FILE");
}

void AddMapOptions(CLI::App& app, BenchOptions& options) {
  Plan& plan = options.plan;
  CLI::Option* const files = service::AddMap(app, options.map);
  files->expected(0, -1)->take_all()->allow_extra_args()->each(
      [&options](const std::string& path) { options.files.push_back(path); });
  service::AddProfile(app, options.profile, "The profile of each MAP to measure; 0 by default");
  CLI::Option* const sizes =
      app.add_option("--sizes", plan.sizes, "Sides of generated maps; 256,512,...,16384 by default")
          ->allow_extra_args(false)
          ->delimiter(',')
          ->transform(service::InDecimal())
          ->check(CLI::Range(kLeastGeneratedSide, kMaxGridSide).description(""))
          ->type_name("N,N");
  CLI::Option* const kinds = AddNames(app, "--kinds", plan.kinds, KindNames());
  app.add_flag("--files-only", options.files_only, "Generate no maps")
      ->needs(files)
      ->excludes(sizes, kinds)
      ->option_text(" ");
  AddNames(app, "--measures", plan.measures, MeasureNames());
  std::vector<std::string> peers = PeerNames();
  peers.emplace_back("none");
  AddNames(app, "--peers", plan.peers, peers);
  app.add_flag("--full", plan.full, "Run slow peers and maps at every size, which can take hours");
  AddRunOptions(app, options);
  app.footer(
      R"(With --sizes, --kinds or --files-only, the fixed scenes (match, armies, quality, catalogue) run only
if --measures names them. FLOWNAV_DATA may name a folder that holds movingai/, for the catalogue.
The exit status is 1 if a check fails. docs/benchmarks.md says more.

Examples:
  flownav_bench --sizes 256,1024 --kinds rts,maze
  flownav_bench island.tmx --blocked Walls --files-only --json island.json)");
}

}  // namespace

int RunBench(std::vector<std::string> arguments, const service::Console& console) {
  CLI::App app("Measures flownav beside its peers, on generated maps and on yours.",
               "flownav_bench");
  app.require_subcommand(0, 1);
  BenchOptions options;
  options.command_line = "flownav_bench";
  for (const std::string& argument : arguments) options.command_line += " " + argument;

  CLI::App* const targets = app.add_subcommand("targets", "Run the fixed scenes that have targets");
  CLI::App* const baseline = app.add_subcommand("baseline", "Run today's code and 0.1.0 by turns");
  for (CLI::App* const command : {targets, baseline}) {
    command->add_option("NAME", options.scenes, "Only scenes with any of these in their names")
        ->type_name("");
    command->add_flag("--list", options.list, "Print their names instead");
    AddRunOptions(*command, options);
  }
  baseline->add_option("--against", options.against, "Another build's flownav_driver instead")
      ->type_name("FILE");

  CompareOptions comparison;
  CLI::App* const compare = app.add_subcommand("compare", "Show what changed between two runs");
  compare->add_option("BEFORE", comparison.before, "A file of results")->required()->type_name("");
  compare->add_option("AFTER", comparison.after, "Another")->required()->type_name("");
  service::AddCount(
      *compare, "--percent", 0, 1000, [&](int percent) { comparison.percent = percent; },
      "The least change to list; 10 by default");

  // Last, or the subcommands would inherit its footer.
  AddMapOptions(app, options);

  const std::string first = arguments.empty() ? "" : arguments.front();
  try {
    std::ranges::reverse(arguments);  // CLI11 takes them from the back.
    app.parse(arguments);
    for (const CLI::App* const command : app.get_subcommands()) {
      if (command->get_name() == first) continue;
      throw CLI::ValidationError(command->get_name() + " must come before any option or map");
    }
  } catch (const CLI::ParseError& error) {
    return app.exit(error, console.out, console.err) == 0 ? 0 : 2;
  }
  try {
    const bool passed = compare->parsed()    ? CompareCommand(comparison, console)
                        : targets->parsed()  ? TargetsCommand(options, console)
                        : baseline->parsed() ? BaselineCommand(options, console)
                                             : MapsCommand(options, console);
    return passed ? 0 : 1;
  } catch (const std::exception& error) {
    console.err << "flownav_bench: " << error.what() << "\n";
    return 2;
  }
}

}  // namespace flownav::bench

#include "nav/service/program/program.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <functional>
#include <memory>
#include <ostream>

#include "flownav/version.h"
#include "nav/service/program/shared_options.h"
#include "nav/service/program/subcommands.h"

namespace flownav::service {
namespace {

// What the parsed command line asks for.
using Action = std::function<absl::Status(const Console&)>;

template <class Options>
std::pair<CLI::App*, Options*> AddSubcommand(CLI::App& app, const std::string& name,
                                             const std::string& description, Action& action,
                                             absl::Status (*run)(const Options&, const Console&)) {
  const auto options = std::make_shared<Options>();
  CLI::App* const command = app.add_subcommand(name, description);
  command->callback([&action, options, run] {
    action = [options, run](const Console& console) { return run(*options, console); };
  });
  return {command, options.get()};
}

void AddInfo(CLI::App& app, Action& action) {
  const auto [command, options] = AddSubcommand(
      app, "info", "Show what a map holds, and what blocks or costs in it", action, InfoSubcommand);
  AddMap(*command, options->map)->required();
  command->add_flag("--objects", options->all_objects, "List every object, not just the first 20");
  AddProfile(*command, options->profile, "The profile to draw; 0 by default");
  AddReportOptions(*command, options->report, "Draw the map to this file");
  command->footer(
      R"(It lists the names that --blocked and --cost take. docs/maps.md gives the rules.

Example:
  flownav info island.tmx --blocked Trees --cost swamp=3 --blocked-for 1:Land --png island.png)");
}

void AddField(CLI::App& app, Action& action) {
  const auto [command, options] =
      AddSubcommand(app, "field", "Solve a flow field on a map: costs, timing and a picture",
                    action, FieldSubcommand);
  AddMap(*command, options->map)->required();
  AddRepeated(*command, "--goal", options->goals, "Where routes end; of several, the cheapest")
      ->required()
      ->type_name("GOAL");
  AddRepeated(*command, "--from", options->starts, "Give the cost and the route from here")
      ->type_name("X,Y");
  command
      ->add_option_function<std::string>(
          "--metric",
          [&metric = options->metric](const std::string& name) {
            if (name != "any_angle" && name != "octile") {
              throw CLI::ValidationError("--metric", "expected any_angle or octile, not " + name);
            }
            metric = name == "octile" ? Metric::kOctile : Metric::kAnyAngle;
          },
          "any_angle (the default) or octile")
      ->type_name("NAME");
  AddProfile(*command, options->profile, "The unit's profile; 0 by default");
  command->add_option("--radius", options->radius, "The unit's radius; 0 by default")
      ->type_name("R");
  AddRepeated(*command, "--obstacle", options->obstacles, "Add an obstacle to the map")
      ->type_name("SHAPE");
  command->add_option("--preview", options->preview, "What it would do to the routes from --from")
      ->needs("--from")
      ->option_text("SHAPE");
  AddReportOptions(*command, options->report, "Draw the field to this file");
  command->footer(
      R"(Positions are in world units: the pixels of a Tiled or LDtk map, and the cells of any other.
--goal, --from and --obstacle may be repeated.

SHAPE, centred on X,Y. With @COST after it, it is terrain of that cost and blocks nothing.
  rect:X,Y,WIDTH,HEIGHT
  circle:X,Y,RADIUS

GOAL. With @COST after it, that is added to each route that ends there.
  X,Y                         a point
  rect:... or circle:...      anywhere in a shape
  rim:N                       next to an --obstacle; the first is 0
  away:X,Y,DISTANCE           at least this far from a point

Examples:
  flownav field keep.map --goal 200,40 --from 12,90 --png keep.png
  flownav field keep.map --obstacle rect:80,60,6,4 --goal rim:0 --goal 9,9@50 --radius 1)");
}

void AddVerify(CLI::App& app, Action& action) {
  const auto [command, options] = AddSubcommand(
      app, "verify", "Check fields against published lengths and the reference solver", action,
      VerifySubcommand);
  AddMap(*command, options->map)->required();
  command->add_option("SCEN", options->scenario, "Its Moving AI .scen file")
      ->required()
      ->type_name("");
  AddCount(
      *command, "--rows", 1, INT32_MAX, [&rows = options->rows](int count) { rows = count; },
      "Check this many rows, evenly spread; all by default");
  AddCount(
      *command, "--fields", 0, INT32_MAX,
      [&fields = options->fields](int count) { fields = count; },
      "Compare this many whole fields in each metric; 3 by default");
  AddThreads(*command, options->threads);
  command->footer(
      R"(A row's octile cost must be within 0.01 plus 1e-5 of its length. Whole fields must equal the
reference solver's, bit for bit. The exit status is 1 after a mismatch.)");
}

void AddRun(CLI::App& app, Action& action) {
  const auto [command, options] =
      AddSubcommand(app, "run", "Run JSON commands, one to a line", action, RunSubcommand);
  command->add_option("FILE", options->scenario, "The scenario, or - for standard input")
      ->required()
      ->type_name("");
  AddThreads(*command, options->threads);
  command->footer(
      R"(Each command gets one line in reply. After an error the world is unchanged and the next line is
read; the exit status is then 1. docs/commands.md lists the ops.

Example:
  {"op": "create", "width": 64, "height": 32}
  {"op": "block", "cell": [31, 0], "size": [2, 24]}
  {"op": "sample", "goal": [60.5, 4.5], "from": [[2.5, 4.5]]})");
}

void AddServe(CLI::App& app, Action& action) {
  const auto [command, options] =
      AddSubcommand(app, "serve", "Take commands over HTTP on this machine, and offer the sandbox",
                    action, ServeSubcommand);
  AddMap(*command, options->map);
  AddCount(
      *command, "--port", 0, 65535, [&port = options->port](int number) { port = number; },
      std::to_string(kDefaultPort) + " by default; 0 picks a free one");
  command
      ->add_option("--root", options->root,
                   "Use no file outside this folder; the working folder by default")
      ->type_name("FOLDER");
  AddThreads(*command, options->threads);
  command->footer(
      "It prints its address, and runs until it is interrupted. docs/service.md describes it.");
}

void AddDemo(CLI::App& app, Action& action) {
  const auto [command, options] = AddSubcommand(
      app, "demo", "March an army across a built-in map, and draw it", action, DemoSubcommand);
  AddReportOptions(*command, options->report, "Where the picture goes; demo.png by default");
  command->add_option("--save-map", options->save_map, "Also write its walls as a Moving AI map")
      ->type_name("FILE");
}

}  // namespace

int RunProgram(std::vector<std::string> arguments, const Console& console) {
  CLI::App app("flownav: exact flow fields for real-time strategy games.", "flownav");
  app.set_version_flag("--version", "flownav " + std::string(kVersion),
                       "Print the version and exit");
  app.require_subcommand(0, 1);
  Action action;
  AddInfo(app, action);
  AddField(app, action);
  AddVerify(app, action);
  AddRun(app, action);
  AddServe(app, action);
  AddDemo(app, action);
  app.footer("Start with `flownav demo`. `flownav SUBCOMMAND --help` describes each one.");

  try {
    std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back.
    app.parse(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error, console.out, console.err) == 0 ? kExitSuccess : kExitUsage;
  }
  if (!action) {
    console.err << app.help();
    return kExitUsage;
  }

  absl::Status status = action(console);
  if (!console.out.flush()) status = absl::UnavailableError("cannot write to standard output");
  if (status.ok()) return kExitSuccess;
  console.err << "flownav: " << status.message() << '\n';
  return kExitFailure;
}

}  // namespace flownav::service

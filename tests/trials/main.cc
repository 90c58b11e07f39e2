// The command line of flownav_trials. docs/trials.md describes the program.
#include <CLI/CLI.hpp>

#include "tests/trials/run.h"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  flownav::trials::RunOptions options;
  CLI::App app("Plays seeded random scenes, and judges them by the manual.", "flownav_trials");
  app.option_defaults()->always_capture_default()->take_last();
  CLI::Option* kind = app.add_option("--kind", options.kind, "Play only this kind of scene")
                          ->check(CLI::IsMember(flownav::trials::KindNames()));
  app.add_option("--count", options.count,
                 "Scenes of that kind; or lone trips, with the other kinds in proportion")
      ->check(CLI::Range(1, 100'000'000));
  app.add_option("--seed", options.seed, "Each seed gives other maps and scenes");
  app.add_option("--jobs", options.jobs, "Threads, or 0 for one on each core")
      ->check(CLI::Range(0, 1024));
  app.add_option("--out", options.out, "A folder for the scenarios of failures");
  app.add_option("--keep", options.keep, "How many failures of each check to write")
      ->check(CLI::Range(0, 1000));
  CLI::Option* trial =
      app.add_option("--trial", options.trial, "Play only this number, and print every tick")
          ->check(CLI::Range(0, 100'000'000))
          ->needs(kind);
  app.add_option("--unit", options.unit, "The unit to print, from 0; by default the one at fault")
      ->check(CLI::Range(0, 1'000'000))
      ->needs(trial);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return flownav::trials::Run(options);
}

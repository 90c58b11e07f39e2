#include "tests/fuzz/targets.h"

#include <filesystem>

#include "nav/levels/formats/read_file.h"
#include "tests/fuzz/checks.h"
#include "tests/support/paths.h"

namespace flownav::fuzz {
namespace {

Inputs ReadInputs(std::string_view kind, std::string_view target) {
  const std::filesystem::path folder =
      std::filesystem::path(test::SourceFolder()) / "tests/fuzz" / kind / target;
  Inputs inputs;
  if (!std::filesystem::exists(folder)) return inputs;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    inputs[file.path().filename()] = Must(formats::ReadFile(file.path()), "an input can be read");
  }
  return inputs;
}

}  // namespace

Inputs SeedsOf(const Target& target) {
  Inputs seeds = ReadInputs("seeds", target.name);
  if (target.run != FuzzSave && target.run != FuzzService) return seeds;
  for (const auto& [name, input] : ReadInputs("seeds", "commands")) {
    seeds["commands_" + name] = input;
  }
  if (target.run != FuzzSave) return seeds;
  for (auto& [name, input] : seeds) input = SaveAsParts(SaveAfter(input));
  // The fixtures have every format version, and every phase of an agent.
  const auto fixtures = std::filesystem::path(test::SourceFolder()) / "tests/nav/state";
  for (const auto& file : std::filesystem::directory_iterator(fixtures)) {
    if (file.path().extension() != ".save") continue;
    seeds[file.path().stem()] =
        SectionsAsParts(Must(formats::ReadFile(file.path()), "a fixture can be read"));
  }
  return seeds;
}

Inputs FindingsOf(const Target& target) { return ReadInputs("findings", target.name); }

}  // namespace flownav::fuzz

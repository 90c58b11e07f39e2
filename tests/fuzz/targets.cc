#include "tests/fuzz/targets.h"

#include <filesystem>

#include "profiles/formats/read_file.h"
#include "tests/fuzz/checks.h"

namespace flownav::fuzz {
namespace {

Inputs ReadInputs(std::string_view kind, std::string_view target) {
  const std::filesystem::path folder = std::filesystem::path(FLOWNAV_FUZZ_FOLDER) / kind / target;
  Inputs inputs;
  if (!std::filesystem::exists(folder)) return inputs;
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    inputs[file.path().filename()] = Must(formats::ReadFile(file.path()), "an input can be read");
  }
  return inputs;
}

}  // namespace

Inputs SeedsOf(const Target& target) {
  if (target.run != FuzzSave) return ReadInputs("seeds", target.name);
  Inputs seeds = ReadInputs("seeds", "commands");
  for (auto& [name, input] : seeds) input = SaveAsParts(SaveAfter(input));
  return seeds;
}

Inputs FindingsOf(const Target& target) { return ReadInputs("findings", target.name); }

}  // namespace flownav::fuzz

// Gives one target to libFuzzer, which leaves arguments that start with two dashes to us.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <string_view>

#include "tests/fuzz/targets.h"

namespace {

constexpr size_t kInputsToAFullRun = 8;

const flownav::fuzz::Target* chosen = nullptr;

// What follows `prefix` in the argument that starts with it, or nothing.
std::string_view FlagValue(char** arguments, std::string_view prefix) {
  for (; *arguments != nullptr; ++arguments) {
    const std::string_view argument = *arguments;
    if (argument.starts_with(prefix)) return argument.substr(prefix.size());
  }
  return {};
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** argv) {
  for (const flownav::fuzz::Target& target : flownav::fuzz::kTargets) {
    if (target.name == FlagValue(*argv, "--target=")) chosen = &target;
  }
  if (chosen == nullptr) {
    std::cerr
        << "Usage: flownav_fuzz --target=NAME [--write_seeds=FOLDER] [LIBFUZZER ARGUMENT]...\n"
           "The targets are:";
    for (const flownav::fuzz::Target& target : flownav::fuzz::kTargets) {
      std::cerr << ' ' << target.name;
    }
    std::cerr << '\n';
    std::exit(2);
  }
  if (const std::filesystem::path folder = FlagValue(*argv, "--write_seeds="); !folder.empty()) {
    for (const auto& [name, input] : SeedsOf(*chosen)) {
      std::ofstream(folder / name, std::ios::binary) << input;
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  // The input itself decides, so that it does the same when it is run again.
  const bool skims =
      chosen->skim != nullptr && std::hash<std::string_view>()(input) % kInputsToAFullRun != 0;
  (skims ? chosen->skim : chosen->run)(input);
  return 0;
}

// The fuzz targets. Each gives any bytes to one reader, and aborts if a promise is broken.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>

namespace flownav::fuzz {

// Each returns whether the reader took all of the input.
bool FuzzMovingAi(std::string_view input);
bool FuzzMap(std::string_view input);
bool FuzzPng(std::string_view input);
bool FuzzScene(std::string_view input);
bool FuzzSave(std::string_view input);
bool FuzzCommands(std::string_view input);
bool FuzzService(std::string_view input);
bool FuzzPlaces(std::string_view input);

// As FuzzCommands, but it stops at the first refusal, and neither saves nor plays the world.
bool SkimCommands(std::string_view input);

struct Target {
  std::string_view name;
  bool (*run)(std::string_view input);
  // A quick part of `run`, which is all that a search does with most inputs.
  bool (*skim)(std::string_view input) = nullptr;
};

// LoadMap tells the format by the content, so some differ only in their seeds and dictionaries.
inline constexpr std::array<Target, 11> kTargets = {{{"commands", FuzzCommands, SkimCommands},
                                                     {"csv", FuzzMap},
                                                     {"ldtk", FuzzMap},
                                                     {"moving_ai", FuzzMovingAi},
                                                     {"places", FuzzPlaces},
                                                     {"png", FuzzPng},
                                                     {"save", FuzzSave},
                                                     {"scene", FuzzScene},
                                                     {"service", FuzzService},
                                                     {"tiled_json", FuzzMap},
                                                     {"tiled_xml", FuzzMap}}};

using Inputs = std::map<std::string, std::string>;  // By name.

// Good inputs for a search to start from. Those of "save" are the worlds that its own scenarios and
// the seeds of "commands" make, so they follow the format; "service" has the latter too.
Inputs SeedsOf(const Target& target);
// Inputs that once found a fault.
Inputs FindingsOf(const Target& target);

// The save of the world that an input of FuzzCommands makes.
std::string SaveAfter(std::string_view commands);
// A good save as an input of FuzzSave: as it is, or written again with its 3D records as parts.
std::string SectionsAsParts(std::string_view save);
std::string SaveAsParts(std::string_view save);
// The sections of such an input, sealed as a save.
std::string PartsAsSave(std::string_view input);

}  // namespace flownav::fuzz

// What is measured against size, and how the report explains each.
#pragma once

#include <array>
#include <string_view>

namespace flownav::bench {

// The subject that peers are held against. Other views of flownav start with the same word.
inline constexpr std::string_view kFlownav = "flownav";

struct Quantity {
  std::string_view id;
  std::string_view title;
  std::string_view unit;
  std::string_view method;
  // If set, it is also plotted for each cell, in this unit, which is a millionth of the other.
  std::string_view cell_unit = {};
  std::string_view size_label = "cells a side";
};

inline constexpr Quantity kWholeField = {
    "whole_field", "A whole field", "ms",
    "GetField and SolveAll for a new goal: octile, unless it says any-angle. Memory is warm, for "
    "flownav and its peers alike, except in the first field of a world. Peers solve the same "
    "graph, and their set-up is not timed. Every cell of every field is checked.",
    "ns"};
inline constexpr Quantity kNearSample = {
    "near_sample", "The first sample, 100 cells from the goal", "ms",
    "GetField and one Sample of a new octile field, as when an order is given. A* finds the one "
    "route, and no field that other units could share. Each cost is checked."};
inline constexpr Quantity kFarSample = {"far_sample", "The first sample, anywhere on the map", "ms",
                                        "The same, from a random place."};
inline constexpr Quantity kRepair = {
    "repair", "Repair", "ms",
    "A 4x4 building placed or removed at random, and then SolveAll of a solved octile field. The "
    "peers have no repair, so for them this costs a whole field."};
inline constexpr Quantity kWriteCells = {
    "write_cells", "Rasterising the map", "ms",
    "WriteCells of the whole map into a new world. The cells are read back.", "ns"};
inline constexpr Quantity kPlaceObstacle = {
    "place_obstacle", "Rasterising an obstacle", "us",
    "AddObstacle of a turned shape 4 to 12 cells across, at a random place. Its footprint is held "
    "against the distance from each cell to the shape."};
inline constexpr Quantity kCrowdTick = {
    "crowd_tick", "A tick of a squad on the march", "ms",
    "Up to 500 agents bound for a place 120 cells away. flownav's first tick includes the order "
    "and its field. DetourCrowd gets a Recast mesh of that ground and all its paths, untimed."};
inline constexpr Quantity kMemory = {
    "memory", "Memory for the map and one whole field", "MB",
    "For flownav, the sum of the profile's and the field's own counts, which leave out the terrain "
    "that all fields share. Resident is how much the process grew, so it has that too, and is the "
    "one to hold against a peer's graph and arrays.",
    "bytes"};
inline constexpr Quantity kArmiesTick = {
    "armies_tick",
    "A tick of two armies",
    "ms",
    "Two packed armies walk into each other on open ground, for 240 ticks. flownav's time includes "
    "its fields. DetourCrowd gets a mesh of one polygon and all its paths, untimed.",
    "",
    "agents"};

// Scenes whose names are this, a place, a slash and a subject have a table of their own.
inline constexpr std::string_view kQualityPrefix = "quality/";
inline constexpr std::string_view kQualityMethod =
    "Lower is better. Time is that of the last unit, over that of the farthest one alone, and a "
    "scene is given up at 4. Length is that of the army when its first unit finishes, over the "
    "root of its count. Overlap is each unit's deepest, as a share of its width, and a unit is "
    "stuck if it is within a cell of where it was 5 seconds ago; both are means in the worst "
    "second.";

inline constexpr std::array kQuantities = {kWholeField, kNearSample, kFarSample,
                                           kRepair,     kWriteCells, kPlaceObstacle,
                                           kCrowdTick,  kArmiesTick, kMemory};

}  // namespace flownav::bench

// What many trials of one kind came to.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/trials/oracle.h"

namespace flownav::trials {

// `verdicts` are in the order of their trials' numbers, from 0.
std::string Summarise(std::string_view kind, const std::vector<Verdict>& verdicts);

// The numbers of the first `count` trials that fail a check, and of the latest trips, by their
// time over their bound.
std::vector<int> FirstFailures(const std::vector<Verdict>& verdicts, Check check, size_t count);
std::vector<int> LatestTrips(const std::vector<Verdict>& verdicts, size_t count);

// False if any has a fault, or too many trips are late.
bool Passes(const std::vector<Verdict>& verdicts);

}  // namespace flownav::trials

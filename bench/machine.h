// What the system tells of itself and of this process. Sizes are 0 where it does not tell.
#pragma once

#include <string>

namespace flownav::bench {

// The vector instructions that solve fields here.
std::string InstructionSet();
std::string ProcessorName();
std::string SystemName();

// The machine's memory, or its container's limit if that is less.
double InstalledBytes();
double ResidentBytes();
double PeakResidentBytes();

// Hands freed memory back to the system, so that what comes next is seen to take its own.
void ReleaseFreeMemory();

}  // namespace flownav::bench

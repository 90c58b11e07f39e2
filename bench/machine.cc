#include "bench/machine.h"

#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "absl/strings/ascii.h"
#include "flownav/navigation_manager.h"

namespace flownav::bench {
namespace {

// From a file of lines such as "key: value". Empty if it has none.
std::string ReadProperty(const char* path, const std::string& key) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (!line.starts_with(key)) continue;
    return std::string(absl::StripAsciiWhitespace(line.substr(line.find(':') + 1)));
  }
  return "";
}

double StatusBytes(const std::string& key) {
  return 1024 * std::strtod(ReadProperty("/proc/self/status", key).c_str(), nullptr);
}

}  // namespace

std::string InstructionSet() {
  NavigationManager world = NavigationManager::Create({.width = 1, .height = 1}).value();
  return std::string(world.fields().instruction_set());
}

std::string ProcessorName() {
  const std::string name = ReadProperty("/proc/cpuinfo", "model name");
  return name.empty() ? "an unnamed processor" : name;
}

std::string SystemName() {
  utsname names = {};
  uname(&names);
  return std::string(names.sysname) + " " + names.machine;
}

double InstalledBytes() {
  double bytes = std::max(0.0, static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
                                   static_cast<double>(sysconf(_SC_PAGESIZE)));
  // Past a container's limit the process is killed, and the whole run is lost.
  for (const char* path :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    double limit = 0;
    if (std::ifstream(path) >> limit) bytes = std::min(bytes, limit);
  }
  return bytes;
}

double ResidentBytes() { return StatusBytes("VmRSS"); }
double PeakResidentBytes() { return StatusBytes("VmHWM"); }

void ReleaseFreeMemory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace flownav::bench

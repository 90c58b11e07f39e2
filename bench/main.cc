// flownav_bench: flownav beside its peers, in one run. Choose parts with --benchmark_filter.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <exception>
#include <iostream>
#include <string_view>
#include <vector>

#include "bench/benchmarks.h"

namespace flownav::bench {
namespace {

void PrintHelp() {
  std::cout
      << "Measures flownav beside its peers, and exits with 1 if an answer is wrong.\n"
         "Set FLOWNAV_DATA to a folder that holds movingai/ to add those maps.\n\n"
         "Families, for --benchmark_filter:\n"
         "  large_world  a short order on 16384x16384 against 512x512, and peak memory\n"
         "  whole        whole octile fields against three Dijkstra solvers, and memory\n"
         "  any_angle    whole any-angle fields against octile ones\n"
         "  sample       the first sample of a field, and one in solved ground\n"
         "  repair       a building placed or removed, against a fresh solve\n"
         "  threads      32 fields on two threads against one\n"
         "  route        the length walked along a field, against Theta*\n"
         "  crowd        a tick of two armies: against DetourCrowd, tenfold, 2 threads, at rest\n"
         "  rollback     StateHash, Snapshot and Restore against a tick\n"
         "  obstacles    moving a building, and a sight ray, among 100,000 against 1,000\n"
         "  streaming    an idle Sync, and one after an edit, on 16384x16384 against 512x512\n\n";
  benchmark::PrintDefaultHelp();
}

bool AsksForMachineFormat(std::string_view argument) {
  return argument == "--benchmark_format=json" || argument == "--benchmark_format=csv";
}

int Run(int argc, char** argv) {
  std::ostream& out = std::any_of(argv, argv + argc, AsksForMachineFormat) ? std::cerr : std::cout;
  benchmark::Initialize(&argc, argv, PrintHelp);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("instruction_set", InstructionSet());

  const std::vector<MapSource> maps = ListMaps();
  Summary summary;
  // This one reads the peak memory of the process, so it goes before any that would raise it.
  AddLargeWorldBenchmarks(summary);
  AddWholeFieldBenchmarks(maps, summary);
  AddLiveFieldBenchmarks(maps, summary);
  AddRouteBenchmarks(maps, summary);
  AddCrowdBenchmarks(summary);
  AddRollbackBenchmarks(summary);
  AddObstacleBenchmarks(summary);
  AddStreamingBenchmarks(summary);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  summary.Print(out);
  return summary.failed() ? 1 : 0;
}

}  // namespace
}  // namespace flownav::bench

int main(int argc, char** argv) {
  try {
    return flownav::bench::Run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "flownav_bench: " << error.what() << "\n";
    return 2;
  }
}

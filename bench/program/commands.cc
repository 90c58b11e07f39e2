#include "bench/program/commands.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "absl/strings/str_cat.h"
#include "bench/baseline/baseline.h"
#include "bench/maps/generators.h"
#include "bench/peers/detour_crowd.h"
#include "bench/peers/field_peer.h"
#include "bench/program/run.h"
#include "bench/results/compare.h"
#include "bench/results/json_file.h"
#include "bench/results/report.h"
#include "bench/results/tables.h"
#include "bench/timing.h"
#include "nav/levels/formats/read_file.h"
#include "nav/service/commands/write_file.h"

namespace flownav::bench {
namespace {

namespace fs = std::filesystem;

template <class Value>
Value ValueOrThrow(absl::StatusOr<Value> value) {
  Require(value.status());
  return *std::move(value);
}

bool IsSameFile(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  return a.lexically_normal() == b.lexically_normal() || fs::equivalent(a, b, ignored);
}

Map ReadMapFile(const service::MapFlags& flags, uint8_t profile, const service::Console& console) {
  formats::LoadedMap loaded = ValueOrThrow(service::OpenMap(flags, console));
  service::WarnOfProfileWithoutRules(loaded, profile, console);
  Map map = CopyOf(loaded.world.GetProfile(profile));
  Check(map.HasOpenCell(), flags.path + ": every cell is blocked, so there is nothing to measure");
  return map;
}

// Reads each once, to find any fault now.
std::vector<MapFile> CheckMapFiles(const BenchOptions& options, const service::Console& console) {
  std::vector<MapFile> files;
  for (const std::string& path : options.files) {
    Check(std::ranges::count(options.files, path) == 1, path + " is named twice");
    service::MapFlags flags = options.map;
    flags.path = path;
    ReadMapFile(flags, options.profile, console);
    // A short name lets runs from different folders be compared, but it must be its own.
    const std::string name = fs::path(path).filename().string();
    const auto namesakes = std::ranges::count_if(
        options.files, [&](const fs::path& other) { return other.filename() == name; });
    const bool taken = namesakes > 1 || fs::path(name).extension().empty();
    files.push_back(
        {taken ? (fs::path(".") / path).string() : name, [flags, profile = options.profile] {
           std::stringstream unread;
           return ReadMapFile(flags, profile, {unread, unread, unread});
         }});
  }
  return files;
}

Plan WithDefaults(const BenchOptions& options) {
  Plan plan = options.plan;
  const bool chooses_maps = !plan.kinds.empty() || !plan.sizes.empty() || options.files_only;
  plan.every_size = plan.full || chooses_maps;
  plan.match_seconds = options.match_seconds.value_or(kWholeMatchSeconds);
  if (plan.measures.empty()) plan.measures = chooses_maps ? kMapMeasures : MeasureNames();
  if (plan.kinds.empty() && !options.files_only) plan.kinds = KindNames();
  if (plan.sizes.empty()) plan.sizes = {256, 512, 1024, 2048, 4096, 8192, kMaxGridSide};
  if (plan.peers.empty()) plan.peers = PeerNames();
  std::ranges::sort(plan.sizes);
  plan.sizes.erase(std::unique(plan.sizes.begin(), plan.sizes.end()), plan.sizes.end());
  return plan;
}

// Finding out after the run would lose it.
void CheckOutput(const std::string& flag, const fs::path& path,
                 const std::vector<std::string>& inputs) {
  const std::string named = flag + " " + path.string() + ": ";
  for (const std::string& input : inputs) {
    Check(!IsSameFile(path, input), absl::StrCat(named, "that would replace ", input));
  }
  std::error_code ignored;
  const bool existed = fs::exists(fs::symlink_status(path, ignored));
  const bool opened = std::ofstream(path, std::ios::app).is_open();
  Check(opened, named + std::strerror(errno));
  if (!existed) fs::remove(path, ignored);
}

bool RunAndReport(const std::vector<Job>& jobs, const BenchOptions& options,
                  const service::Console& console) {
  const std::string html = options.html.empty()
                               ? fs::path(options.json).replace_extension(".html").string()
                               : options.html;
  std::vector<std::string> taken = options.files;
  CheckOutput("--json", options.json, taken);
  taken.push_back(options.json);
  CheckOutput("--html", html, taken);

  Results results = RunJobs(jobs, options.plan.seed, console);
  results.run.command = options.command_line;
  Print(results, console.out);
  Require(service::WriteFileAtomically(options.json, FormatResults(results)));
  Require(service::WriteFileAtomically(html, FormatReport(results)));
  console.out << "\nResults: " << options.json << "\nReport:  " << html << "\n";
  return results.wrong.empty();
}

bool RunNamed(std::vector<Job> jobs, const BenchOptions& options, const service::Console& console) {
  const auto holds = [](const Job& job, const std::string& part) {
    return job.name.find(part) != std::string::npos;
  };
  for (const std::string& part : options.scenes) {
    Check(std::ranges::any_of(jobs, [&](const Job& job) { return holds(job, part); }),
          "no scene has \"" + part + "\" in its name; --list shows them");
  }
  std::erase_if(jobs, [&](const Job& job) {
    return !options.scenes.empty() &&
           std::ranges::none_of(options.scenes, [&](const auto& part) { return holds(job, part); });
  });
  if (!options.list) return RunAndReport(jobs, options, console);
  for (const Job& job : jobs) console.out << job.name << "\n";
  return true;
}

}  // namespace

std::vector<std::string> KindNames() {
  std::vector<std::string> names;
  names.reserve(kMapKinds.size());
  for (const MapKind& kind : kMapKinds) names.emplace_back(kind.name);
  return names;
}

std::vector<std::string> MeasureNames() {
  std::vector<std::string> names = kMapMeasures;
  names.insert(names.end(), kSceneMeasures.begin(), kSceneMeasures.end());
  return names;
}

std::vector<std::string> PeerNames() {
  std::vector<std::string> names = {std::string(kDetourFlag)};
  for (const FieldPeerKind& kind : kFieldPeers) names.emplace_back(kind.flag);
  return names;
}

bool MapsCommand(const BenchOptions& options, const service::Console& console) {
  Plan plan = WithDefaults(options);
  // A whole match would take a third of a default run.
  if (!options.match_seconds && options.plan.measures.empty() && !plan.full)
    plan.match_seconds = 30;
  Check(options.files.empty() ||
            std::ranges::find_first_of(plan.measures, kMapMeasures) != plan.measures.end(),
        "--measures names nothing that is measured on map files");
  plan.files = CheckMapFiles(options, console);
  return RunAndReport(PlannedJobs(plan), options, console);
}

bool TargetsCommand(const BenchOptions& options, const service::Console& console) {
  return RunNamed(TargetJobs(WithDefaults(options)), options, console);
}

bool BaselineCommand(const BenchOptions& options, const service::Console& console) {
  Drivers drivers = BuiltDrivers();
  if (!options.against.empty()) drivers.baseline = options.against;
  for (const std::string& path : {drivers.today, drivers.baseline}) {
    Check(options.list || fs::is_regular_file(path),
          "there is no driver at " + path + "; `./dev bench baseline` builds that of 0.1.0");
  }
  return RunNamed(BaselineJobs(WithDefaults(options), drivers), options, console);
}

bool CompareCommand(const CompareOptions& options, const service::Console& console) {
  const auto read = [](const std::string& path) {
    return ValueOrThrow(ParseResults(ValueOrThrow(formats::ReadFile(path)), path));
  };
  const Results before = read(options.before);
  const absl::StatusOr<Comparison> comparison = Compare(before, read(options.after));
  Check(comparison.ok(), "cannot compare " + options.before + " with " + options.after + ": " +
                             std::string(comparison.status().message()));
  Print(*comparison, options.percent, console.out);
  return comparison->wrong.empty();
}

}  // namespace flownav::bench

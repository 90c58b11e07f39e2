// How well armies move, beside DetourCrowd on the same scenes.
#include "bench/measures/quality.h"

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bench/peers/field_peer.h"
#include "bench/targets/targets.h"

namespace flownav::bench {
namespace {

// The armies are small, since DetourCrowd's ticks are long. It has no way to hold a unit in its
// place, so there is no plug.
constexpr std::pair<const char*, int> kQualityScenes[] = {
    {"open", 400},  {"corner", 400}, {"zigzag", 400}, {"hairpin", 300},
    {"doors", 400}, {"door", 400},   {"clash", 200},  {"counterflow", 200}};

void JudgeAndRecord(Recorder& recorder, const std::string& name, std::string_view subject,
                    const TrafficScene& scene, const CrowdMaker& make) {
  recorder.Stage(subject);
  const Quality quality = JudgeQuality(scene, make);
  recorder.results().scenes.push_back({.name = absl::StrCat(name, "/", std::string(subject)),
                                       .details = {{"time_over_lone", quality.time},
                                                   {"length", quality.length},
                                                   {"overlap", quality.overlap},
                                                   {"stuck_share", quality.stuck},
                                                   {"missing", quality.missing},
                                                   {"ms", 1e3 * quality.tick_seconds}}});
  Check(subject != kFlownav || quality.missing == 0,
        absl::StrCat(quality.missing, " units do not arrive"));
}

void CompareQuality(Recorder& recorder, const std::string& name, const TrafficScene& traffic,
                    bool with_detour) {
  JudgeAndRecord(recorder, name, kFlownav, traffic, MakeFlownavCrowd);
  if (!with_detour) return;
  try {
    // Separation trades time for room, so neither setting is the fair one alone.
    for (const bool separation : {false, true}) {
      JudgeAndRecord(
          recorder, name, std::string(kDetourName) + (separation ? " with separation" : ""),
          traffic,
          [separation](const TrafficScene& scene) { return MakeDetourCrowd(scene, separation); });
    }
  } catch (const PeerUnavailable& reason) {
    recorder.LeaveOut(kDetourName, reason.what(), name);
  }
}

}  // namespace

void AddQualityScenes(const Plan& plan, std::vector<Job>& jobs) {
  for (const auto& row : kQualityScenes) {
    const std::string name = absl::StrCat(std::string(kQualityPrefix), row.first, ":", row.second);
    jobs.push_back({name, [name, row, with_detour = plan.HasPeer(kDetourFlag)](Recorder& recorder) {
                      CompareQuality(recorder, name, TrafficScene::Named(row.first, row.second),
                                     with_detour);
                    }});
  }
}

}  // namespace flownav::bench

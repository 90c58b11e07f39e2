#include "bench/measures/quality.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <deque>
#include <vector>

#include "bench/measures/recorder.h"
#include "bench/timing.h"

namespace flownav::bench {
namespace {

class FlownavCrowd final : public CrowdPeer {
 public:
  explicit FlownavCrowd(const TrafficScene& scene) : world_(MakeWorld(scene.map)) {
    for (const TrafficScene::Army& army : scene.armies) {
      const std::vector<AgentId> ids = Enlist(world_.agents(), army.places, 0);
      Require(world_.agents().Move(ids, Goal::At(army.goal)));
      ids_.insert(ids_.end(), ids.begin(), ids.end());
    }
  }

  double Run(int ticks) override { return RunTicks(world_, ticks); }
  std::vector<Vec2> Positions() override { return PositionsOf(world_.agents(), ids_); }
  void TakeOut(int index) override { Require(world_.agents().SetActive(ids_[index], false)); }

 private:
  NavigationManager world_;
  std::vector<AgentId> ids_;
};

struct Runner {
  size_t army = 0;
  Vec2 start;
  float left = 0;  // The length of its shortest route from where it is.
  bool finished = false;
};

class Judge {
 public:
  explicit Judge(const TrafficScene& scene)
      : scene_(scene),
        world_(MakeWorld(scene.map)),
        finish_(0.6f * std::sqrt(static_cast<float>(scene.armies[0].places.size()))) {
    for (const TrafficScene::Army& army : scene.armies) {
      fields_.push_back(world_.GetField({.goal = Goal::At(army.goal)}).value());
      for (const Vec2 place : army.places) {
        runners_.push_back({fields_.size() - 1, place, fields_.back().Sample(place).cost});
      }
    }
  }

  Quality Play(const CrowdMaker& make) {
    constexpr int kTicksInASecond = 20;
    const int alone = TicksAlone(make);
    const std::unique_ptr<CrowdPeer> crowd = make(scene_);
    Quality quality = {.missing = static_cast<int>(runners_.size())};
    int ticks = 0;
    while (quality.missing > 0 && ticks < kLongestQualityTime * alone) {
      quality.tick_seconds += crowd->Run(1);
      const std::vector<Vec2> positions = crowd->Positions();
      if (++ticks % kTicksInASecond == 0) LookAtCrush(positions, quality);
      for (int i = 0; i < std::ssize(runners_); ++i) {
        if (runners_[i].finished || !Advance(runners_[i], positions[i])) continue;
        crowd->TakeOut(i);
        --quality.missing;
        if (quality.length == 0 && runners_[i].army == 0) quality.length = LengthOfFirstArmy();
      }
    }
    quality.time = static_cast<double>(ticks) / alone;
    quality.tick_seconds /= ticks;
    return quality;
  }

 private:
  // Returns whether it has finished.
  bool Advance(Runner& runner, Vec2 position) {
    const FlowSample sample = fields_[runner.army].Sample(position);
    // A peer's mesh may take in the edge of a wall.
    if (sample.state == SampleState::kMoving || sample.state == SampleState::kArrived) {
      runner.left = sample.cost;
    }
    runner.finished = runner.left <= finish_;
    return runner.finished;
  }

  int TicksAlone(const CrowdMaker& make) {
    Runner runner = std::ranges::max(runners_, {}, &Runner::left);
    const double most = kLongestQualityTime * runner.left / (kUnitSpeed * kTickSeconds);
    const std::unique_ptr<CrowdPeer> crowd =
        make({scene_.map, {{{runner.start}, scene_.armies[runner.army].goal}}});
    for (int ticks = 1;; ++ticks) {
      Check(ticks < most, "a lone unit does not arrive");
      crowd->Run(1);
      if (Advance(runner, crowd->Positions()[0])) return ticks;
    }
  }

  double LengthOfFirstArmy() const {
    std::vector<float> left(scene_.armies[0].places.size());
    for (size_t i = 0; i < left.size(); ++i) left[i] = runners_[i].left;
    return LengthOfArmy(left);
  }

  void LookAtCrush(const std::vector<Vec2>& now, Quality& quality) {
    constexpr size_t kStuckSeconds = 5;
    const auto distance = [](Vec2 a, Vec2 b) {
      const Vec2 step = a - b;
      return std::sqrt(step.x * step.x + step.y * step.y);
    };
    double overlap = 0;
    double stuck = 0;
    for (size_t i = 0; i < now.size(); ++i) {
      if (runners_[i].finished) continue;
      float nearest = 2 * kUnitRadius;
      for (size_t j = 0; j < now.size(); ++j) {
        if (j != i && !runners_[j].finished) nearest = std::min(nearest, distance(now[i], now[j]));
      }
      overlap += 1 - nearest / (2 * kUnitRadius);
      if (past_.size() == kStuckSeconds && distance(now[i], past_.front()[i]) < 1) ++stuck;
    }
    quality.overlap = std::max(quality.overlap, overlap / static_cast<double>(now.size()));
    quality.stuck = std::max(quality.stuck, stuck / static_cast<double>(now.size()));
    if (past_.size() == kStuckSeconds) past_.pop_front();
    past_.push_back(now);
  }

  const TrafficScene& scene_;
  NavigationManager world_;  // It has no agents, and only measures routes.
  float finish_;
  std::vector<FlowField> fields_;
  std::vector<Runner> runners_;
  std::deque<std::vector<Vec2>> past_;  // The positions in each of the last seconds.
};

}  // namespace

std::unique_ptr<CrowdPeer> MakeFlownavCrowd(const TrafficScene& scene) {
  return std::make_unique<FlownavCrowd>(scene);
}

Quality JudgeQuality(const TrafficScene& scene, const CrowdMaker& make) {
  return Judge(scene).Play(make);
}

}  // namespace flownav::bench

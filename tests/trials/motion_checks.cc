// What must hold at every tick: walls, limits and headway. Lengths are in cells.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "tests/trials/oracle.h"

namespace flownav::trials {
namespace {

constexpr double kRounding = 1.01;
// How much faster than it walks a unit may be pushed, by others or out of a wall.
constexpr double kFastestPush = 1.5;
// Speed is also summed over this many ticks, since coarse floats hide it in one.
constexpr int kTicksPerWindow = 32;

class MotionCheck {
 public:
  MotionCheck(const Survey& survey, const Record& record, size_t unit, Verdict& verdict)
      : survey_(survey),
        record_(record),
        unit_(unit),
        frames_(record.tracks[unit].frames),
        body_(survey.subjects[unit].body),
        dt_(survey.scene.dt),
        grain_(survey.grain),
        verdict_(verdict) {}

  void Run() {
    window_start_ = anchor_ = survey_.At(frames_[0]);
    if (survey_.StandsFreeIn(*survey_.epochs[0].ground, body_, anchor_)) last_free_ = 0;
    for (tick_ = 1; tick_ <= record_.ticks(); ++tick_) {
      from_ = survey_.At(frames_[tick_ - 1]);
      to_ = survey_.At(frames_[tick_]);
      if (ground_ == nullptr || survey_.EpochOf(tick_) != epoch_) {
        epoch_ = survey_.EpochOf(tick_);
        ground_ = survey_.epochs[epoch_].ground.get();
        nodes_ = &ground_->NodesFor(body_.side);
        edit_tick_ = tick_;
        FindHome(from_);
      }
      CheckHeadway();
      const Frame& was = frames_[tick_ - 1];
      const Frame& now = frames_[tick_];
      if (was.position == now.position && was.heading == now.heading && was.velocity == Vec2{} &&
          now.velocity == Vec2{}) {
        continue;
      }
      CheckLimits(was, now);
      CheckWalls();
      if (!home_) FindHome(to_);
    }
    CheckLastPlace();
  }

 private:
  void Fail(Check check, std::string what) {
    verdict_.Add({check, unit_, std::min(tick_, record_.ticks()), std::move(what)});
  }

  void FindHome(Spot at) {
    // Where floats are coarse, a centre that is read beside what has just landed may be under it.
    const auto may_cover = [&](CellRect rect) { return DistanceTo(rect, at) < grain_; };
    const bool unsure =
        tick_ == edit_tick_ && std::ranges::any_of(survey_.epochs[epoch_].landed, may_cover);
    home_ = unsure ? std::nullopt : survey_.StandsFreeIn(*ground_, body_, at);
    if (home_) last_free_ = epoch_;
  }

  // It may walk out through all that has landed since it last stood free, whatever lies beneath.
  bool IsPassable(Cell cell) const {
    const Spot center = {cell.x + 0.5, cell.y + 0.5};
    const auto holds = [&](CellRect rect) { return DistanceTo(rect, center) == 0; };
    for (size_t epoch = last_free_.value_or(0) + 1; epoch <= epoch_; ++epoch) {
      if (std::ranges::any_of(survey_.epochs[epoch].landed, holds)) return true;
    }
    return ground_->IsOpen(cell);
  }

  bool AnyAtHome(const Nodes::Few& nodes) const {
    return std::ranges::any_of(nodes, [&](Cell node) { return nodes_->RegionOf(node) == home_; });
  }

  // Whether another unit was near enough to touch it in this tick.
  bool IsCrowded() {
    if (tick_ < alone_until_ && tick_ != edit_tick_) return false;
    double free_ticks = 100;
    const size_t count = record_.tracks.size();
    for (size_t i = 0; i < count; ++i, neighbour_ = (neighbour_ + 1) % count) {
      if (neighbour_ == unit_) continue;
      const Body& body = survey_.subjects[neighbour_].body;
      const double closing =
          kFastestPush * (body_.speed + body.speed) * dt_ / ground_->costs().cheapest + 2 * grain_;
      const double gap = Length(survey_.At(record_.tracks[neighbour_].frames[tick_]) - to_) -
                         body_.radius - body.radius - 0.1;
      if (gap < closing) return true;
      free_ticks = std::min(free_ticks, gap / closing - 1);
    }
    alone_until_ = tick_ + static_cast<int>(free_ticks);
    return false;
  }

  void CheckLimits(const Frame& was, const Frame& now) {
    const double moved = Length(to_ - from_);
    const Spot old_velocity = AsSpot(was.velocity) * (1 / survey_.grid.cell_size);
    const Spot velocity = AsSpot(now.velocity) * (1 / survey_.grid.cell_size);
    // Within a tick its way may have bent through cells that lie off the line between its ends.
    const double stride = std::max({moved, Length(old_velocity) * dt_, Length(velocity) * dt_});
    const CostRange costs = ground_->CostsIn(CellsAround(from_, to_, stride + grain_));
    const bool near_wall =
        !ground_->IsOpen(CellsAround(from_, to_, body_.side / 2.0 + stride + 0.1 + grain_));
    // A wide unit meets walls as a square, so one that is within its box may push it out.
    if (tick_ == edit_tick_ || grazed_) {
      grazed_ = !ground_->IsOpen(CellsAround(from_, from_,
                                             body_.radius - std::min(0.02, 0.04 * body_.radius))) &&
                tick_ <= edit_tick_ + 1 + body_.radius / (body_.speed / costs.dearest * dt_);
    }
    const bool pushed = !home_ || grazed_ || IsCrowded();

    const double top = body_.speed / costs.cheapest * (pushed ? kFastestPush : kRounding);
    reach_ = top * dt_ + 1.5 * grain_;
    window_reach_ += top * dt_;
    if (moved > reach_ || Length(to_ - window_start_) > window_reach_ + 1.5 * grain_ ||
        Length(velocity) > top + 1.5 * grain_ / dt_) {
      Fail(Check::kSpeed, absl::StrFormat("goes at %.4g cells a second, where it may go at %.4g",
                                          std::max(moved / dt_, Length(velocity)), top));
    }
    if (tick_ % kTicksPerWindow == 0) {
      window_start_ = to_;
      window_reach_ = 0;
    }

    const double turn = body_.turn_rate * dt_;
    if (turn != kNever) {
      const double turned = AngleBetween(AsSpot(was.heading), AsSpot(now.heading));
      if (turned > turn * kRounding + 1e-3) {
        Fail(Check::kTurnRate, absl::StrFormat("turns at %.4g radians a second, but may at %.4g",
                                               turned / dt_, body_.turn_rate));
      }
      const double aside = std::abs(Cross(to_ - from_, AsSpot(now.heading)));
      if (!pushed && !near_wall && aside > moved * turn + 1.5 * grain_ + 1e-3) {
        Fail(Check::kTurnRate, absl::StrFormat("slides %.3g cells across its heading", aside));
      }
    }

    // A push is part of the velocity that is read, so its end looks like a change of speed too.
    if (pushed) push_tick_ = tick_;
    if (body_.acceleration == kNever || tick_ <= push_tick_ + 1) return;
    // Walls and dear ground may slow it at once. With a turn rate, that limit governs its bearing.
    const bool slowed = near_wall || costs.cheapest != costs.dearest || tick_ == edit_tick_;
    const auto change = [&](Spot next) {
      const double gain = Length(next) - Length(old_velocity);
      return slowed ? gain : turn != kNever ? std::abs(gain) : Length(next - old_velocity);
    };
    // A velocity may be a mean over a curved step, which is off by a little. And a stop may fall
    // anywhere in a tick, so the last ticks before one may brake twice as hard.
    const double step = body_.acceleration * dt_;
    const bool stopping = Length(velocity) < std::min(Length(old_velocity), 2 * step);
    const double most = step * (stopping ? 2 : 1.1);
    const double blur = 1.5 * grain_ / dt_ + 1e-4 * body_.speed;
    // The positions must agree, or a wrong velocity could hide a jump.
    const double worst = std::max(change(velocity), moved / dt_ - Length(old_velocity));
    if (worst > most + 2 * blur) {
      Fail(Check::kAcceleration, absl::StrFormat("accelerates at %.4g cells/s², but may at %.4g",
                                                 worst / dt_, body_.acceleration));
    }
  }

  // Whether open cells join the ends of this tick's move, by a way no longer than it could go.
  bool HasWayBetween() const {
    if (ground_->IsOpen(CellsAround(from_, to_, 0))) return true;
    const CellRect first = CellsAround(from_, from_, grain_);
    std::vector<std::pair<Cell, int>> found;
    const auto add = [&](Cell cell, int steps) {
      const auto is_it = [&](const auto& entry) { return entry.first == cell; };
      if (IsPassable(cell) && std::ranges::none_of(found, is_it)) {
        found.emplace_back(cell, steps);
      }
    };
    for (int i = 0; i < first.columns * first.rows; ++i) {
      add({first.x + i % first.columns, first.y + i / first.columns}, 0);
    }
    for (size_t next = 0; next < found.size();) {
      const auto [cell, steps] = found[next++];
      if (DistanceTo({cell.x, cell.y, 1, 1}, to_) <= grain_) return true;
      if (steps > std::numbers::sqrt2 * reach_ + 1) continue;
      for (const Cell step : {Cell{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) add(cell + step, steps + 1);
    }
    // If it started inside a wall, it was reported as it went in.
    return found.empty();
  }

  void CheckWalls() {
    if (last_free_ && !HasWayBetween()) Fail(Check::kCrossesWall, "crosses a wall");
    if (!home_) return;
    if (survey_.IsInWall(*ground_, body_, to_)) {
      Fail(Check::kInWall, absl::StrFormat("is %.3g cells from a wall, with a radius of %.3g",
                                           ground_->WallGap(to_, body_.radius), body_.radius));
    }
    if (!nodes_->Under(to_, 0).empty() && !AnyAtHome(nodes_->Under(to_, grain_ + 1e-3))) {
      Fail(Check::kSealedIn, "goes where no route joins the place that it came from");
    }
  }

  // It may wait for two minutes in a queue that is moving, and for as long as it takes for a squad
  // that it keeps together with.
  bool IsWaitingItsTurn(double waited) const {
    const Squad* squad = survey_.subjects[unit_].squad;
    const int earlier = std::max(0, tick_ - static_cast<int>(20 / dt_));
    for (size_t other = 0; other < record_.tracks.size(); ++other) {
      const std::vector<Frame>& frames = record_.tracks[other].frames;
      const Spot at = survey_.At(frames[earlier]);
      if (frames[earlier].state != AgentState::kMoving ||
          Length(survey_.At(frames[tick_]) - at) < 1)
        continue;
      if (waited < 120 && Length(at - to_) < 16) return true;
      if (survey_.subjects[other].squad == squad && (squad->formation || squad->match_speed))
        return true;
    }
    return false;
  }

  void CheckHeadway() {
    const bool lone = survey_.scene.lone();
    if (frames_[tick_].state != AgentState::kMoving || tick_ == edit_tick_ ||
        Length(to_ - anchor_) > 0.5 + 2 * grain_) {
      anchor_ = to_;
      anchor_tick_ = tick_;
    }
    const double waited = (tick_ - anchor_tick_) * dt_;
    const double patience = lone ? 10 : 30;
    if (waited <= patience) return;
    // It may have to cross its leeway twice, turning and starting from rest each time.
    const double way = 1 + 4 * grain_;
    const double cost = ground_->CostsIn(CellsAround(to_, to_, way)).dearest;
    const double needed = way * cost / body_.speed + 2 * std::sqrt(way / body_.acceleration) +
                          std::numbers::pi / body_.turn_rate;
    if (waited > patience + 2 * needed && !IsWaitingItsTurn(waited - 2 * needed)) {
      Fail(Check::kNoHeadway, absl::StrFormat("has got nowhere for %.0f s, with no event", waited));
    }
  }

  // One that is pinched may stay, if a wall lies between it and the nearest room.
  bool HasWayOut(Spot at) const {
    const Nodes::Few rooms = nodes_->Nearest(at, 1.5);
    const bool buried = !ground_->IsOpen(CellOf(at));
    if (buried && !last_free_) return !rooms.empty();
    // It need not walk out through what was there before the edit that took its room.
    size_t free = last_free_.value_or(0);
    while (free < epoch_ && survey_.StandsFreeIn(*survey_.epochs[free + 1].ground, body_, at))
      ++free;
    const Ground& before = *survey_.epochs[free].ground;
    const auto in_view = [&](Cell room) {
      const Spot way = nodes_->CenterOf(room) - at;
      for (double gone = 0; gone < Length(way); gone += 0.1) {
        const Spot on = at + way * (gone / Length(way));
        for (const Spot side : {Spot{-0.1, -0.1}, {-0.1, 0.1}, {0.1, -0.1}, {0.1, 0.1}}) {
          const Cell cell = CellOf(on + side);
          if (!ground_->IsOpen(cell) && !(buried && before.IsOpen(cell))) return false;
        }
      }
      return true;
    };
    return !rooms.empty() && std::ranges::all_of(rooms, in_view);
  }

  void CheckLastPlace() {
    if (home_ && !AnyAtHome(nodes_->Nearest(to_, 1 + grain_))) {
      Fail(Check::kSealedIn, "ends where its routes cannot leave");
    } else if (!home_ && survey_.IsInWall(*ground_, body_, to_) && HasWayOut(to_)) {
      Fail(Check::kInWall, "stays in a wall that it could walk out of");
    }
  }

  const Survey& survey_;
  const Record& record_;
  const size_t unit_;
  const std::vector<Frame>& frames_;
  const Body& body_;
  const double dt_;
  const double grain_;
  Verdict& verdict_;

  int tick_ = 0;
  Spot from_, to_;
  double reach_ = 0;  // The farthest that it could have gone in this tick.
  size_t epoch_ = 0;
  Ground* ground_ = nullptr;
  const Nodes* nodes_ = nullptr;
  int edit_tick_ = 0;                // The first tick on this ground.
  std::optional<int> home_;          // Its region, once it has stood free on this ground.
  std::optional<size_t> last_free_;  // The last epoch in which it stood free.
  int push_tick_ = -1;               // The last tick in which it may have been pushed.
  bool grazed_ = false;   // It has been in a wall, or in the way of one, since the last edit.
  size_t neighbour_ = 0;  // The last one that was near, who is the likeliest to be so again.
  int alone_until_ = 0;   // Nobody can come near before this tick.
  Spot window_start_;
  double window_reach_ = 0;
  Spot anchor_;  // Where it last made headway.
  int anchor_tick_ = 0;
};

}  // namespace

void CheckMotion(const Survey& survey, const Record& record, size_t unit, Verdict& verdict) {
  MotionCheck(survey, record, unit, verdict).Run();
}

}  // namespace flownav::trials

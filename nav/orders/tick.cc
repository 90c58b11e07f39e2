#include "nav/orders/tick.h"

#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/orders/aims.h"
#include "nav/orders/arrival.h"
#include "nav/orders/blob.h"
#include "nav/orders/choose_route.h"
#include "nav/orders/errands.h"
#include "nav/orders/guides.h"
#include "nav/orders/link_doubts.h"
#include "nav/orders/progress.h"
#include "nav/orders/range.h"
#include "nav/orders/review.h"
#include "nav/orders/rides.h"
#include "nav/orders/traffic.h"
#include "nav/orders/tuning.h"

namespace flownav::internal {
namespace {

void MakeRoom(Tick& tick) {
  const size_t slots = tick.roster.SlotCount();
  if (slots <= tick.guides.size()) return;
  const auto resize = [&](auto&... arrays) { (arrays.resize(slots), ...); };
  tick.planned.Reserve(slots);
  resize(tick.guides, tick.lessons, tick.paces, tick.aims, tick.places, tick.verdicts,
         tick.excuses);
  tick.stalling.resize(slots, 1);
  tick.guided.resize(slots, kNoNode);
  // So that no later tick allocates.
  const size_t room = tick.guides.capacity();
  PriceJob& job = tick.traffic.jobs.front();
  for (auto* list : {&tick.listed, &tick.traffic.crew, &tick.suspects, &tick.passing,
                     &job.travelling, &job.members, &job.in_patch})
    list->reserve(room);
  tick.solving.reserve(room);
  tick.traffic.sorter.Reserve(slots);
  job.trail.reserve(kTrafficSight + 1);
  job.patches.reserve(kTrafficSight);
  job.by_key.reserve(kTrafficSight);
  tick.traffic.job_fields.reserve(1);
  tick.unguided.MakeRoom(room);
  tick.judged.MakeRoom(room);
  tick.displaced.MakeRoom(room);
  tick.posted.MakeRoom(room);
}

void RunRound(Tick& tick) {
  Step& step = tick.step;
  ChooseBodies(step);
  tick.clock.Charge(&TickTimes::steering);
  GuideBodies(tick);
  tick.clock.Charge(&TickTimes::routes);
  ForEachBatch(step, [&](const Batch& batch) { TakeAim(tick, batch); });
  tick.clock.Charge(&TickTimes::aims);
  Steer(step);
  tick.clock.Charge(&TickTimes::steering);
  Separate(step);
  KeepPosts(tick);
  tick.clock.Charge(&TickTimes::contact);
  ForEachBatch(step, [&](const Batch& batch) { CommitAndNoteProgress(tick, batch); });
  if (!step.observed) return;
  tick.clock.Charge(&TickTimes::arrival);
  ReportStrides(step);
  tick.clock.Charge(&TickTimes::sensors);
}

void RunSubstep(Tick& tick, float duration, bool starts_tick) {
  BeginSubstep(tick.step, duration, starts_tick);
  if (tick.step.striders.size() == 0) {
    ServeSchedule(tick);
    return tick.clock.Charge(&TickTimes::routes);
  }
  tick.squads.CountBeat();
  for (bool more = true; more;) {
    RunRound(tick);
    more = EndRound(tick.step);
    StartErrands(tick);
    JudgeJourneys(tick);
    tick.clock.Charge(&TickTimes::arrival);
  }
  if (tick.step.observed) {
    tick.roster.observer()->OnSubstepEnd();
    tick.clock.Charge(&TickTimes::sensors);
  }
  FillBlobs(tick, duration);
  RunErrands(tick, duration);
  ReviewAfterMoving(tick);
  tick.clock.Charge(&TickTimes::orders);
}

}  // namespace

absl::Status RunTick(Tick& tick, float dt, absl::FunctionRef<void(bool)> look) {
  if (!(dt >= 0 && dt <= kMaxStepSeconds)) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "dt is %g, but must be from 0 to the limit of %g seconds", dt, kMaxStepSeconds));
  }
  tick.clock.Start();
  tick.events.clear();
  tick.events.reserve(tick.roster.size());
  tick.roster.CountTick();
  tick.atlas.DropRetired();
  if (tick.roster.observer() != nullptr) tick.roster.observer()->OnTickBegin();
  tick.clock.Charge(&TickTimes::sensors);
  look(false);
  // In less than this, a velocity could overflow.
  constexpr float kShortest = 1e-9f;
  if (dt < kShortest) return absl::OkStatus();

  tick.dt = dt;
  const int substeps = static_cast<int>(std::ceil(dt / kLongestSubstep));
  tick.step.duration = dt / static_cast<float>(substeps);
  for (int i = 0; i < substeps; ++i) {
    ++tick.substeps;
    CatchUp(tick);
    tick.roster.WakeTrapped();
    const bool busy =
        tick.roster.awake().size() > 0 || tick.review_all || tick.review_due || tick.schedule_busy;
    if (busy) Review(tick);
    tick.clock.Charge(&TickTimes::orders);
    if (!busy && tick.rides.empty()) break;
    if (busy) RunSubstep(tick, tick.step.duration, i == 0);
    RunRides(tick, tick.step.duration, i == 0);
    look(true);
  }
  return absl::OkStatus();
}

void Restore(Tick& tick, CrowdState crowd, OrderState orders) {
  tick.roster.Restore(std::move(crowd));
  tick.squads.Restore(std::move(orders));
  for (const auto& [slot, ride] : tick.rides) tick.roster.KeepSighted(slot);
  tick.events.clear();
  tick.guides.clear();
  tick.guided.clear();
  tick.stalling.clear();
}

void CatchUp(Tick& tick) {
  MakeRoom(tick);
  const uint64_t obstacles = std::exchange(tick.obstacle_revision, tick.obstacles.revision());
  const bool relinked = NoticeLinks(tick);
  const bool edited = tick.roster.NoticeEdits() || obstacles != tick.obstacle_revision || relinked;
  tick.review_all |= edited;
  IndexGoals(tick);
  ForgetGuides(tick, edited);
  SyncRoutes(tick, edited);
  if (edited) NoticeEditsInTraffic(tick);
}

void Report(Tick& tick, AgentEventType type, uint32_t slot, ObstacleId obstacle) {
  tick.events.push_back(
      {type, tick.roster.IdOf(slot), tick.roster.agent(slot).options.user, obstacle});
}

}  // namespace flownav::internal

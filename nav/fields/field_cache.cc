#include "nav/fields/field_cache.h"

#include <algorithm>
#include <variant>

#include "absl/hash/hash.h"
#include "profiles/grid/checks.h"

namespace flownav::internal {

// Shapes and sizes are not hashed, because few goals differ only in those.
size_t HashGoal(const Goal& goal) {
  struct Anchor {
    size_t operator()(const GoalPoint& point) const { return Of(point.position); }
    size_t operator()(const GoalArea& area) const { return Of(area.position); }
    size_t operator()(const GoalRim& rim) const { return rim.obstacle.value; }
    size_t operator()(const GoalRetreat& retreat) const { return Of(retreat.from); }
    static size_t Of(Vec2 point) { return absl::HashOf(point.x, point.y); }
  };
  size_t hash = 0;
  for (const GoalPart& part : goal.parts()) {
    hash = absl::HashOf(hash, std::visit(Anchor(), part.place), part.start_cost);
  }
  return hash;
}

FieldCache::FieldCache(Profiles& profiles, const ObstacleSet& obstacles, const LinkSet& links,
                       Executor& executor, Log log, size_t budget)
    : profiles_(profiles),
      obstacles_(obstacles),
      links_(links),
      executor_(executor),
      log_(std::move(log)),
      kernel_(ChooseKernel()),
      stats_{.budget = budget} {}

FieldCache::~FieldCache() {
  evicted_.splice(evicted_.begin(), held_);
  evicted_.splice(evicted_.begin(), evictable_);
  for (const FieldPtr& cached : evicted_) {
    cached->field.reset();
    cached->cache = nullptr;
  }
}

absl::StatusOr<FieldKey> FieldCache::CheckRequest(const FieldRequest& request) const {
  FLOWNAV_RETURN_IF_ERROR(CheckGoal(request.goal, obstacles_));
  if (request.metric != Metric::kAnyAngle && request.metric != Metric::kOctile) {
    return absl::InvalidArgumentError("metric is neither kAnyAngle nor kOctile");
  }
  const absl::StatusOr<UnitSize> size =
      UnitSize::ForRadius(request.radius, profiles_.geometry().cell_size);
  if (!size.ok()) return size.status();
  return FieldKey{.goal = request.goal,
                  .profile = request.profile,
                  .unit_cells = size->cells,
                  .metric = request.metric,
                  .gauge = links_.GaugeOf(request.radius)};
}

FieldPtr FieldCache::Get(const FieldKey& key) {
  const size_t hash = absl::HashOf(HashGoal(key.goal), key.profile, key.unit_cells, key.metric);
  auto& alike = by_hash_[hash];
  for (CachedField* cached : alike) {
    if (cached->key != key) continue;
    ++stats_.hits;
    return *cached->position;
  }
  ++stats_.misses;
  auto cached = std::make_shared<CachedField>();
  cached->key = key;
  cached->cache = this;
  cached->field.emplace(cached->key.goal, key.metric,
                        GroundFor(key.profile, {key.unit_cells}, key.gauge), obstacles_, pool_,
                        key.reach);
  cached->hash = hash;
  cached->position = evicted_.insert(evicted_.end(), cached);
  alike.push_back(cached.get());

  // A field that was never used, or was evicted, is kept only for the sake of its handles.
  if (evicted_.size() > evicted_limit_) {
    for (auto next = evicted_.begin(); next != evicted_.end();) {
      const FieldPtr& other = *next++;
      if (other.use_count() == 1) Forget(*other);
    }
    evicted_limit_ = 2 * evicted_.size() + 16;
  }
  return cached;
}

void FieldCache::WithEach(absl::Span<CachedField* const> fields,
                          absl::FunctionRef<void(size_t)> use) {
  ++call_;
  for (CachedField* cached : fields) {
    if (cached != nullptr) Begin(*cached);
  }
  executor_.ParallelFor(fields.size(), [&](size_t i) {
    if (fields[i] != nullptr) fields[i]->field->Sync();
    use(i);
  });
  for (CachedField* cached : fields) {
    if (cached != nullptr) Account(*cached);
  }
  Shrink();
}

Ground& FieldCache::GroundFor(uint8_t profile, UnitSize size, Gauge gauge) {
  const std::tuple key(profile, size.cells, gauge);
  const Grid& grid = profiles_.grid(profile);
  const LinkAccess access{&links_, profile, gauge};
  // Gauges differ only in their links, and share all else.
  Ground& ground =
      (gauge == 0 ? grounds_.try_emplace(key, grid, size, kernel_, access)
                  : grounds_.try_emplace(key, grid, GroundFor(profile, size), CellRect{}, access))
          .first->second;
  ground.Sync();
  return ground;
}

void FieldCache::SyncGrounds() {
  for (auto& [key, ground] : grounds_) ground.Sync();
}

void FieldCache::SetBudget(size_t bytes) {
  stats_.budget = bytes;
  Shrink();
  pool_.Trim();
}

void FieldCache::EvictAll() {
  while (!evictable_.empty()) Evict(*evictable_.front());
  while (!held_.empty()) Evict(*held_.front());
}

void FieldCache::DropIfUnused(CachedField& cached) {
  if (cached.resident && cached.position->use_count() == 1) Evict(cached);
}

FieldStats FieldCache::stats() const {
  FieldStats stats = stats_;
  stats.fields = held_.size() + evictable_.size() + evicted_.size();
  stats.over_budget = stats.bytes > stats.budget;
  for (const auto& [key, ground] : grounds_) {
    stats.terrain_bytes += ground.bytes();
    stats.route_bytes += ground.route_bytes();
  }
  return stats;
}

std::vector<TileWork> FieldCache::TakeWork() {
  std::vector<TileWork> all;
  for (const auto& [key, work] : std::exchange(work_, {})) {
    all.push_back({CellOf(key.second), key.first, work.solved, work.repaired});
  }
  return all;
}

std::list<FieldPtr>& FieldCache::ListOf(const CachedField& cached) {
  if (!cached.resident) return evicted_;
  return cached.holds > 0 ? held_ : evictable_;
}

void FieldCache::File(CachedField& cached, bool resident, int holds) {
  std::list<FieldPtr>& from = ListOf(cached);
  cached.resident = resident;
  cached.holds = holds;
  std::list<FieldPtr>& to = ListOf(cached);
  to.splice(to.end(), from, cached.position);
}

void FieldCache::Begin(CachedField& cached) {
  cached.field->ground().Sync();
  cached.last_call = call_;
  cached.field->log().on = recording_;
  // The order of held fields does not matter, and moving one touches three others.
  if (!cached.resident || cached.holds == 0) File(cached, true, cached.holds);
}

void FieldCache::Account(CachedField& cached) {
  Field& field = *cached.field;
  if (field.log().on) {
    const WorkLog log = std::exchange(field.log(), {});
    for (const uint32_t tile : log.solved) ++work_[{cached.key.profile, tile}].solved;
    for (const uint32_t tile : log.repaired) ++work_[{cached.key.profile, tile}].repaired;
  }
  const Field::Work before = std::exchange(cached.work, field.work());
  stats_.tiles_solved += cached.work.visits - before.visits;
  stats_.tiles_repaired += cached.work.repaired - before.repaired;
  stats_.restarts += cached.work.restarts - before.restarts;
  const size_t bytes = cached.resident ? sizeof(cached) + field.bytes() : 0;
  stats_.bytes += bytes - std::exchange(cached.bytes, bytes);
  stats_.tiles += field.tiles() - std::exchange(cached.tiles, field.tiles());
}

void FieldCache::Shrink() {
  for (auto next = evictable_.begin(); next != evictable_.end() && stats_.bytes > stats_.budget;) {
    CachedField& cached = **next++;
    if (cached.last_call != call_) Evict(cached);
  }
}

void FieldCache::Evict(CachedField& cached) {
  log_.Debug("evicting a field of %d tiles", cached.tiles);
  ++stats_.evictions;
  cached.field->Evict();
  File(cached, false, cached.holds);
  Account(cached);
  if (cached.position->use_count() == 1) Forget(cached);
}

void FieldCache::Forget(CachedField& cached) {
  auto& alike = by_hash_[cached.hash];
  alike.erase(std::find(alike.begin(), alike.end(), &cached));
  if (alike.empty()) by_hash_.erase(cached.hash);
  evicted_.erase(cached.position);
}

}  // namespace flownav::internal

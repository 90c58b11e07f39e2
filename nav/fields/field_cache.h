// Owns a world's fields and what they share, and keeps them within a budget of bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "flownav/executor.h"
#include "flownav/fields.h"
#include "nav/fields/field.h"
#include "nav/fields/tile_work.h"
#include "profiles/grid/profiles.h"
#include "profiles/hash_tables.h"
#include "profiles/log.h"

namespace flownav::internal {

class FieldCache;

// Requests with equal keys share a field. Radii count as equal if they need the same square of
// cells, and may take the same links.
struct FieldKey {
  Goal goal;
  uint8_t profile = 0;
  int unit_cells = 1;
  Metric metric = Metric::kAnyAngle;
  std::optional<Reach> reach = {};
  Gauge gauge = 0;

  friend bool operator==(const FieldKey&, const FieldKey&) = default;
};

// For look-ups only: it differs from one process to the next.
size_t HashGoal(const Goal& goal);

// What a handle points at. It can outlive the cache, and then has no field.
struct CachedField {
  FieldKey key;
  FieldCache* cache = nullptr;
  std::optional<Field> field = {};

  // The cache's own book-keeping.
  int holds = 0;
  size_t hash = 0;
  std::list<std::shared_ptr<CachedField>>::iterator position = {};
  bool resident = false;
  uint64_t last_call = 0;
  size_t bytes = 0;
  size_t tiles = 0;
  Field::Work work = {};
};
using FieldPtr = std::shared_ptr<CachedField>;

class FieldCache {
 public:
  FieldCache(Profiles& profiles, const ObstacleSet& obstacles, const LinkSet& links,
             Executor& executor, Log log, size_t budget);
  FieldCache(const FieldCache&) = delete;
  FieldCache& operator=(const FieldCache&) = delete;
  ~FieldCache();

  absl::StatusOr<FieldKey> CheckRequest(const FieldRequest& request) const;
  FieldPtr Get(const FieldKey& key);

  // Returns `use(Field&)` on the synced field, and then makes room for whatever it grew by.
  template <class Use>
  auto With(CachedField& cached, Use use) {
    struct Scope {
      FieldCache& cache;
      CachedField& cached;
      ~Scope() {
        cache.Account(cached);
        if (cache.stats_.bytes > cache.stats_.budget) cache.Shrink();
      }
    };
    ++call_;
    Begin(cached);
    const Scope scope{*this, cached};
    cached.field->Sync();
    return use(*cached.field);
  }
  // Likewise calls `use(index)` for distinct fields, in parallel. A job that needs none has null.
  void WithEach(absl::Span<CachedField* const> fields, absl::FunctionRef<void(size_t)> use);

  // Returns the ground, already synced. The reference lasts as long as the cache.
  Ground& GroundFor(uint8_t profile, UnitSize size, Gauge gauge = 0);
  void SyncGrounds();
  const LinkSet& links() const { return links_; }
  TilePool& pool() { return pool_; }
  const Kernel& kernel() const { return kernel_; }

  // The budget evicts no field until each hold on it is released. That counts as its latest use.
  void Hold(CachedField& cached) { File(cached, cached.resident, cached.holds + 1); }
  void Release(CachedField& cached) { File(cached, cached.resident, cached.holds - 1); }

  void SetBudget(size_t bytes);
  void EvictAll();
  // Evicts a field, unless it is held or has a handle.
  void DropIfUnused(CachedField& cached);
  FieldStats stats() const;
  void RecordWork(bool on) { recording_ = on; }
  std::vector<TileWork> TakeWork();

 private:
  std::list<FieldPtr>& ListOf(const CachedField& cached);
  // Changes what decides a field's list, and moves it to the end of that list.
  void File(CachedField& cached, bool resident, int holds);
  void Begin(CachedField& cached);
  void Account(CachedField& cached);
  void Shrink();
  void Evict(CachedField& cached);
  void Forget(CachedField& cached);

  Profiles& profiles_;
  const ObstacleSet& obstacles_;
  const LinkSet& links_;
  Executor& executor_;
  Log log_;
  const Kernel& kernel_;

  TilePool pool_;
  std::map<std::tuple<uint8_t, int, Gauge>, Ground> grounds_;
  // Held fields are kept apart, or each call past the budget would look through them all.
  std::list<FieldPtr> held_;
  std::list<FieldPtr> evictable_;  // The other resident fields, the least recently used first.
  std::list<FieldPtr> evicted_;    // Fields that lost their tiles, but still have a handle.
  size_t evicted_limit_ = 0;       // How long `evicted_` may grow before it is swept.
  HashMap<size_t, absl::InlinedVector<CachedField*, 1>> by_hash_;
  uint64_t call_ = 0;
  FieldStats stats_;
  bool recording_ = false;
  std::map<std::pair<uint8_t, uint32_t>, TileWork> work_;  // By profile and tile.
};

}  // namespace flownav::internal

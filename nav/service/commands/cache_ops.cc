// The ops on work and memory. None of them changes an answer.
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::Status StatsOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  const FieldStats stats = context.world->fields().stats();
  reply.update({{"hits", stats.hits},
                {"misses", stats.misses},
                {"tiles_solved", stats.tiles_solved},
                {"tiles_repaired", stats.tiles_repaired},
                {"restarts", stats.restarts},
                {"evictions", stats.evictions},
                {"fields", stats.fields},
                {"tiles", stats.tiles},
                {"bytes", stats.bytes},
                {"budget", stats.budget},
                {"over_budget", stats.over_budget},
                {"terrain_bytes", stats.terrain_bytes},
                {"route_bytes", stats.route_bytes},
                {"instruction_set", context.world->fields().instruction_set()},
                {"profile_bytes", context.world->GetProfile(profile).CountBytes()}});
  return absl::OkStatus();
}

absl::Status TickTimesOp(Context& context, const Argument& /*command*/, Reply& reply) {
  reply["milliseconds"] = MillisecondsReply(context.world->tick_times());
  return absl::OkStatus();
}

absl::Status SetCacheBudgetOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const size_t bytes, ReadByteCount(command["bytes"]));
  context.world->fields().SetBudget(bytes);
  return absl::OkStatus();
}

absl::Status EvictFieldsOp(Context& context, const Argument& /*command*/, Reply& /*reply*/) {
  context.world->fields().EvictAll();
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> CacheOps() {
  using enum Changes;
  return {
      {"stats", {"profile"}, StatsOp, kNothing},
      {"tick_times", {}, TickTimesOp, kNothing},
      {"set_cache_budget", {"bytes"}, SetCacheBudgetOp, kNothing},
      {"evict_fields", {}, EvictFieldsOp, kNothing},
  };
}

}  // namespace flownav::service

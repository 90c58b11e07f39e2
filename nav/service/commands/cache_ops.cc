// The ops on work and memory. None of them changes an answer.
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::Status StatsOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(command["profile"]));
  WriteStatsKeys(context.world->fields(), reply);
  reply.Key("profile_bytes").Unsigned(context.world->GetProfile(profile).CountBytes());
  return absl::OkStatus();
}

absl::Status SetCacheBudgetOp(Context& context, const Argument& command, JsonWriter& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const size_t bytes, ReadByteCount(command["bytes"]));
  context.world->fields().SetBudget(bytes);
  return absl::OkStatus();
}

absl::Status EvictFieldsOp(Context& context, const Argument& /*command*/, JsonWriter& /*reply*/) {
  context.world->fields().EvictAll();
  return absl::OkStatus();
}

absl::Status TileWorkOp(Context& context, const Argument& /*command*/, JsonWriter& reply) {
  reply.Key("tiles").BeginArray();
  for (const TileWork& work : context.world->fields().TakeWork()) {
    reply.BeginObject()
        .Key("tile")
        .Pair(work.tile.x, work.tile.y)
        .Key("profile")
        .Integer(work.profile);
    reply.Key("solved").Unsigned(work.solved).Key("repaired").Unsigned(work.repaired).EndObject();
  }
  reply.EndArray();
  context.world->fields().RecordWork(true);
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> CacheOps() {
  return {
      {"stats", {"profile"}, StatsOp},
      {"set_cache_budget", {"bytes"}, SetCacheBudgetOp},
      {"evict_fields", {}, EvictFieldsOp},
      {"tile_work", {}, TileWorkOp},
  };
}

}  // namespace flownav::service

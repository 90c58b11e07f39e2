// The ops on the whole simulation state: its hash, saves and snapshots.
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "flownav/version.h"
#include "nav/levels/formats/read_file.h"
#include "nav/levels/formats/text.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_file.h"
#include "nav/service/commands/write_values.h"
#include "profiles/within.h"

namespace flownav::service {
namespace {

constexpr size_t kMaxSnapshots = 1024;

absl::Status ReplyWithHash(Context& context, Reply& reply) {
  reply["hash"] = HashText(context.world->StateHash());
  return absl::OkStatus();
}

absl::Status HashOp(Context& context, const Argument& /*command*/, Reply& reply) {
  reply["tick"] = context.world->tick();
  reply["simulation_version"] = kSimulationVersion;
  return ReplyWithHash(context, reply);
}

absl::Status SaveOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::filesystem::path path, ReadPath(context, command["path"]));
  const std::string bytes = context.world->Save();
  // It could never be read back, so it must not replace a save that can.
  if (bytes.size() > kMaxFileBytes) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("the save would be past the limit of %d MiB", kMaxFileBytes >> 20));
  }
  FLOWNAV_RETURN_IF_ERROR(WriteFileAtomically(path, bytes));
  return ReplyWithHash(context, reply);
}

struct SaveToLoad {
  std::string name;  // For errors.
  std::string bytes;
};

absl::StatusOr<SaveToLoad> ReadSaveToLoad(const Context& context, const Argument& command) {
  if (command["data"].present()) {
    if (command["path"].present()) return command.Error(R"(give only one of "path" and "data")");
    FLOWNAV_ASSIGN_OR_RETURN(std::string bytes, command["data"].Base64());
    return SaveToLoad{"data", std::move(bytes)};
  }
  FLOWNAV_ASSIGN_OR_RETURN(const std::filesystem::path path, ReadPath(context, command["path"]));
  FLOWNAV_ASSIGN_OR_RETURN(std::string bytes, formats::ReadFile(path));
  return SaveToLoad{path.string(), std::move(bytes)};
}

absl::Status LoadOp(Context& context, const Argument& command, Reply& reply) {
  WorldOptions options = {.executor = context.executor};
  FLOWNAV_ASSIGN_OR_RETURN(options.field_cache_bytes, ReadCacheBytes(command));
  FLOWNAV_ASSIGN_OR_RETURN(const SaveToLoad save, ReadSaveToLoad(context, command));
  absl::StatusOr<NavigationManager> world = NavigationManager::Load(save.bytes, options);
  if (!world.ok()) return internal::Within(save.name, world.status());
  context.ReplaceWorld(*std::move(world));
  return ReplyWithHash(context, reply);
}

absl::Status NoSuchSnapshot(const std::string& name) {
  return absl::NotFoundError("no snapshot has the name " + formats::Quote(name));
}

absl::Status SnapshotOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string name, command["name"].StringOr(""));
  if (context.snapshots.size() == kMaxSnapshots && !context.snapshots.contains(name)) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "the limit is %d snapshots; reuse a name, or use drop_snapshot", kMaxSnapshots));
  }
  context.snapshots[name] = context.world->Snapshot();
  reply["tick"] = context.world->tick();
  return ReplyWithHash(context, reply);
}

absl::Status RestoreOp(Context& context, const Argument& command, Reply& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string name, command["name"].StringOr(""));
  const auto found = context.snapshots.find(name);
  if (found == context.snapshots.end()) return NoSuchSnapshot(name);
  FLOWNAV_RETURN_IF_ERROR(context.world->Restore(found->second));
  context.ForgetPast();
  reply["tick"] = context.world->tick();
  return ReplyWithHash(context, reply);
}

absl::Status DropSnapshotOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string name, command["name"].StringOr(""));
  return context.snapshots.erase(name) == 1 ? absl::OkStatus() : NoSuchSnapshot(name);
}

}  // namespace

std::vector<Op> StateOps() {
  using enum Changes;
  return {
      {"hash", {}, HashOp, kNothing},
      {"save", {"path"}, SaveOp, kNothing},
      {"load", {"path", "data", "field_cache_bytes"}, LoadOp, kAnything, kNeedsNoWorld},
      {"snapshot", {"name"}, SnapshotOp, kNoList},
      {"restore", {"name"}, RestoreOp, kAnything},
      {"drop_snapshot", {"name"}, DropSnapshotOp, kNoList},
  };
}

}  // namespace flownav::service

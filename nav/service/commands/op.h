// What an op of the command language is, and what it works on.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "flownav/executor.h"
#include "flownav/navigation_manager.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/json_writer.h"
#include "nav/service/picture/trails.h"

namespace flownav::service {

// Of all the ticks of the last step, each with its tick.
struct StepEvents {
  std::vector<std::pair<uint64_t, AgentEvent>> kept = {};
  uint64_t dropped = 0;
};

struct Context {
  std::optional<NavigationManager> world = {};
  Executor* executor = nullptr;
  std::filesystem::path folder = {};  // Where relative paths start.
  std::map<std::string, WorldSnapshot> snapshots = {};
  StepEvents events = {};
  Trails trails = {};

  // For when the world is replaced or rolled back, and these tell of what never happened in it.
  void ForgetPast() {
    events = {};
    trails.Clear();
  }
};

struct Op {
  std::string_view name;
  // All that it takes besides "op". The interpreter refuses any other before `run` is called.
  std::vector<std::string_view> keys;
  // Writes the keys of the reply; they are thrown away after an error. It must read all of the
  // command before it changes anything, so that an error leaves the world as it was.
  absl::Status (*run)(Context& context, const Argument& command, JsonWriter& reply);
  bool needs_world = true;
};

// A family of ops to a file. The interpreter lists the families.
std::vector<Op> WorldOps();
std::vector<Op> ProfileOps();
std::vector<Op> ObstacleOps();
std::vector<Op> FieldOps();
std::vector<Op> QueryOps();
std::vector<Op> CacheOps();
std::vector<Op> AgentOps();
std::vector<Op> OrderOps();
std::vector<Op> StateOps();
std::vector<Op> PictureOps();

}  // namespace flownav::service

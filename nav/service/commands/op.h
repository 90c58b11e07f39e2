// What an op of the command language is.
#pragma once

#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/context.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

// What an op may change. Those that change nothing stay out of a scenario, whose replay then writes
// no file, and the sandbox is sent a list again only after an op that may have changed it.
enum class Changes {
  kNothing,    // In the simulation. It may still write a file, or fill the cache.
  kNoList,     // Such as cells, orders and positions.
  kAgents,     // Which there are, and their options.
  kObstacles,  // Or links.
  kAnything,
};

struct Op {
  std::string_view name;
  // All that it takes besides "op". The interpreter refuses any other before `run` is called.
  std::vector<std::string_view> keys;
  // Adds the keys of the reply; they are thrown away after an error. It must read all of the
  // command before it changes anything, so that an error leaves the world as it was.
  absl::Status (*run)(Context& context, const Argument& command, Reply& reply);
  Changes changes;
  bool needs_world = true;
};
inline constexpr bool kNeedsNoWorld = false;

// A family of ops to a file. The interpreter lists the families.
std::vector<Op> WorldOps();
std::vector<Op> MapOps();
std::vector<Op> ProfileOps();
std::vector<Op> TileOps();
std::vector<Op> ExportOps();
std::vector<Op> ObstacleOps();
std::vector<Op> LinkOps();
std::vector<Op> GeometryOps();
std::vector<Op> FieldOps();
std::vector<Op> QueryOps();
std::vector<Op> CacheOps();
std::vector<Op> AgentOps();
std::vector<Op> OrderOps();
std::vector<Op> SensorOps();
std::vector<Op> VisionOps();
std::vector<Op> StateOps();
std::vector<Op> PictureOps();

}  // namespace flownav::service

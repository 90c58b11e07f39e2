#include "nav/service/http/frame.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <limits>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "nav/inspection.h"
#include "nav/service/commands/agent_values.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"
#include "nav/service/http/lattice.h"
#include "nav/service/http/packet.h"

namespace flownav::service {
namespace {

constexpr int kMostGroundSamples = 4096;
constexpr int kMostViewSamples = 512;

absl::StatusOr<std::optional<uint64_t>> ReadVersion(const Argument& value) {
  if (!value.present() || value.is_null()) return std::optional<uint64_t>();
  FLOWNAV_ASSIGN_OR_RETURN(const uint64_t version, value.Integer(0, kMaxJsonInteger));
  return std::optional(version);
}

// Zero where the system does not say.
uint64_t ResidentBytes() {
  uint64_t total_pages = 0;
  uint64_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
  return resident_pages * static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
}

void WriteFigures(Session& session, const GridProfile& ground, Reply& header) {
  NavigationManager& world = *session.world();
  const GridGeometry& grid = world.grid();
  header["columns"] = grid.columns;
  header["rows"] = grid.rows;
  header["cellSize"] = grid.cell_size;
  header["origin"] = grid.origin;
  header["tick"] = world.tick();
  header["ticks"] = session.last_step().ticks;
  header["milliseconds"] = session.last_step().milliseconds;
  header["phases"] = MillisecondsReply(world.tick_times());
  header["revision"] = ground.revision();
  header["roster"] = session.roster_version();
  header["obstacles"] = session.obstacles_version();
  header["edits"] = session.edits();
  header["notes"] = session.notes();

  const FieldStats stats = world.fields().stats();
  header["fields"] = stats.fields;
  header["tiles"] = stats.tiles;
  header["fieldBytes"] = stats.bytes;
  header["terrainBytes"] = stats.terrain_bytes;
  header["routeBytes"] = stats.route_bytes;
  header["groundBytes"] = ground.CountBytes();
  header["processBytes"] = ResidentBytes();
}

// Eleven bytes an agent. Here and in the roster, the page is not told of inactive ones.
void AddAgentMotion(const AgentArrays& agents, Packet& packet) {
  std::vector<float> positions;
  std::vector<int8_t> headings;
  std::vector<uint8_t> states;
  for (size_t i = 0; i < agents.ids.size(); ++i) {
    if (agents.active[i] == 0) continue;
    positions.push_back(agents.positions[i].x);
    positions.push_back(agents.positions[i].y);
    headings.push_back(static_cast<int8_t>(agents.headings[i].x * 127));
    headings.push_back(static_cast<int8_t>(agents.headings[i].y * 127));
    states.push_back(static_cast<uint8_t>(agents.states[i]));
  }
  packet.Add("positions", positions);
  packet.Add("headings", headings);
  packet.Add("states", states);
}

absl::Status AddAgentRoster(const Agents& agents, const std::vector<AgentId>& listed,
                            Packet& packet) {
  std::vector<double> ids;
  std::vector<float> radii;
  std::vector<uint8_t> profiles;
  std::vector<uint8_t> teams;
  for (const AgentId id : listed) {
    FLOWNAV_ASSIGN_OR_RETURN(const AgentInfo agent, agents.Get(id));
    if (!agent.options.active) continue;
    ids.push_back(static_cast<double>(id.value));
    radii.push_back(agent.options.radius);
    profiles.push_back(agent.options.profile);
    teams.push_back(agent.options.team);
  }
  packet.Add("ids", ids);
  packet.Add("radii", radii);
  packet.Add("profiles", profiles);
  packet.Add("teams", teams);
  return absl::OkStatus();
}

void AddTileWork(const std::vector<internal::TileWork>& work, Packet& packet) {
  std::vector<uint32_t> rows;
  for (const internal::TileWork& tile : work) {
    rows.insert(rows.end(), {static_cast<uint32_t>(tile.tile.x), static_cast<uint32_t>(tile.tile.y),
                             tile.profile, tile.solved, tile.repaired});
  }
  packet.Add("work", rows);
}

// Whether any chunk under `block`, a rectangle of samples, changed after `revision`.
bool BlockChanged(const GridProfile& ground, const Lattice& lattice, CellRect block,
                  uint64_t revision) {
  const Cell first = lattice.CellOf(block.x, block.y, ground.grid());
  const Cell last =
      lattice.CellOf(block.x + block.columns - 1, block.y + block.rows - 1, ground.grid());
  for (int y = first.y / kChunkSide; y <= last.y / kChunkSide; ++y) {
    for (int x = first.x / kChunkSide; x <= last.x / kChunkSide; ++x) {
      if (ground.ChunkRevisionAt({x * kChunkSide, y * kChunkSide}) > revision) return true;
    }
  }
  return false;
}

// The samples go in blocks, which at a stride of 1 are the profile's chunks. Each is its place in
// "blocks", and then runs of equal cost, row by row. A blocked cell costs infinity, or
// minus infinity if it is water or the like.
void AddGround(NavigationManager& world, uint8_t profile, const Lattice& lattice,
               std::optional<uint64_t> known, Packet& packet) {
  const GridProfile& ground = world.GetProfile(profile);
  Cell chunk = {-1, -1};
  std::array<uint32_t, kChunkSide> water{};
  const auto cost_of = [&](Cell cell) {
    constexpr float kBlocked = std::numeric_limits<float>::infinity();
    if (!ground.IsBlocked(cell)) return ground.GetCost(cell);
    if (ground.IsOpaque(cell)) return kBlocked;
    if (std::exchange(chunk, internal::ChunkOf(cell)) != internal::ChunkOf(cell)) {
      water = internal::SeeThroughGround(world, profile, chunk);
    }
    return (water[cell.y % kChunkSide] >> cell.x % kChunkSide & 1) != 0 ? -kBlocked : kBlocked;
  };
  std::vector<uint16_t> blocks;
  std::vector<uint16_t> lengths;
  std::vector<float> costs;
  const auto add_block = [&](CellRect block) {
    blocks.insert(blocks.end(), {static_cast<uint16_t>(block.x), static_cast<uint16_t>(block.y)});
    const size_t first_run = costs.size();
    for (int y = block.y; y < block.y + block.rows; ++y) {
      for (int x = block.x; x < block.x + block.columns; ++x) {
        const float cost = cost_of(lattice.CellOf(x, y, ground.grid()));
        if (costs.size() == first_run || costs.back() != cost) {
          costs.push_back(cost);
          lengths.push_back(0);
        }
        ++lengths.back();
      }
    }
  };
  for (int y = 0; y < lattice.rows && known != ground.revision(); y += kChunkSide) {
    for (int x = 0; x < lattice.columns; x += kChunkSide) {
      const CellRect block = {x, y, std::min(kChunkSide, lattice.columns - x),
                              std::min(kChunkSide, lattice.rows - y)};
      if (!known || BlockChanged(ground, lattice, block, *known)) add_block(block);
    }
  }
  packet.Add("blocks", blocks);
  packet.Add("runLengths", lengths);
  packet.Add("runCosts", costs);
}

void AddPrices(NavigationManager& world, uint8_t profile, const Lattice& lattice, Packet& packet) {
  static_assert(internal::kDelaySteps == 32, "nav/service/sandbox/traffic.js has this number");
  constexpr uint32_t kPlugged = 255;
  const CellRect view = {lattice.first.x, lattice.first.y, lattice.columns * lattice.stride,
                         lattice.rows * lattice.stride};
  std::vector<uint8_t> prices(static_cast<size_t>(lattice.columns) * lattice.rows);
  const GridProfile& ground = world.GetProfile(profile);
  internal::ForEachPricedPatch(world, profile, [&](const internal::PricedPatch& patch) {
    const CellRect nodes = internal::NodesOfPatch(internal::CellOf(patch.key));
    internal::ForEachCell(internal::Intersection(nodes, view), [&](Cell node) {
      if (ground.IsBlocked(node)) return;
      const int index = internal::IndexInPatch(node);
      const uint32_t price =
          patch.IsPlugged(index) ? kPlugged : std::min(patch.DelayAt(index), kPlugged - 1);
      uint8_t& highest = prices[(node.y - view.y) / lattice.stride * lattice.columns +
                                (node.x - view.x) / lattice.stride];
      highest = std::max(highest, static_cast<uint8_t>(price));
    });
  });
  packet.Add("prices", prices);
}

void AddFog(NavigationManager& world, uint8_t team, const Lattice& lattice,
            const AgentArrays& agents, Packet& packet) {
  std::vector<uint8_t> states;
  internal::ForEachCell({0, 0, lattice.columns, lattice.rows}, [&](Cell sample) {
    const Vec2 point = world.grid().CenterOf(lattice.CellOf(sample.x, sample.y, world.grid()));
    states.push_back(static_cast<uint8_t>(world.vision().At(team, point)));
  });
  std::vector<uint8_t> hidden;
  for (size_t i = 0; i < agents.ids.size(); ++i) {
    if (agents.active[i] == 0) continue;
    const bool seen = world.vision().At(team, agents.positions[i]) == Visibility::kVisible;
    hidden.push_back(seen || world.agents().Get(agents.ids[i])->options.team == team ? 0 : 1);
  }
  packet.Add("fog", states);
  packet.Add("hidden", hidden);
}

}  // namespace

absl::StatusOr<std::string> WriteFrame(Session& session, const nlohmann::json& body) {
  const Argument request(body);
  FLOWNAV_RETURN_IF_ERROR(request.AllowKeys(
      {"command", "profile", "world", "roster", "ground", "revision", "traffic", "fog", "notes"}));
  FLOWNAV_ASSIGN_OR_RETURN(const uint8_t profile, ReadProfile(request["profile"]));
  FLOWNAV_ASSIGN_OR_RETURN(const auto known_world, ReadVersion(request["world"]));
  FLOWNAV_ASSIGN_OR_RETURN(const auto known_roster, ReadVersion(request["roster"]));
  FLOWNAV_ASSIGN_OR_RETURN(const auto known_revision, ReadVersion(request["revision"]));
  std::optional<Lattice> lattice;
  if (request["ground"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(lattice, ReadLattice(request["ground"], kMostGroundSamples));
  }
  std::optional<Lattice> traffic;
  if (request["traffic"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(traffic, ReadLattice(request["traffic"], kMostViewSamples));
  }
  std::optional<Lattice> fog;
  uint8_t team = 0;
  if (request["fog"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(fog, ReadLattice(request["fog"], kMostViewSamples));
    FLOWNAV_ASSIGN_OR_RETURN(team, ReadTeam(request["fog"]["team"]));
  }
  if (session.world() != nullptr && known_world == session.world_id()) {
    if (request["notes"].is_object()) session.notes().update(body["notes"]);
    if (request["command"].present())
      FLOWNAV_RETURN_IF_ERROR(session.Run(body["command"]).status());
  }

  Packet packet;
  packet.header()["service"] = session.id();
  NavigationManager* const world = session.world();
  if (world == nullptr) return std::move(packet).Take();
  const bool same_world = known_world == session.world_id();
  const GridProfile& ground = world->GetProfile(profile);
  packet.header()["world"] = session.world_id();
  WriteFigures(session, ground, packet.header());
  if (const std::optional<Vec2> goal = session.LastGoal(profile)) packet.header()["goal"] = *goal;
  AddTileWork(session.last_step().work, packet);

  AgentArrays agents;
  FLOWNAV_RETURN_IF_ERROR(world->agents().ReadAll(agents));
  AddAgentMotion(agents, packet);
  if (!same_world || known_roster != session.roster_version()) {
    FLOWNAV_RETURN_IF_ERROR(AddAgentRoster(world->agents(), agents.ids, packet));
  }
  if (same_world && lattice) AddGround(*world, profile, *lattice, known_revision, packet);
  if (traffic) AddPrices(*world, profile, *traffic, packet);
  if (fog) AddFog(*world, team, *fog, agents, packet);
  return std::move(packet).Take();
}

}  // namespace flownav::service

// The yardsticks for field speed: solvers of whole octile fields.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>

#include "bench/peers/step_table.h"

namespace flownav::bench {

// Thrown by a peer that was not built in, or cannot take a map. That is not a wrong answer.
struct PeerUnavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Making one builds its graph and touches its memory, and is never timed.
class FieldPeer {
 public:
  static constexpr uint32_t kUnreached = UINT32_MAX;

  virtual ~FieldPeer() = default;

  // The distance of every cell from `goal`, row by row. The next call overwrites it.
  virtual std::span<const uint32_t> Solve(Cell goal) = 0;
  // What it needs to hold the map and one field.
  virtual size_t CountBytes() const = 0;
};

// `table` must outlive the peer.
std::unique_ptr<FieldPeer> MakeBucketPeer(const StepTable& table);
std::unique_ptr<FieldPeer> MakeHeapPeer(const StepTable& table);
std::unique_ptr<FieldPeer> MakeBoostPeer(const StepTable& table);
std::unique_ptr<FieldPeer> MakeTcodPeer(const StepTable& table);

struct FieldPeerKind {
  std::string_view flag;  // For --peers.
  std::string_view name;
  int usual_side;      // On larger maps it would take most of the run.
  int bytes_per_cell;  // At its peak, with the table.
  std::unique_ptr<FieldPeer> (*make)(const StepTable& table);
};

inline constexpr FieldPeerKind kBucketPeer = {"bucket", "bucket queue", 4096, 16, MakeBucketPeer};
inline constexpr FieldPeerKind kHeapPeer = {"heap", "binary heap", 1024, 16, MakeHeapPeer};
inline constexpr FieldPeerKind kBoostPeer = {"boost", "Boost.Graph", 1024, 180, MakeBoostPeer};
inline constexpr FieldPeerKind kTcodPeer = {"libtcod", "libtcod", 1024, 20, MakeTcodPeer};
inline constexpr std::array kFieldPeers = {kBucketPeer, kHeapPeer, kBoostPeer, kTcodPeer};

}  // namespace flownav::bench

// Discs sorted by team and by place, under a tree of boxes. It is built afresh for each question.
//
// One radix sort puts the discs in order of team and then along a Z-curve, and a node is split at
// the highest bit in which its keys differ. So each team has one subtree, whose boxes do not
// overlap, and neither time nor memory depends on the size of the map or on how the discs cluster.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "flownav/geometry.h"

namespace flownav::internal {

class TeamTree {
 public:
  static constexpr uint32_t kLeafSize = 16;

  struct Item {
    Vec2 center;
    float radius = 0;
    uint32_t slot : 24 = 0;
    uint32_t team : 8 = 0;
  };

  struct Node {
    Box centers;
    float radius = 0;  // The largest of its items.
    uint32_t first = 0;
    uint32_t count = 0;
    uint32_t children = 0;  // The first of two that lie side by side.

    bool is_leaf() const { return count <= kLeafSize; }
  };

  // Empties it, and takes all the memory that up to `most` items can need.
  void Reset(size_t most);
  void Add(Item item) { added_.push_back(item); }
  absl::Span<const Item> added() const { return added_; }
  void Build();

  // The first nodes are the roots, one for each team that has an item.
  absl::Span<const Node> roots() const { return {nodes_.data(), teams_}; }
  absl::Span<const Node> nodes() const { return nodes_; }
  absl::Span<const Item> ItemsOf(const Node& node) const {
    return {&items_[node.first], node.count};
  }
  uint8_t TeamOf(const Node& node) const { return items_[node.first].team; }

 private:
  void Sort();
  // The first item in the range whose key is at least `key`.
  uint32_t FirstFrom(uint32_t first, uint32_t end, uint64_t key) const;
  void Grow(uint32_t index);

  std::vector<Item> added_;
  std::vector<Item> items_;
  std::vector<uint64_t> order_;  // Each is an item's key, above its index in `added_`.
  std::vector<uint64_t> spare_;
  std::vector<Node> nodes_;
  size_t teams_ = 0;
};

}  // namespace flownav::internal

#include "nav/sensors/team_tree.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

#include "flownav/limits.h"

namespace flownav::internal {
namespace {

static_assert(kMaxAgents <= 1 << 24, "a slot must fit in an Item");

// From the top, a word of the order has the team, the bits of y and x in turn, and the index.
constexpr int kAxisBits = 12;
constexpr int kPlaceShift = 32;
constexpr int kTeamShift = kPlaceShift + 2 * kAxisBits;

// Puts a zero above each bit.
uint64_t SpreadBits(uint32_t bits) {
  bits = (bits | bits << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

Box Enclosing(Box a, Box b) {
  return {{std::min(a.low.x, b.low.x), std::min(a.low.y, b.low.y)},
          {std::max(a.high.x, b.high.x), std::max(a.high.y, b.high.y)}};
}

Box BoxOfCenters(absl::Span<const TeamTree::Item> items) {
  Box box = {items[0].center, items[0].center};
  for (const TeamTree::Item& item : items) box = Enclosing(box, {item.center, item.center});
  return box;
}

}  // namespace

void TeamTree::Reset(size_t most) {
  added_.clear();
  nodes_.clear();
  // Rounded up, so that a world that gains an agent each tick does not allocate each tick.
  most = std::bit_ceil(most);
  const auto reserve = [&](auto&... all) { (all.reserve(most), ...); };
  reserve(added_, items_, order_, spare_);
  // No tree has more nodes than this, so references to them last while it grows.
  nodes_.reserve(2 * most);
}

void TeamTree::Build() {
  if (!added_.empty()) Sort();
  const auto end = static_cast<uint32_t>(added_.size());
  for (uint32_t first = 0; first < end; first += nodes_.back().count) {
    const uint64_t team = items_[first].team;
    const uint32_t next = team == UINT8_MAX ? end : FirstFrom(first, end, (team + 1) << kTeamShift);
    nodes_.push_back({.centers = {}, .first = first, .count = next - first});
  }
  teams_ = nodes_.size();
  for (uint32_t root = 0; root < teams_; ++root) Grow(root);
}

void TeamTree::Sort() {
  const Box box = BoxOfCenters(added_);
  const double side = std::max(double{box.high.x} - box.low.x, double{box.high.y} - box.low.y);
  const double scale = side > 0 ? ((1 << kAxisBits) - 1) / side : 0;
  const auto spread = [&](double at, double low) {
    return SpreadBits(static_cast<uint32_t>((at - low) * scale));
  };
  const size_t count = added_.size();
  order_.resize(count);
  spare_.resize(count);
  items_.resize(count);

  std::array<std::array<uint32_t, 256>, 4> starts = {};
  const auto digit = [](uint64_t word, size_t pass) {
    return word >> (kPlaceShift + 8 * pass) & 255;
  };
  for (size_t i = 0; i < count; ++i) {
    const Item& item = added_[i];
    const uint64_t place = spread(item.center.y, box.low.y) << 1 | spread(item.center.x, box.low.x);
    const uint64_t word = uint64_t{item.team} << kTeamShift | place << kPlaceShift | i;
    order_[i] = word;
    for (size_t pass = 0; pass < starts.size(); ++pass) ++starts[pass][digit(word, pass)];
  }
  for (size_t pass = 0; pass < starts.size(); ++pass) {
    std::exclusive_scan(starts[pass].begin(), starts[pass].end(), starts[pass].begin(), 0u);
    for (const uint64_t word : order_) spare_[starts[pass][digit(word, pass)]++] = word;
    order_.swap(spare_);
  }
  for (size_t i = 0; i < count; ++i) items_[i] = added_[static_cast<uint32_t>(order_[i])];
}

uint32_t TeamTree::FirstFrom(uint32_t first, uint32_t end, uint64_t key) const {
  return static_cast<uint32_t>(std::lower_bound(order_.begin() + first, order_.begin() + end, key) -
                               order_.begin());
}

// Items at one place are in order of their indices, and are split by those.
void TeamTree::Grow(uint32_t index) {
  Node& node = nodes_[index];
  if (node.is_leaf()) {
    node.centers = BoxOfCenters(ItemsOf(node));
    for (const Item& item : ItemsOf(node)) node.radius = std::max(node.radius, item.radius);
    return;
  }
  const uint32_t end = node.first + node.count;
  const uint64_t bit = std::bit_floor(order_[node.first] ^ order_[end - 1]);
  const uint32_t middle = FirstFrom(node.first, end, order_[end - 1] & ~(bit - 1));
  node.children = static_cast<uint32_t>(nodes_.size());
  const Node& low =
      nodes_.emplace_back(Node{.centers = {}, .first = node.first, .count = middle - node.first});
  const Node& high =
      nodes_.emplace_back(Node{.centers = {}, .first = middle, .count = end - middle});
  Grow(node.children);
  Grow(node.children + 1);
  node.centers = Enclosing(low.centers, high.centers);
  node.radius = std::max(low.radius, high.radius);
}

}  // namespace flownav::internal

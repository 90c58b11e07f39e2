#include "nav/agents/neighbourhood.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace flownav::internal {
namespace {

// The shares of four like movers, for each set of them that outrank the agent.
constexpr std::array<std::array<float, 4>, 16> kMoverShares = [] {
  std::array<std::array<float, 4>, 16> shares{};
  for (int above = 0; above < 16; ++above) {
    for (int i = 0; i < 4; ++i) shares[above][i] = ShareByRank((above >> i & 1) != 0);
  }
  return shares;
}();

// Equal for bodies of one size and speed.
uint64_t KindOf(const Body& body) {
  return std::bit_cast<uint64_t>(std::array{body.radius, body.speed});
}

// In a heap all gaps tie. Each then takes those beside it in the order, so no few take it all.
void KeepNearest(const Bins& bins, uint32_t place, Vec2 position, uint32_t count,
                 Bins::Found& found) {
  std::array<std::tuple<float, uint32_t, uint32_t>, std::tuple_size_v<Bins::Found>> ranked;
  for (uint32_t i = 0; i < count; ++i) {
    const Disc disc = bins.disc(found[i]);
    const uint32_t apart = std::max(found[i], place) - std::min(found[i], place);
    ranked[i] = {Length(disc.center - position) - disc.radius, apart, found[i]};
  }
  std::partial_sort(ranked.begin(), ranked.begin() + kMostNeighbours, ranked.begin() + count);
  for (uint32_t i = 0; i < kMostNeighbours; ++i) found[i] = std::get<2>(ranked[i]);
}

}  // namespace

uint32_t NarrowDown(const Roster& roster, const Bins& bins, uint32_t place, Vec2 position,
                    Bins::Found& found, uint32_t count) {
  if (!roster.AllPushEachOther()) {
    const auto ignored = [&](uint32_t other) {
      return !roster.PushEachOther(bins.slots()[place], bins.slots()[other]);
    };
    count = std::remove_if(found.begin(), found.begin() + count, ignored) - found.begin();
  }
  if (count <= kMostNeighbours) return count;
  KeepNearest(bins, place, position, count, found);
  return kMostNeighbours;
}

void Neighbourhood::Gather(absl::Span<const Body> bodies, uint32_t place, Vec2 position,
                           Bins::Found& found, uint32_t count) {
  const Body& self = bodies[place];
  bodies_ = bodies.data();
  count_ = count;
  std::fill_n(&found[count_], 3, place);

  // First as if all were movers like itself, which takes no branches.
  static constexpr std::array<float, 8> kUsed = {1, 1, 1, 1, 0, 0, 0, 0};
  uint64_t unlike = self.IsFreeMover() ? 0 : 1;
  uint32_t strangers = 0;
  uint32_t superiors = 0;
  for (uint32_t first = 0; first < count_; first += 4) {
    Block& block = blocks_[first / 4];
    std::copy_n(&found[first], 4, block.contacts.place.begin());
    const Points others = PointsOf([&](int i) { return &BodyOf(block, i).position; });
    block.x = others.x - Four(position.x);
    block.y = others.y - Four(position.y);
    block.distance = Sqrt(block.x * block.x + block.y * block.y);
    uint32_t above = 0;
    for (int i = 0; i < 4; ++i) {
      unlike |=
          (KindOf(BodyOf(block, i)) ^ KindOf(self)) | uint64_t{!BodyOf(block, i).IsFreeMover()};
      strangers |= BodyOf(block, i).order ^ self.order;
      above |= static_cast<uint32_t>(BodyOf(block, i).rank < self.rank) << i;
    }
    superiors |= above << first;
    const Quad used = LoadFour(&kUsed[4 - std::min(4u, count_ - first)]);
    block.contacts.reach = used * Four(self.radius + self.radius);
    block.contacts.share = used * LoadFour(kMoverShares[above].data());
  }
  alike_ = unlike == 0;
  mates_ = strangers == 0;
  superiors_ = superiors;
  obstacles_ = 0;
  for (uint32_t i = 0; i < count_ && !alike_; ++i) {
    const Body& other = bodies[found[i]];
    const float share = ShareOf(self, other);
    blocks_[i / 4].contacts.reach[i % 4] = self.radius + other.radius;
    blocks_[i / 4].contacts.share[i % 4] = share;
    if (other.stance != Stance::kMoving) superiors_ &= ~(uint32_t{1} << i);
    if (share == 1 && other.slot != self.target) obstacles_ |= uint32_t{1} << i;
  }
}

void Neighbourhood::Enter(uint32_t place, Pack& pack) const {
  const uint32_t member = place % kPackSize;
  // A fast agent may have come among more, or fewer, than it started with.
  for (; pack.depth < count_; ++pack.depth) {
    for (uint32_t i = 0; i < kPackSize; ++i) pack.Set(i, pack.depth, {place - member + i, 0, 0});
  }
  for (uint32_t i = count_; i < pack.count[member]; ++i) pack.Set(member, i, {place, 0, 0});
  for (uint32_t i = 0; i < count_; ++i) {
    const Contacts& four = blocks_[i / 4].contacts;
    pack.Set(member, i, {four.place[i % 4], four.reach[i % 4], four.share[i % 4]});
  }
  pack.count[member] = count_;
}

}  // namespace flownav::internal

#include "nav/sensors/nearest.h"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "profiles/footprints/sight.h"
#include "profiles/grid/cells.h"
#include "profiles/grid/geometry.h"

namespace flownav::internal {
namespace {

// From the nearest point of `box` to the edge of a disc with its centre in `centers`. Rounding is
// monotonic, so larger boxes and a larger radius never give more, and it can prune with no margin.
double DistanceToEdge(Box box, Box centers, float radius) {
  const auto apart = [](double low, double high, double other_low, double other_high) {
    const double most = std::max(other_low - high, low - other_high);
    return (most + std::abs(most)) / 2;  // Compilers would branch for a comparison with zero.
  };
  const double x = apart(box.low.x, box.high.x, centers.low.x, centers.high.x);
  const double y = apart(box.low.y, box.high.y, centers.low.y, centers.high.y);
  return std::sqrt(x * x + y * y) - radius;
}

template <class T>
using Lanes = std::array<T, TeamTree::kLeafSize>;

// For each of some points, the two least distances to the edges of some items, in floats.
struct Estimates {
  Lanes<float> least;
  Lanes<float> second;
  Lanes<int32_t> nearest;  // The index of the item with the least.
};

// It has no branches, so that compilers make vector code of it.
Estimates Estimate(const Lanes<float>& xs, const Lanes<float>& ys,
                   absl::Span<const TeamTree::Item> items) {
  Estimates rough = {};
  rough.least.fill(kInfinity);
  rough.second.fill(kInfinity);
  for (int32_t k = 0; k < std::ssize(items); ++k) {
    const TeamTree::Item item = items[k];
    HWY_UNROLL(1)
    for (size_t i = 0; i < xs.size(); ++i) {
      const float x = item.center.x - xs[i];
      const float y = item.center.y - ys[i];
      const float distance = std::sqrt(x * x + y * y) - item.radius;
      const float least = rough.least[i];
      const float second = rough.second[i];
      const int32_t nearest = rough.nearest[i];
      const float greater = distance > least ? distance : least;
      rough.second[i] = greater < second ? greater : second;
      rough.least[i] = distance < least ? distance : least;
      rough.nearest[i] = distance < least ? k : nearest;
    }
  }
  return rough;
}

// Several times the most by which an estimate of about `distance` can be wrong, among items of up
// to `radius`. The last term is for squares that underflow.
float ErrorOf(float distance, float radius) {
  return 1e-6f * (std::abs(distance) + radius) + 1e-18f;
}

// The seekers of one leaf.
class SearchParty {
 public:
  struct Seeker {
    Vec2 center;
    uint32_t slot;
    uint32_t found;
    double limit;     // These two are from its centre to another's edge.
    double distance;  // To the one that it has found, or else its limit.
  };

  SearchParty(const TeamTree& tree, const Roster& roster, const ObstacleSet& obstacles)
      : tree_(tree), roster_(roster), obstacles_(obstacles) {}

  absl::Span<Seeker> seekers() { return {seekers_.data(), count_}; }

  void Clear() { count_ = 0; }
  void Add(const TeamTree::Item& item, float radius) {
    const double limit = double{radius} + item.radius;
    xs_[count_] = item.center.x;
    ys_[count_] = item.center.y;
    seekers_[count_++] = {item.center, item.slot, kNoSlot, limit, limit};
  }

  // The nearest is usually in view, so rays are first cast only to those.
  void Search(const TeamTree::Node& home, const std::bitset<256>& teams,
              std::optional<LinePurpose> line) {
    SearchTeams(home, teams, std::nullopt);
    if (!line) return;
    bool any_hidden = false;
    for (Seeker& seeker : seekers()) {
      if (seeker.found == kNoSlot || HasLine(seeker, seeker.found, *line)) continue;
      seeker.found = kNoSlot;
      seeker.distance = seeker.limit;
      any_hidden = true;
    }
    if (any_hidden) SearchTeams(home, teams, line);
  }

 private:
  bool HasLine(const Seeker& seeker, uint32_t slot, LinePurpose purpose) const {
    return internal::HasLine(obstacles_, roster_.agent(seeker.slot).options.profile, seeker.center,
                             roster_.agent(slot).options.position, purpose);
  }

  void SearchTeams(const TeamTree::Node& home, const std::bitset<256>& teams,
                   std::optional<LinePurpose> line) {
    home_ = home.centers;
    line_ = line;
    NoteFarthest();
    for (const TeamTree::Node& root : tree_.roots()) {
      if (teams[tree_.TeamOf(root)] && DistanceTo(root) <= farthest_) Descend(root);
    }
  }

  double DistanceTo(const TeamTree::Node& node) const {
    return DistanceToEdge(home_, node.centers, node.radius);
  }

  void Descend(const TeamTree::Node& node) {
    if (node.is_leaf()) return Visit(node);
    const TeamTree::Node* children = &tree_.nodes()[node.children];
    const std::array distances = {DistanceTo(children[0]), DistanceTo(children[1])};
    const size_t nearer = distances[1] < distances[0] ? 1 : 0;
    if (distances[nearer] <= farthest_) Descend(children[nearer]);
    if (distances[1 - nearer] <= farthest_) Descend(children[1 - nearer]);
  }

  // Most pairs are only measured roughly, for all the seekers at once.
  void Visit(const TeamTree::Node& leaf) {
    const auto may_be_helped = [&](const Seeker& seeker) {
      return DistanceToEdge({seeker.center, seeker.center}, leaf.centers, leaf.radius) <=
             seeker.distance;
    };
    if (std::ranges::none_of(seekers(), may_be_helped)) return;
    const absl::Span<const TeamTree::Item> items = tree_.ItemsOf(leaf);
    const Estimates rough = Estimate(xs_, ys_, items);
    uint32_t helped = 0;
    for (size_t i = 0; i < count_; ++i) {
      helped |=
          uint32_t{rough.least[i] - ErrorOf(rough.least[i], leaf.radius) <= seekers_[i].distance}
          << i;
    }
    if (helped == 0) return;
    ForEachBit(helped, [&](int i) {
      const TeamTree::Item& nearest = items[rough.nearest[i]];
      const bool stands_out =
          rough.second[i] - rough.least[i] > 2 * ErrorOf(rough.least[i], leaf.radius);
      if (stands_out && !line_ && nearest.slot != seekers_[i].slot)
        return Consider(seekers_[i], nearest);
      for (const TeamTree::Item& item : items) Consider(seekers_[i], item);
    });
    NoteFarthest();
  }

  void NoteFarthest() {
    farthest_ = seekers_[0].distance;
    for (const Seeker& seeker : seekers()) farthest_ = std::max(farthest_, seeker.distance);
  }

  void Consider(Seeker& seeker, const TeamTree::Item& item) const {
    const double distance = (Widen(item.center) - Widen(seeker.center)).Length() - item.radius;
    if (distance > seeker.distance || item.slot == seeker.slot) return;
    // Ties go to the lower id, so that every peer agrees.
    if (distance == seeker.distance && seeker.found != kNoSlot &&
        roster_.IdOf(item.slot).value >= roster_.IdOf(seeker.found).value) {
      return;
    }
    if (line_ && !HasLine(seeker, item.slot, *line_)) return;
    seeker.found = item.slot;
    seeker.distance = distance;
  }

  const TeamTree& tree_;
  const Roster& roster_;
  const ObstacleSet& obstacles_;
  Lanes<Seeker> seekers_ = {};
  Lanes<float> xs_ = {};  // Their centres again.
  Lanes<float> ys_ = {};
  size_t count_ = 0;
  Box home_;
  std::optional<LinePurpose> line_;
  double farthest_ = 0;  // The greatest distance of any seeker.
};

}  // namespace

void NearestFinder::Find(absl::Span<const AgentId> ids, float radius, const NearestOptions& options,
                         std::vector<AgentId>& found) {
  roles_.resize(roster_.SlotCount());
  answers_.resize(roster_.SlotCount());
  if (options.only_visible) {
    std::bitset<256> answered;
    for (const AgentId id : ids) {
      const uint8_t team = roster_.build(SlotOf(id.value)).team;
      if (!answered[team]) Answer(ids, radius, options, team);
      answered[team] = true;
    }
  } else {
    Answer(ids, radius, options, std::nullopt);
  }
  found.resize(ids.size());
  for (size_t i = 0; i < ids.size(); ++i) {
    const uint32_t answer = answers_[SlotOf(ids[i].value)];
    found[i] = answer == kNoSlot ? AgentId{} : roster_.IdOf(answer);
  }
}

void NearestFinder::Answer(absl::Span<const AgentId> ids, float radius,
                           const NearestOptions& options, std::optional<uint8_t> seen_by) {
  tree_.Reset(roster_.SlotCount());
  for (const AgentId id : ids) {
    const uint32_t slot = SlotOf(id.value);
    if (seen_by && roster_.build(slot).team != *seen_by) continue;
    answers_[slot] = kNoSlot;
    if (roles_[slot] == Role::kNone && roster_.agent(slot).options.active)
      Enter(slot, Role::kSeeker);
  }
  std::bitset<256> listed;
  if (options.teams) {
    for (const uint8_t team : *options.teams) listed.set(team);
  }
  const auto sought_by = [&](uint8_t team) {
    return options.teams ? listed : std::bitset<256>().set().reset(team);
  };
  std::bitset<256> sought;
  std::bitset<256> seeking;
  for (const TeamTree::Item& item : tree_.added()) {
    if (!seeking[item.team]) sought |= sought_by(item.team);
    seeking[item.team] = true;
  }
  EnterOthers(radius, sought, seen_by);
  tree_.Build();

  SearchParty party(tree_, roster_, obstacles_);
  for (const TeamTree::Node& node : tree_.nodes()) {
    if (!node.is_leaf()) continue;
    party.Clear();
    for (const TeamTree::Item& item : tree_.ItemsOf(node)) {
      if (std::exchange(roles_[item.slot], Role::kNone) == Role::kSeeker) party.Add(item, radius);
    }
    if (party.seekers().empty()) continue;
    party.Search(node, sought_by(tree_.TeamOf(node)), options.needs_line);
    for (const SearchParty::Seeker& seeker : party.seekers()) answers_[seeker.slot] = seeker.found;
  }
}

void NearestFinder::Enter(uint32_t slot, Role role) {
  const AgentOptions& agent = roster_.agent(slot).options;
  tree_.Add({agent.position, agent.radius, slot, agent.team});
  roles_[slot] = role;
}

void NearestFinder::EnterOthers(float radius, const std::bitset<256>& teams,
                                std::optional<uint8_t> seen_by) {
  const TeamSight* sight = seen_by ? &fog_.SightOf(*seen_by) : nullptr;
  const auto offer = [&](uint32_t slot) {
    if (roles_[slot] != Role::kNone) return;
    const Agent& agent = roster_.agent(slot);
    if (!agent.alive || !agent.options.active || !teams[agent.options.team]) return;
    if (sight == nullptr || agent.options.team == seen_by ||
        sight->Sees(NearestCell(roster_.grid(), agent.options.position))) {
      Enter(slot, Role::kOther);
    }
  };
  // A few seekers in a large world look only round themselves. The budget counts the agents that
  // they meet, and the blocks of the roster's index that they look in.
  constexpr double kBlocksInACell = 1.0 / 8;
  const size_t seekers = tree_.added().size();
  double budget = static_cast<double>(roster_.SlotCount()) - 4 * static_cast<double>(seekers);
  for (size_t i = 0; i < seekers && budget >= 0; ++i) {
    const TeamTree::Item seeker = tree_.added()[i];
    const float reach = radius + seeker.radius;
    const double side = 2 * kBlocksInACell * reach * roster_.cells_per_unit() + 1;
    budget -= side * side;
    if (budget < 0) break;
    const Box box = {seeker.center - Vec2{reach, reach}, seeker.center + Vec2{reach, reach}};
    roster_.ForEachNear(box, [&](uint32_t slot) {
      offer(slot);
      --budget;
    });
  }
  if (budget >= 0) return;
  for (uint32_t slot = 0; slot < roster_.SlotCount(); ++slot) offer(slot);
}

}  // namespace flownav::internal

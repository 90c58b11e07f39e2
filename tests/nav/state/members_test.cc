// Every member of the records of agents and orders is hashed and saved.
#include <gtest/gtest.h>

#include <set>
#include <type_traits>
#include <utility>
#include <vector>

#include "nav/state/hasher.h"
#include "tests/nav/state/agent_records.h"

namespace flownav::test {
namespace {

struct RecordBit {
  unsigned char* byte;
  int mask;
  bool is_sign;

  void Flip() const { *byte ^= mask; }
};

template <class Record>
uint64_t HashOfRecord(const Record& record) {
  internal::Hasher hash;
  hash.Put(record);
  return hash.Finish();
}

template <class Record>
Record SavedAndLoaded(const Record& record) {
  internal::Writer out;
  out.Put(record);
  internal::Decoder in(out.bytes());
  auto loaded = in.Take<Record>();
  EXPECT_OK(in.Finish());
  return loaded;
}

// Flips each bit of each number, and empties each goal, optional and list that is not empty. A
// member that is named twice gives its hashes twice, which fails.
template <class Record>
void ExpectEveryChangeIsKept(Record record) {
  std::set<uint64_t> seen;
  const auto is_hashed = [&] { return seen.insert(HashOfRecord(record)).second; };
  const auto is_kept = [&] {
    return is_hashed() && HashOfRecord(SavedAndLoaded(record)) == HashOfRecord(record);
  };
  ASSERT_TRUE(is_kept());

  std::vector<RecordBit> bits;
  MemberWalk([&]<class T>(T& member) {
    if constexpr (std::is_arithmetic_v<T>) {
      for (size_t bit = 0; bit < (std::is_same_v<T, bool> ? 1 : 8 * sizeof(T)); ++bit) {
        bits.push_back(
            {reinterpret_cast<unsigned char*>(&member) + bit / 8, 1 << bit % 8, bit % 32 == 31});
      }
    } else {
      T whole = std::exchange(member, {});
      EXPECT_TRUE(is_kept()) << "the member after bit " << bits.size();
      member = std::move(whole);
    }
  })(record);

  for (size_t i = 0; i < bits.size(); ++i) {
    bits[i].Flip();
    ASSERT_TRUE(is_kept()) << "bit " << i;
    // No two changes may cancel. Signs matter most, as a mirrored agent differs in several at once.
    for (size_t j = i + 1; j < bits.size(); ++j) {
      if (!bits[j].is_sign) continue;
      bits[j].Flip();
      ASSERT_TRUE(is_hashed()) << "bits " << i << " and " << j;
      bits[j].Flip();
    }
    bits[i].Flip();
  }
}

// A new optional or list must be filled in below, or else emptying it changes nothing, which fails.
TEST(MembersTest, EveryBitOfTheCrowdIsHashedAndSaved) {
  const internal::Agent agent = {.detour = internal::Detour{},
                                 .options = {.acceleration = 0, .turn_rate = 0, .mass = 0},
                                 .claim = internal::Claim{}};
  internal::CrowdState crowd = {
      .agents = {agent}, .free_agents = {0}, .old_walls = {{0, {CellRect{}}}}};
  ExpectEveryChangeIsKept(crowd);
  const uint64_t hash = HashOfRecord(crowd);
  crowd.old_walls = {{1, {CellRect{}}}};
  EXPECT_NE(HashOfRecord(crowd), hash);
  EXPECT_TRUE(SavedAndLoaded(crowd).old_walls.contains(1));
}

TEST(MembersTest, EveryBitOfTheOrdersIsHashedAndSaved) {
  const internal::Duty duty = {.facing = Vec2{}, .queue = {internal::Task{}}};
  const internal::Squad squad = {
      .order = {.goal = Goal::At({1, 2}),
                .how = {.range = 0,
                        .formation = Formation{.spacing = 0, .facing = Vec2{}},
                        .needs_line = LinePurpose::kSight}},
      .marches = {internal::March{.waypoints = {{}}, .prices = {{}}}},
      .ranks = internal::Ranks{.slots = {{}}, .line = {{}}}};
  ExpectEveryChangeIsKept(
      internal::OrderState{.duties = {duty},
                           .squads = {squad},
                           .free_squads = {0},
                           .past_chunks = {{0, {.blocked = {0}, .costs = {0}, .see_through = {0}}}},
                           .errands = {{0, {.trail = {{}}}}}});
  EXPECT_EQ(SavedAndLoaded(squad).order.goal, squad.order.goal);
}

TEST(MembersTest, EveryBitOfEachPhaseIsHashedAndSaved) {
  std::set<uint64_t> hashes;
  for (const internal::Phase& phase : std::vector<internal::Phase>{
           internal::Idle{}, internal::Travelling{}, internal::Arrived{}, internal::Stranded{}}) {
    ExpectEveryChangeIsKept(phase);
    hashes.insert(HashOfRecord(phase));
  }
  EXPECT_EQ(hashes.size(), std::variant_size_v<internal::Phase>);
}

}  // namespace
}  // namespace flownav::test

// Every member of the crowd's records is hashed and saved. The members are named here, and counted
// against their declarations, so nothing relies on the lists that the library keeps.
#include <gtest/gtest.h>

#include <set>
#include <type_traits>
#include <vector>

#include "nav/agents/crowd_state.h"
#include "nav/state/decoder.h"
#include "nav/state/hasher.h"
#include "nav/state/writer.h"

namespace flownav::test {
namespace {

struct Anything {
  template <class T>
  operator T() const;  // NOLINT(google-explicit-constructor)
};

template <class Record, class... Members>
constexpr size_t CountDeclaredMembers() {
  if constexpr (requires { Record{Members{}..., Anything{}}; }) {
    return CountDeclaredMembers<Record, Members..., Anything>();
  }
  return sizeof...(Members);
}

struct RecordBit {
  size_t byte;
  int mask;
};

template <class Record>
unsigned char& ByteOf(Record& record, RecordBit bit) {
  return reinterpret_cast<unsigned char*>(&record)[bit.byte];
}

// The bits of all the members that are plain numbers. A member that is named twice gives its hashes
// twice, which fails.
template <class Record, class... Members>
std::vector<RecordBit> BitsOf(Members Record::*... members) {
  static_assert(sizeof...(Members) == CountDeclaredMembers<Record>(), "name every member");
  const Record record;
  std::vector<RecordBit> bits;
  const auto add = [&]<class T>(const T& member) {
    if (std::is_same_v<T, Goal>) return;
    const auto offset = static_cast<size_t>(reinterpret_cast<const char*>(&member) -
                                            reinterpret_cast<const char*>(&record));
    for (size_t bit = 0; bit < (std::is_same_v<T, bool> ? 1 : 8 * sizeof(T)); ++bit) {
      bits.push_back({offset + bit / 8, 1 << bit % 8});
    }
  };
  (add(record.*members), ...);
  return bits;
}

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
  EXPECT_TRUE(in.Finish().ok());
  return loaded;
}

template <class Record, class... Members>
void ExpectEveryBitIsKept(Members Record::*... members) {
  const std::vector<RecordBit> bits = BitsOf(members...);
  Record record;
  std::set<uint64_t> seen = {HashOfRecord(record)};
  const auto flip = [&](size_t i) { ByteOf(record, bits[i]) ^= bits[i].mask; };
  for (size_t i = 0; i < bits.size(); ++i) {
    flip(i);
    ASSERT_TRUE(seen.insert(HashOfRecord(record)).second) << "byte " << bits[i].byte;
    Record loaded = SavedAndLoaded(record);
    ASSERT_EQ(ByteOf(loaded, bits[i]), ByteOf(record, bits[i])) << "byte " << bits[i].byte;
    // No two changes may cancel. Signs matter most, as a mirrored agent differs in several at once.
    for (size_t j = i | 31; j < bits.size(); j += 32) {
      if (j == i) continue;
      flip(j);
      ASSERT_TRUE(seen.insert(HashOfRecord(record)).second) << "bits " << i << " and " << j;
      flip(j);
    }
    flip(i);
  }
}

TEST(MembersTest, EveryBitOfAnAgentIsHashedAndSaved) {
  using A = internal::Agent;
  ExpectEveryBitIsKept(&A::position, &A::previous, &A::velocity, &A::drive, &A::heading, &A::radius,
                       &A::speed, &A::acceleration, &A::turn_rate, &A::user, &A::generation,
                       &A::task, &A::rank, &A::waited, &A::mark, &A::fruitless, &A::hit,
                       &A::nearest, &A::profile, &A::priority, &A::team, &A::state, &A::side,
                       &A::rebuffed, &A::alive, &A::awake, &A::stirred, &A::holding, &A::external);
  ExpectEveryBitIsKept(&internal::AgentGroups::seen, &internal::AgentGroups::pushed);
}

TEST(MembersTest, EveryBitOfAnAssignmentIsHashedAndSaved) {
  ExpectEveryBitIsKept(&internal::Assignment::order, &internal::Assignment::offset);
}

TEST(MembersTest, EveryBitOfAnOrderIsHashedAndSaved) {
  using O = internal::Order;
  ExpectEveryBitIsKept(&O::live, &O::goal, &O::target, &O::range, &O::keep_shape, &O::anchor,
                       &O::crowd_area, &O::settled_area, &O::filling, &O::drift);
  O order;
  order.goal = Goal::At({1, 2});
  EXPECT_NE(HashOfRecord(order), HashOfRecord(O()));
  EXPECT_EQ(SavedAndLoaded(order).goal, order.goal);
}

}  // namespace
}  // namespace flownav::test

// Reads what a Writer wrote, from bytes that may be anything.
//
// The first fault is kept, and every read after it gives zeros, so callers check once at the end.
// A list grows only as its items are read, so a false count allocates nothing.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "absl/status/status.h"
#include "flownav/limits.h"
#include "nav/state/framing.h"
#include "nav/state/members.h"

namespace flownav::internal {

class Decoder {
 public:
  // Records of an `older` format version may lack members at their ends. Those keep their defaults.
  explicit Decoder(std::string_view bytes, bool older = false) : rest_(bytes), older_(older) {}
  Decoder(std::string_view bytes, Framing framing) : rest_(bytes), framing_(framing) {}

  bool ok() const { return status_.ok(); }
  bool done() const { return rest_.empty(); }
  void Fail(std::string_view cause);
  // Fails with the message of a `status` that is not OK.
  void Check(const absl::Status& status);
  // The first fault as DataLoss. Bytes that were left unread are one too.
  absl::Status Finish();

  std::string_view Bytes(uint64_t size);
  uint64_t Fixed(size_t bytes);
  // `what` names the number in the error for one past `most`.
  uint64_t Count(std::string_view what, uint64_t most);
  // The length of a list, whose items take at least a byte each.
  uint64_t Length();

  template <class T>
  T Take() {
    T value{};
    Get(value);
    return value;
  }

  template <class T>
  void Get(T& value) {
    if constexpr (std::is_same_v<T, float>) {
      value = std::bit_cast<float>(Take<uint32_t>());
    } else if constexpr (std::is_same_v<T, double>) {
      value = std::bit_cast<double>(Take<uint64_t>());
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      value = static_cast<T>(Fixed(sizeof(T)));
    } else {
      // Only compounds, in 2D and 3D, can hold their own kind.
      constexpr bool kCompound = requires { value.parts; };
      if (kCompound && !EnterCompound()) return;
      VisitMembers(value, [this](auto&... members) {
        [[maybe_unused]] const size_t present = CountMembers(sizeof...(members));
        [[maybe_unused]] size_t index = 0;
        ((index++ < present ? this->Get(members) : void()), ...);
      });
      if (kCompound) --depth_;
    }
  }

  void Get(bool& flag) { flag = Count("a flag", 1) == 1; }
  void Get(Vec2& point) { point = {Take<float>(), Take<float>()}; }
  template <class Tag>
  void Get(Id<Tag>& id) {
    Get(id.value);
  }
  void Get(std::string& text) { text = Bytes(Length()); }
  void Get(Goal& goal);
  void Get(std::vector<Agent>& agents) { agents = TakeByAgent<Agent>(); }
  void Get(std::vector<Duty>& duties) { duties = TakeByAgent<Duty>(); }

  // A list with an item for each agent.
  template <class T>
  std::vector<T> TakeByAgent() {
    std::vector<T> items;
    for (uint64_t left = Count("the number of agents", kMaxAgents); left > 0 && ok(); --left) {
      Get(items.emplace_back());
    }
    return items;
  }

  template <class T>
  void Get(std::vector<T>& items) {
    for (uint64_t left = Length(); left > 0 && ok(); --left) Get(items.emplace_back());
  }

  template <class T, size_t kSize>
  void Get(std::array<T, kSize>& items) {
    for (T& item : items) Get(item);
  }

  template <class Key, class Value>
  void Get(std::map<Key, Value>& entries) {
    entries.clear();
    for (uint64_t left = Length(); left > 0 && ok(); --left) {
      const Key key = Take<Key>();
      if (!entries.empty() && key <= entries.rbegin()->first) Fail("keys are out of order");
      Get(entries[key]);
    }
  }

  template <class T>
  void Get(std::optional<T>& maybe) {
    if (Take<bool>()) Get(maybe.emplace());
  }

  template <class... Kinds>
  void Get(std::variant<Kinds...>& choice) {
    const uint64_t kind = Count("a kind of shape, goal or phase", sizeof...(Kinds) - 1);
    uint64_t index = 0;
    ((index++ == kind ? Get(choice.template emplace<Kinds>()) : void()), ...);
  }

 private:
  size_t CountMembers(size_t known);
  // Fails, and returns false, if that would nest them too deeply.
  bool EnterCompound();

  std::string_view rest_;
  bool older_ = false;
  Framing framing_ = Framing::kCounted;
  int depth_ = 0;  // Of compounds.
  absl::Status status_;
};

}  // namespace flownav::internal

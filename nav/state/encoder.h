// Breaks values down into whole numbers for a sink, which either writes them or hashes them. What
// is saved is therefore hashed, and the other way round. Decoder is the inverse.
#pragma once

#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "absl/base/attributes.h"
#include "nav/state/framing.h"
#include "nav/state/members.h"

namespace flownav::internal {

// A Sink has Fixed(bits, bytes) for a number of known width, Count(n) for one that is mostly
// small, and Bytes(text).
template <class Sink, Framing kFraming = Framing::kCounted>
class Encoder : public Sink {
 public:
  template <class T>
  void Put(const T& value) {
    if constexpr (std::is_same_v<T, float>) {
      Put(std::bit_cast<uint32_t>(value));
    } else if constexpr (std::is_same_v<T, double>) {
      Put(std::bit_cast<uint64_t>(value));
    } else if constexpr (std::is_same_v<T, bool>) {
      Sink::Fixed(value ? 1 : 0, 1);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      Sink::Fixed(static_cast<std::make_unsigned_t<T>>(value), sizeof(T));
    } else {
      // The count lets a later release, with more members, read this record.
      VisitMembers(value, [this](const auto&... members) {
        if (kFraming == Framing::kCounted) this->Count(sizeof...(members));
        (this->Put(members), ...);
      });
    }
  }

  void Put(Vec2 point) {
    Put(uint64_t{std::bit_cast<uint32_t>(point.y)} << 32 | std::bit_cast<uint32_t>(point.x));
  }
  template <class Tag>
  void Put(Id<Tag> id) {
    Put(id.value);
  }
  void Put(const Goal& goal) { Put(goal.parts()); }
  // Compounds nest, so a caller that inlines everything must stop here.
  ABSL_ATTRIBUTE_NOINLINE void Put(const Shape& shape) { PutChoice(shape); }
  void Put(const std::string& text) {
    PutLength(text.size());
    Sink::Bytes(text);
  }

  template <class T>
  void Put(const std::vector<T>& items) {
    PutLength(items.size());
    for (const T& item : items) Put(item);
  }

  template <class T, size_t kSize>
  void Put(const std::array<T, kSize>& items) {
    for (const T& item : items) Put(item);
  }

  template <class Key, class Value>
  void Put(const std::map<Key, Value>& entries) {
    PutLength(entries.size());
    for (const auto& [key, value] : entries) {
      Put(key);
      Put(value);
    }
  }

  template <class T>
  void Put(const std::optional<T>& maybe) {
    Put(maybe.has_value());
    if (maybe) Put(*maybe);
  }

  template <class... Kinds>
  void Put(const std::variant<Kinds...>& choice) {
    PutChoice(choice);
  }

 private:
  void PutLength(size_t length) {
    kFraming == Framing::kCounted ? Sink::Count(length) : Put(static_cast<uint32_t>(length));
  }

  template <class Choice>
  void PutChoice(const Choice& choice) {
    Sink::Count(choice.index());
    std::visit([this](const auto& kind) { this->Put(kind); }, choice);
  }
};

}  // namespace flownav::internal

// Writes JSON text as it goes.
//
// Replies are not built as a document first, for two reasons: the cells of a large map would take
// 16 bytes each, and a document holds doubles, which print the float 0.1 as 0.10000000149011612.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/types/span.h"
#include "flownav/geometry.h"

namespace flownav::service {

class JsonWriter {
 public:
  JsonWriter& BeginObject() { return Open('{'); }
  JsonWriter& EndObject() { return Close('}'); }
  JsonWriter& BeginArray() { return Open('['); }
  JsonWriter& EndArray() { return Close(']'); }
  JsonWriter& Key(std::string_view key);

  JsonWriter& Null() { return Literal("null"); }
  JsonWriter& Bool(bool value) { return Literal(value ? "true" : "false"); }
  JsonWriter& Integer(int64_t value);
  JsonWriter& Unsigned(uint64_t value);
  // The shortest text that reads back as the same float, or null if it is not finite.
  JsonWriter& Float(float value);
  // Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& String(std::string_view value);
  JsonWriter& Point(Vec2 point) { return BeginArray().Float(point.x).Float(point.y).EndArray(); }
  JsonWriter& Pair(int first, int second) {
    return BeginArray().Integer(first).Integer(second).EndArray();
  }
  JsonWriter& FloatOrNull(std::optional<float> value) { return value ? Float(*value) : Null(); }
  JsonWriter& Strings(absl::Span<const std::string> values);

  std::string Take() && { return std::move(text_); }

 private:
  JsonWriter& Open(char bracket);
  JsonWriter& Close(char bracket);
  JsonWriter& Literal(std::string_view text);

  std::string text_;
  bool after_value_ = false;
};

}  // namespace flownav::service

#include "nav/service/commands/json_writer.h"

#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

namespace flownav::service {
namespace {

template <class... Arguments>
std::string_view PrintNumber(std::array<char, 32>& buffer, Arguments... arguments) {
  return {buffer.data(),
          std::to_chars(buffer.data(), buffer.data() + buffer.size(), arguments...).ptr};
}

}  // namespace

JsonWriter& JsonWriter::Key(std::string_view key) {
  String(key);
  text_.push_back(':');
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::Integer(int64_t value) {
  std::array<char, 32> buffer;
  return Literal(PrintNumber(buffer, value));
}

JsonWriter& JsonWriter::Unsigned(uint64_t value) {
  std::array<char, 32> buffer;
  return Literal(PrintNumber(buffer, value));
}

JsonWriter& JsonWriter::Float(float value) {
  if (!std::isfinite(value)) return Null();
  if (value == 0) return Literal("0");  // Not "-0".
  const bool is_everyday = std::abs(value) >= 1e-5f && std::abs(value) < 1e15f;
  std::array<char, 32> buffer;
  return Literal(PrintNumber(
      buffer, value, is_everyday ? std::chars_format::fixed : std::chars_format::scientific));
}

JsonWriter& JsonWriter::String(std::string_view value) {
  return Literal(
      nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

JsonWriter& JsonWriter::Strings(absl::Span<const std::string> values) {
  BeginArray();
  for (const std::string& value : values) String(value);
  return EndArray();
}

JsonWriter& JsonWriter::Open(char bracket) {
  Literal({&bracket, 1});
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::Close(char bracket) {
  text_.push_back(bracket);
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::Literal(std::string_view text) {
  if (after_value_) text_.push_back(',');
  text_.append(text);
  after_value_ = true;
  return *this;
}

}  // namespace flownav::service

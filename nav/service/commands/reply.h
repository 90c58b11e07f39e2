// The JSON that the program writes. A type can go into it once it has a `to_json`.
#pragma once

#include <cmath>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "flownav/geometry.h"

namespace flownav::service {

template <class T, class = void>
struct ReplySerializer : nlohmann::adl_serializer<T> {};

// It keeps its keys in order, and holds floats, since a double would print the float 0.1 as
// 0.10000000149011612. A float that is not finite is written as null.
using Reply = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, int64_t,
                                   uint64_t, float, std::allocator, ReplySerializer>;

// Whole numbers are written as 1 and 0, not as 1.0 and -0.0.
template <>
struct ReplySerializer<float> {
  template <class Json>
  static void to_json(Json& json, float number) {
    const bool whole = number == std::trunc(number) && std::abs(number) < 1e15f;
    json = whole ? Json(static_cast<int64_t>(number)) : Json(double{number});
  }
};

template <class T>
struct ReplySerializer<std::optional<T>> {
  template <class Json>
  static void to_json(Json& json, const std::optional<T>& value) {
    if (value) json = *value;
  }
};

// The keys of one object, and then those of another.
Reply Joined(Reply first, const Reply& second);

// A list of a value for each cell, row by row, which must be the last value of its reply. It is
// held as text, since the nodes of a large map would take gigabytes.
Reply CellList(const GridGeometry& grid, absl::FunctionRef<Reply(Cell)> value_of);

// One line, with no line ending. Bytes that are not UTF-8 become U+FFFD.
std::string ReplyText(Reply reply);

}  // namespace flownav::service

// A value in a command, which knows its own place there so that errors can name it.
#pragma once

#include <cstdint>
#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "profiles/status_macros.h"

namespace flownav::service {

// Larger whole numbers do not survive in the JSON of every language.
inline constexpr int64_t kMaxJsonInteger = (int64_t{1} << 53) - 1;

// Each reader returns InvalidArgument for a value that is missing, of another type or out of range,
// as in `goal.any[2].position: expected a point [x, y], but found "north"`.
class Argument {
 public:
  // A whole command. The document must outlive this and all that is taken from it.
  explicit Argument(const nlohmann::json& command) : value_(&command) {}

  // The value under `key`, which may be missing.
  Argument operator[](std::string_view key) const;
  // The item of an array.
  Argument At(size_t index) const;

  bool present() const { return value_ != nullptr; }
  bool is_null() const;
  bool given() const { return present() && !is_null(); }
  bool is_string() const;
  bool is_array() const;
  bool is_object() const;
  size_t size() const;  // Of an array; 0 for all else.

  // Requires an object that has no keys but these.
  absl::Status AllowKeys(absl::Span<const std::string_view> keys) const;

  absl::StatusOr<float> Float() const;
  absl::StatusOr<float> FloatOr(float fallback) const { return present() ? Float() : fallback; }
  // Takes 2.0 as well as 2, since some languages cannot tell them apart.
  absl::StatusOr<int64_t> Integer(int64_t least, int64_t most) const;
  absl::StatusOr<std::string> Base64() const;  // The bytes that the string stands for.
  absl::StatusOr<std::string> String() const;
  absl::StatusOr<std::string> StringOr(std::string_view fallback) const;
  absl::StatusOr<bool> Bool() const;
  absl::StatusOr<bool> BoolOr(bool fallback) const { return present() ? Bool() : fallback; }
  // The index of the one of `names` that the value is.
  absl::StatusOr<size_t> Choice(absl::Span<const std::string_view> names) const;

  // Reads every item of an array. `items` names them in the error for another type.
  template <class Read, class T = typename std::invoke_result_t<Read, const Argument&>::value_type>
  absl::StatusOr<std::vector<T>> List(std::string_view items, Read read) const {
    if (!is_array()) return Expected("a list of " + std::string(items));
    std::vector<T> list;
    list.reserve(size());
    for (size_t i = 0; i < size(); ++i) {
      FLOWNAV_ASSIGN_OR_RETURN(T item, read(At(i)));
      list.push_back(std::move(item));
    }
    return list;
  }

  // Reads every value of an object whose keys are the caller's own, such as the names of layers.
  template <class Read, class T = typename std::invoke_result_t<Read, const Argument&>::value_type>
  absl::StatusOr<std::map<std::string, T>> Table(std::string_view values, Read read) const {
    if (!is_object()) return Expected("an object of " + std::string(values));
    std::map<std::string, T> table;
    for (const std::string& key : Keys()) {
      FLOWNAV_ASSIGN_OR_RETURN(table[key], read((*this)[key]));
    }
    return table;
  }
  // The same where each key is a whole number from 0 to `most`, as in {"3": ...}.
  template <class Key, class Read,
            class T = typename std::invoke_result_t<Read, const Argument&>::value_type>
  absl::StatusOr<std::map<Key, T>> NumberedTable(std::string_view values, Key most,
                                                 Read read) const {
    if (!is_object()) return Expected("an object of " + std::string(values));
    std::map<Key, T> table;
    for (const std::string& key : Keys()) {
      FLOWNAV_ASSIGN_OR_RETURN(const uint32_t number, NumberInKey(key, most));
      FLOWNAV_ASSIGN_OR_RETURN(table[static_cast<Key>(number)], read((*this)[key]));
    }
    return table;
  }

  absl::Status Error(std::string_view cause) const;
  absl::Status Expected(std::string_view what) const;

 private:
  Argument(const nlohmann::json* value, std::string path) : value_(value), path_(std::move(path)) {}

  std::vector<std::string> Keys() const;
  absl::StatusOr<uint32_t> NumberInKey(const std::string& key, uint32_t most) const;

  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace flownav::service

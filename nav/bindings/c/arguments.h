// The conventions of the C API: pointers, arrays, structs that may grow, and lists that come back.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "nav/bindings/c/errors.h"
#include "profiles/status_macros.h"

// Returns an error that names the argument if it is null: always, or unless `count` is 0.
#define FLOWNAV_REQUIRE(pointer) FLOWNAV_REQUIRE_ARRAY(pointer, 1)
#define FLOWNAV_REQUIRE_ARRAY(pointer, count) \
  FLOWNAV_RETURN_IF_ERROR(::flownav::c_api::CheckPointer(#pointer, pointer, count))

namespace flownav::c_api {

absl::Status CheckPointer(const char* name, const void* pointer, uint64_t count);
absl::StatusOr<uint8_t> ReadByte(const char* name, uint32_t value);
absl::Status UnknownConstant(const char* name, uint32_t value);
absl::Status GivenTwice(const std::string& name);
inline std::string TextOrEmpty(const char* text) { return text == nullptr ? "" : text; }

// `status`, as the fault of one element of an array.
absl::Status AtIndex(const char* name, size_t index, const absl::Status& status);

// A struct that starts with its size is shorter in an older caller, whose missing members take
// their defaults, and longer in a newer one, whose further members must be zero.
absl::Status CheckStructSize(const char* name, uint32_t size, size_t alignment);
absl::Status CheckUnknownMembers(const char* name, const void* given, size_t from, size_t to);

template <class T>
uint32_t SizeOf(const T* given) {
  uint32_t size = 0;
  std::memcpy(&size, given, sizeof size);
  return size;
}

template <class T>
absl::Status CheckStruct(const char* name, const T* given) {
  FLOWNAV_RETURN_IF_ERROR(CheckPointer(name, given, 1));
  return CheckStructSize(name, SizeOf(given), alignof(T));
}

// `given` over `value`, which holds the defaults.
template <class T>
absl::StatusOr<T> ReadStruct(const char* name, const T* given, T value) {
  FLOWNAV_RETURN_IF_ERROR(CheckStruct(name, given));
  const size_t size = SizeOf(given);
  [[maybe_unused]] const auto check_reserved = [&](size_t at) {
    return CheckUnknownMembers(name, given, at, std::min(size, at + sizeof(uint32_t)));
  };
  if constexpr (requires { value.reserved; }) {
    FLOWNAV_RETURN_IF_ERROR(check_reserved(offsetof(T, reserved)));
  }
  if constexpr (requires { value.reserved2; }) {
    FLOWNAV_RETURN_IF_ERROR(check_reserved(offsetof(T, reserved2)));
  }
  FLOWNAV_RETURN_IF_ERROR(CheckUnknownMembers(name, given, sizeof(T), size));
  std::memcpy(&value, given, std::min(size, sizeof(T)));
  return value;
}

// The same, but null gives the defaults.
template <class T>
absl::StatusOr<T> ReadOptions(const char* name, const T* given, const T& defaults) {
  if (given == nullptr) return defaults;
  return ReadStruct(name, given, defaults);
}

// Fills the caller's struct, whose `size` has been checked.
template <class T>
void WriteStruct(T value, T* target, uint32_t size) {
  value.struct_size = size;
  std::memset(target, 0, size);
  std::memcpy(target, &value, std::min<size_t>(size, sizeof(T)));
}

// The whole of an _init function.
template <class T>
flownav_result Initialise(const char* function, T* target, uint32_t size, const T& defaults) {
  return Call(function, [&] {
    FLOWNAV_RETURN_IF_ERROR(CheckPointer("the struct", target, 1));
    FLOWNAV_RETURN_IF_ERROR(CheckStructSize("the struct", size, alignof(T)));
    WriteStruct(defaults, target, size);
    return absl::OkStatus();
  });
}

// `read(element)`, which gives a StatusOr<Result>, for each element of an array of fixed structs.
template <class Result, class T, class Read>
absl::StatusOr<std::vector<Result>> ReadArray(const char* name, const T* given, uint32_t count,
                                              Read read) {
  FLOWNAV_RETURN_IF_ERROR(CheckPointer(name, given, count));
  std::vector<Result> results;
  for (uint32_t i = 0; i < count; ++i) {
    absl::StatusOr<Result> result = read(given[i]);
    if (!result.ok()) return AtIndex(name, i, result.status());
    results.push_back(*std::move(result));
  }
  return results;
}

// The same for structs that may grow, which lie `struct_size` apart. `read` takes a pointer.
template <class Result, class T>
absl::StatusOr<std::vector<Result>> ReadStructArray(const char* name, const T* given,
                                                    uint32_t count,
                                                    absl::StatusOr<Result> (*read)(const T*)) {
  FLOWNAV_RETURN_IF_ERROR(CheckPointer(name, given, count));
  std::vector<Result> results;
  const char* next = reinterpret_cast<const char*>(given);
  for (uint32_t i = 0; i < count; ++i, next += SizeOf(given)) {
    const T* element = reinterpret_cast<const T*>(next);
    absl::StatusOr<Result> result = SizeOf(element) == SizeOf(given)
                                        ? read(element)
                                        : absl::InvalidArgumentError(
                                              "its struct_size is not that of the first; fill "
                                              "each element with the _init function");
    if (!result.ok()) return AtIndex(name, i, result.status());
    results.push_back(*std::move(result));
  }
  return results;
}

// Writes such an array back, each item as `convert` makes it.
template <class Items, class T, class Convert>
void WriteStructArray(const Items& items, T* target, Convert convert) {
  for (const auto& item : items) {
    const uint32_t size = SizeOf(target);
    WriteStruct(convert(item), target, size);
    target = reinterpret_cast<T*>(reinterpret_cast<char*>(target) + size);
  }
}

absl::Status CheckCapacity(const char* name, uint64_t capacity, uint64_t needed);

// Gives a list to the caller, each item as `convert` makes it.
template <class Items, class T, class Count, class Convert>
absl::Status WriteList(const char* name, const Items& items, T* target, Count capacity,
                       Count* count, Convert convert) {
  FLOWNAV_RETURN_IF_ERROR(CheckPointer(name, target, capacity));
  FLOWNAV_RETURN_IF_ERROR(CheckPointer("the pointer for the count", count, 1));
  *count = static_cast<Count>(items.size());
  if (target == nullptr) return absl::OkStatus();
  FLOWNAV_RETURN_IF_ERROR(CheckCapacity(name, capacity, items.size()));
  std::transform(items.begin(), items.end(), target, convert);
  return absl::OkStatus();
}

}  // namespace flownav::c_api

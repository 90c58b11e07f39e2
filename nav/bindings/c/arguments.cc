#include "nav/bindings/c/arguments.h"

#include "profiles/within.h"

namespace flownav::c_api {
namespace {

// Far above any real struct, and below most of what an uninitialised one holds.
constexpr uint32_t kMaxStructSize = 1024;

}  // namespace

absl::Status CheckPointer(const char* name, const void* pointer, uint64_t count) {
  if (pointer != nullptr || count == 0) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrCat(name, " is a null pointer"));
}

absl::StatusOr<uint8_t> ReadByte(const char* name, uint32_t value) {
  if (value <= UINT8_MAX) return static_cast<uint8_t>(value);
  return absl::InvalidArgumentError(
      absl::StrCat(name, " is ", value, ", but must be from 0 to 255"));
}

absl::Status UnknownConstant(const char* name, uint32_t value) {
  return absl::InvalidArgumentError(
      absl::StrCat(name, " is ", value, ", which is none of its constants"));
}

absl::Status GivenTwice(const std::string& name) {
  return absl::InvalidArgumentError(absl::StrCat("\"", name, "\" is given twice"));
}

absl::Status AtIndex(const char* name, size_t index, const absl::Status& status) {
  return internal::Within(absl::StrCat(name, "[", index, "]"), status);
}

absl::Status CheckStructSize(const char* name, uint32_t size, size_t alignment) {
  // Every struct is larger than a pointer, whose size is an easy slip for that of its target.
  if (size > sizeof(uint64_t) && size <= kMaxStructSize && size % alignment == 0) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(
      absl::StrCat(name, " has a struct_size of ", size,
                   "; fill it with its _init function, and give that the size of the struct"));
}

absl::Status CheckUnknownMembers(const char* name, const void* given, size_t from, size_t to) {
  for (size_t at = from; at < to; ++at) {
    if (static_cast<const char*>(given)[at] == 0) continue;
    return absl::UnimplementedError(absl::StrCat(name, " sets a member, at byte ", at,
                                                 ", that this release of flownav does not have"));
  }
  return absl::OkStatus();
}

absl::Status CheckCapacity(const char* name, uint64_t capacity, uint64_t needed) {
  if (capacity >= needed) return absl::OkStatus();
  return BufferTooSmallError(
      absl::StrCat(name, " has a capacity of ", capacity, ", but needs ", needed));
}

}  // namespace flownav::c_api

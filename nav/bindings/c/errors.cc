#include "nav/bindings/c/errors.h"

#include <array>
#include <cstdio>
#include <cstring>
#include <exception>
#include <new>

namespace flownav::c_api {
namespace {

// Codes for which the libraries have no other use.
constexpr absl::StatusCode kInvalidHandle = absl::StatusCode::kUnauthenticated;
constexpr absl::StatusCode kBufferTooSmall = absl::StatusCode::kAborted;

// A plain array, so that reporting needs no memory and works while a thread or the program exits.
thread_local std::array<char, 8192> last_error;

flownav_result CodeOf(absl::StatusCode code) {
  switch (code) {
    case absl::StatusCode::kInvalidArgument:
      return FLOWNAV_INVALID_ARGUMENT;
    case kInvalidHandle:
      return FLOWNAV_INVALID_HANDLE;
    case absl::StatusCode::kNotFound:
      return FLOWNAV_NOT_FOUND;
    case absl::StatusCode::kOutOfRange:
      return FLOWNAV_OUT_OF_RANGE;
    case absl::StatusCode::kResourceExhausted:
      return FLOWNAV_LIMIT_EXCEEDED;
    case absl::StatusCode::kPermissionDenied:
      return FLOWNAV_PERMISSION_DENIED;
    case absl::StatusCode::kDataLoss:
      return FLOWNAV_DATA_LOSS;
    case absl::StatusCode::kUnimplemented:
      return FLOWNAV_UNSUPPORTED;
    case kBufferTooSmall:
      return FLOWNAV_BUFFER_TOO_SMALL;
    default:
      return FLOWNAV_FAILED_PRECONDITION;
  }
}

flownav_result Report(const char* function, flownav_result code, std::string_view message) {
  const size_t start = std::snprintf(last_error.data(), last_error.size(), "%s: ", function);
  constexpr std::string_view kCut = "...";
  size_t length = last_error.size() - start - kCut.size() - 1;
  const bool cut = message.size() > length;
  // Half a character would make the whole message unreadable to a strict decoder.
  while (cut && length > 0 && (message[length] & 0xc0) == 0x80) --length;
  char* end = last_error.data() + start;
  end += message.copy(end, length);
  if (cut) end += kCut.copy(end, kCut.size());
  *end = '\0';
  return code;
}

}  // namespace

absl::Status InvalidHandleError(std::string_view message) {
  return {kInvalidHandle, {message.data(), message.size()}};
}

absl::Status BufferTooSmallError(std::string_view message) {
  return {kBufferTooSmall, {message.data(), message.size()}};
}

flownav_result Call(const char* function, absl::FunctionRef<absl::Status()> body) noexcept {
  try {
    const absl::Status status = body();
    if (status.ok()) return FLOWNAV_OK;
    return Report(function, CodeOf(status.code()),
                  {status.message().data(), status.message().size()});
  } catch (const std::bad_alloc&) {
    return Report(function, FLOWNAV_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return Report(function, FLOWNAV_INTERNAL, error.what());
  } catch (...) {
    return Report(function, FLOWNAV_INTERNAL, "an exception of an unknown type was thrown");
  }
}

extern "C" FLOWNAV_API const char* flownav_last_error() { return last_error.data(); }

extern "C" FLOWNAV_API const char* flownav_result_name(flownav_result result) {
  static constexpr std::array kNames = {"FLOWNAV_OK",
                                        "FLOWNAV_INVALID_ARGUMENT",
                                        "FLOWNAV_INVALID_HANDLE",
                                        "FLOWNAV_NOT_FOUND",
                                        "FLOWNAV_OUT_OF_RANGE",
                                        "FLOWNAV_LIMIT_EXCEEDED",
                                        "FLOWNAV_FAILED_PRECONDITION",
                                        "FLOWNAV_PERMISSION_DENIED",
                                        "FLOWNAV_DATA_LOSS",
                                        "FLOWNAV_UNSUPPORTED",
                                        "FLOWNAV_BUFFER_TOO_SMALL",
                                        "FLOWNAV_OUT_OF_MEMORY",
                                        "FLOWNAV_INTERNAL"};
  static_assert(kNames.size() == FLOWNAV_INTERNAL + 1);
  return result < kNames.size() ? kNames[result] : "an unknown result";
}

}  // namespace flownav::c_api

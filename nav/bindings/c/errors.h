// The border between C and C++: statuses and exceptions become a code and a message.
#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "flownav/flownav_c.h"

namespace flownav::c_api {

// The two errors that the C++ libraries do not have.
absl::Status InvalidHandleError(std::string_view message);
absl::Status BufferTooSmallError(std::string_view message);

// Runs the body of the C function named `function`.
flownav_result Call(const char* function, absl::FunctionRef<absl::Status()> body) noexcept;

}  // namespace flownav::c_api

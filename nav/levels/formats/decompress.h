// zlib, gzip and zstd, a part at a time, so that the caller can stop a bomb.
#pragma once

#include <cstdint>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/types/span.h"

namespace flownav::formats {

// Returns false to stop, which is no error.
using PartSink = absl::FunctionRef<bool(absl::Span<const uint8_t>)>;

// Each part but the last is a whole number of 4-byte words. `bytes` is at most kMaxFileBytes.
absl::Status Decompress(absl::Span<const uint8_t> bytes, std::string_view method, PartSink sink);

}  // namespace flownav::formats

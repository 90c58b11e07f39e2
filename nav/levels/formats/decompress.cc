#include "nav/levels/formats/decompress.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

#include "absl/strings/str_format.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

using Part = std::array<uint8_t, 16384>;

absl::Status Damaged(std::string_view method, const char* cause) {
  return absl::InvalidArgumentError(absl::StrFormat("the %s data is damaged: %s", method,
                                                    cause != nullptr ? cause : "it ends too soon"));
}

absl::Status Inflate(absl::Span<const uint8_t> bytes, std::string_view method, PartSink sink) {
  constexpr int kEitherHeader = 32;
  z_stream stream = {};
  if (inflateInit2(&stream, MAX_WBITS + kEitherHeader) != Z_OK) {
    return absl::ResourceExhaustedError("there is no memory to decompress the data");
  }
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  stream.next_in = bytes.data();
  stream.avail_in = static_cast<uInt>(bytes.size());
  for (Part part;;) {
    stream.next_out = part.data();
    stream.avail_out = part.size();
    const int result = inflate(&stream, Z_NO_FLUSH);
    const bool ended = result == Z_STREAM_END;
    if (!ended && (result != Z_OK || stream.avail_out != 0)) return Damaged(method, stream.msg);
    if (!sink({part.data(), part.size() - stream.avail_out}) || ended) return absl::OkStatus();
  }
}

absl::Status Unzstd(absl::Span<const uint8_t> bytes, PartSink sink) {
  const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> stream(ZSTD_createDCtx(),
                                                                    ZSTD_freeDCtx);
  if (!stream) return absl::ResourceExhaustedError("there is no memory to decompress the data");
  Part part;
  ZSTD_inBuffer in = {bytes.data(), bytes.size(), 0};
  ZSTD_outBuffer out = {part.data(), part.size(), 0};
  while (true) {
    const size_t result = ZSTD_decompressStream(stream.get(), &out, &in);
    if (ZSTD_isError(result)) return Damaged("zstd", ZSTD_getErrorName(result));
    const bool ended = result == 0 && in.pos == in.size;
    if (ended || out.pos == out.size) {
      if (!sink({part.data(), out.pos}) || ended) return absl::OkStatus();
      out.pos = 0;
    } else if (in.pos == in.size) {
      return Damaged("zstd", nullptr);
    }
  }
}

}  // namespace

absl::Status Decompress(absl::Span<const uint8_t> bytes, std::string_view method, PartSink sink) {
  if (method == "zlib" || method == "gzip") return Inflate(bytes, method, sink);
  if (method == "zstd") return Unzstd(bytes, sink);
  return absl::InvalidArgumentError(
      absl::StrFormat("the compression %s is none of zlib, gzip and zstd", Quote(method)));
}

}  // namespace flownav::formats

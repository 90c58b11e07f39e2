#include "nav/state/envelope.h"

#include <zlib.h>

#include <cstddef>
#include <utility>

#include "absl/strings/str_format.h"
#include "nav/state/decoder.h"
#include "nav/state/writer.h"

namespace flownav::internal {
namespace {

// The first byte is not text, so no tool takes the file for text and changes its line endings.
constexpr std::string_view kSaveMagic = "\211FLOWNAV";
constexpr size_t kTagBytes = 4;
constexpr size_t kHeaderBytes = kSaveMagic.size() + sizeof(uint32_t) + sizeof(uint64_t);
constexpr size_t kChecksumBytes = sizeof(uint32_t);

}  // namespace

uint32_t Crc32(std::string_view bytes) {
  return static_cast<uint32_t>(
      crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string Seal(const Envelope& envelope) {
  uint64_t size = kHeaderBytes + kChecksumBytes;
  for (const SaveSection& section : envelope.sections) {
    size += kTagBytes + sizeof(uint64_t) + section.bytes.size();
  }
  Writer out;
  out.bytes().reserve(size);
  out.bytes().append(kSaveMagic);
  out.Put(envelope.version);
  out.Put(size);
  for (const SaveSection& section : envelope.sections) {
    out.bytes().append(section.tag);
    out.Put(uint64_t{section.bytes.size()});
    out.bytes().append(section.bytes);
  }
  out.Put(Crc32(out.bytes()));
  return std::move(out.bytes());
}

absl::StatusOr<Envelope> Unseal(std::string_view save) {
  if (!kSaveMagic.starts_with(save.substr(0, kSaveMagic.size()))) {
    return absl::DataLossError("this is not a flownav save, or its start is damaged");
  }
  if (save.size() < kHeaderBytes + kChecksumBytes) {
    return absl::DataLossError(
        absl::StrFormat("the save is truncated: it has only %d bytes", save.size()));
  }
  const std::string_view checked = save.substr(0, save.size() - kChecksumBytes);
  Decoder in(checked.substr(kSaveMagic.size()));
  Envelope envelope = {.version = in.Take<uint32_t>()};
  if (const auto size = in.Take<uint64_t>(); size != save.size()) {
    return absl::DataLossError(
        absl::StrFormat("the save is %s: it has %d bytes, but its header says %d",
                        size > save.size() ? "truncated" : "damaged", save.size(), size));
  }
  if (Decoder(save.substr(checked.size())).Take<uint32_t>() != Crc32(checked)) {
    return absl::DataLossError("the save is damaged: its checksum does not match");
  }
  if (envelope.version > kSaveVersion) {
    return absl::UnimplementedError(
        absl::StrFormat("the save is from a newer flownav: it has format version %d, and this "
                        "release reads up to version %d",
                        envelope.version, kSaveVersion));
  }
  while (!in.done()) {
    envelope.sections.push_back({in.Bytes(kTagBytes), in.Bytes(in.Take<uint64_t>())});
  }
  if (envelope.version == 0) return absl::DataLossError("the save is damaged: its version is 0");
  if (!in.ok()) return absl::DataLossError("the save is damaged: a section runs past its end");
  return envelope;
}

}  // namespace flownav::internal

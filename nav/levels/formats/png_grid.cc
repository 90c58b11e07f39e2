// A picture of costs. A pixel's brightness is the speed there: white costs 1, and black blocks.
//
// libpng's simple interface would correct for gamma, and so change the greys that were painted.
// Its full one reports errors by longjmp, so the functions that it leaves hold no objects.
#include <png.h>

#include <array>
#include <csetjmp>
#include <cstring>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/readers.h"

namespace flownav::formats {
namespace {

class PngDecoder {
 public:
  explicit PngDecoder(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, OnError, OnWarning)),
        info_(png_create_info_struct(png_)) {}
  PngDecoder(const PngDecoder&) = delete;
  PngDecoder& operator=(const PngDecoder&) = delete;
  ~PngDecoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

  const std::string& error() const { return error_; }
  uint32_t columns() const { return png_get_image_width(png_, info_); }
  uint32_t rows() const { return png_get_image_height(png_, info_); }
  int passes() const { return passes_; }
  uint64_t unpacked_bytes() const { return uint64_t{rows()} * png_get_rowbytes(png_, info_); }

  bool ReadHeader() {
    if (info_ == nullptr) return false;
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, OnRead);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Text and colour profiles are of no use here, and may be compressed bombs.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    passes_ = png_set_interlace_handling(png_);
    return true;
  }

  // Each pass over an interlaced picture fills in more of `rgba`.
  bool ReadRow(uint8_t* rgba) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    if (!std::exchange(started_, true)) png_read_update_info(png_, info_);
    png_read_row(png_, rgba, nullptr);
    return true;
  }

 private:
  static void OnError(png_structp png, png_const_charp message) {
    static_cast<PngDecoder*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }
  static void OnWarning(png_structp /*png*/, png_const_charp /*message*/) {}
  static void OnRead(png_structp png, png_bytep into, size_t count) {
    std::string_view& rest = static_cast<PngDecoder*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it ends too soon");
    std::memcpy(into, rest.data(), count);
    rest.remove_prefix(count);
  }

  std::string_view rest_;
  std::string error_ = "there is no memory";
  png_structp png_;
  png_infop info_;
  int passes_ = 1;
  bool started_ = false;
};

// As it would look on white paper, by the weights of ITU-R BT.601.
int GreyOf(const uint8_t* rgba) {
  const int grey = (299 * rgba[0] + 587 * rgba[1] + 114 * rgba[2] + 500) / 1000;
  return 255 - ((255 - grey) * rgba[3] + 127) / 255;
}

}  // namespace

absl::StatusOr<MapDescription> DescribePng(std::string_view bytes, const std::string& file) {
  PngDecoder decoder(bytes);
  const auto damaged = [&] {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s: invalid PNG: %s", file, decoder.error()));
  };
  if (!decoder.ReadHeader()) return damaged();
  if (decoder.columns() > kMaxGridSide || decoder.rows() > kMaxGridSide) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("%s: the picture is %dx%d, past the limit of %d a side", file,
                        decoder.columns(), decoder.rows(), kMaxGridSide));
  }
  if (decoder.unpacked_bytes() > kMaxFileBytes) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "%s: the picture expands past the limit of %d GiB; save it with 8 bits a channel", file,
        kMaxFileBytes >> 30));
  }

  TileBlock tiles = {{0, 0, static_cast<int>(decoder.columns()), static_cast<int>(decoder.rows())}};
  std::array<bool, 256> seen = {};
  bool has_colour = false;
  // Rows are made as they are read, since the header is only a claim.
  std::vector<std::vector<uint8_t>> rows(decoder.passes() > 1 ? decoder.rows() : 1);
  for (int pass = 1; pass <= decoder.passes(); ++pass) {
    for (uint32_t y = 0; y < decoder.rows(); ++y) {
      std::vector<uint8_t>& row = rows[y % rows.size()];
      row.resize(size_t{4} * decoder.columns());
      if (!decoder.ReadRow(row.data())) return damaged();
      for (size_t at = 0; pass == decoder.passes() && at < row.size(); at += 4) {
        const int grey = GreyOf(&row[at]);
        has_colour |= row[at + 3] != 0 && (row[at] != row[at + 1] || row[at] != row[at + 2]);
        seen[grey] = true;
        tiles.kinds.Append(grey + 1);
      }
    }
  }

  MapDescription map = {.file = file, .info = {.format = MapFormat::kPng}};
  for (int grey = 0; grey < 256; ++grey) {
    const float cost = grey == 0 ? kImpassable : 255.0f / static_cast<float>(grey);
    if (seen[grey]) {
      map.AddValue({.value = grey}, {.own_cost = cost});
    } else {
      map.AddKind({});
    }
  }
  if (has_colour) map.warnings.push_back(file + ": the picture has colours, which count as greys");
  MakePlainGrid(map, std::move(tiles));
  return map;
}

}  // namespace flownav::formats

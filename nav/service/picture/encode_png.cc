#include "nav/service/picture/encode_png.h"

#include <png.h>

#include "absl/strings/str_cat.h"

namespace flownav::service {

absl::StatusOr<std::string> EncodePng(const Canvas& canvas) {
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = canvas.width();
  image.height = canvas.height();
  image.format = PNG_FORMAT_RGB;

  // Room for the worst case, because asking for the true size compresses the image twice.
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, /*convert_to_8_bit=*/0,
                                canvas.rgb().data(), /*row_stride=*/0, nullptr) == 0) {
    return absl::InternalError(absl::StrCat("cannot encode the picture: ", image.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace flownav::service

#include "bench/maps/thumbnail.h"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace flownav::bench {

std::string Thumbnail(const Map& map) {
  constexpr int kMostPixels = 256;
  const int stride = (std::max(map.columns(), map.rows()) + kMostPixels - 1) / kMostPixels;
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.format = PNG_FORMAT_GRAY;
  image.width = (map.columns() + stride - 1) / stride;
  image.height = (map.rows() + stride - 1) / stride;
  std::vector<uint8_t> greys;
  for (int y = 0; y < map.rows(); y += stride) {
    for (int x = 0; x < map.columns(); x += stride) {
      const float grey = std::clamp(225 / std::sqrt(map.At({x, y})), 60.f, 250.f);
      greys.push_back(map.IsOpen({x, y}) ? static_cast<uint8_t>(grey) : 0);
    }
  }
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, greys.data(), 0, nullptr) == 0) {
    throw std::runtime_error(std::string("cannot draw a map: ") + image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace flownav::bench

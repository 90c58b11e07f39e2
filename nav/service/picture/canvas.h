// An RGB image, and smooth-edged drawing on it. All is in pixels, and clipped to the image.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/types/span.h"
#include "flownav/geometry.h"

namespace flownav::service {

// Channels run from 0 to 255, and opacity from 0 to 1.
struct Color {
  float red = 0;
  float green = 0;
  float blue = 0;
  float opacity = 1;

  constexpr Color Faded(float share) const { return {red, green, blue, opacity * share}; }
  friend bool operator==(const Color&, const Color&) = default;
};

// `over` laid on `under`.
constexpr Color Blend(Color under, Color over) {
  return {under.red + (over.red - under.red) * over.opacity,
          under.green + (over.green - under.green) * over.opacity,
          under.blue + (over.blue - under.blue) * over.opacity};
}

class Canvas {
 public:
  Canvas(int width, int height, Color background);

  int width() const { return width_; }
  int height() const { return height_; }
  absl::Span<const uint8_t> rgb() const { return rgb_; }  // Row by row.
  Color At(int x, int y) const;                           // The pixel must be on the canvas.

  // Later drawing changes only these pixels, which must be on the canvas.
  void SetClip(CellRect pixels) { clip_ = pixels; }

  void Paint(int x, int y, Color color);
  void FillRect(Vec2 low, Vec2 high, Color color);
  void FillDisc(Vec2 center, float radius, Color color);
  // All that any of the outlines winds round, painted once. Each ends at its first point.
  void FillOutlines(absl::Span<const std::vector<Vec2>> outlines, Color color);
  // A polyline with round joints, whose width goes evenly from the first point to the last.
  void Stroke(absl::Span<const Vec2> points, float first_width, float last_width, Color color);
  void Stroke(absl::Span<const Vec2> points, float width, Color color) {
    Stroke(points, width, width, color);
  }

 private:
  void CoverSegment(Vec2 from, Vec2 to, float width);
  void CoverOutline(absl::Span<const Vec2> outline);
  void CoverSpan(int y, float left, float right);
  void PaintCovered(Color color);

  int width_;
  int height_;
  CellRect clip_;
  std::vector<uint8_t> rgb_;
  // A stroke or a fill is gathered here and painted once, or its joints would show when
  // translucent.
  std::vector<uint8_t> coverage_;
  std::vector<int> covered_;
};

float Length(Vec2 vector);
float DistanceToSegment(Vec2 point, Vec2 from, Vec2 to);

}  // namespace flownav::service

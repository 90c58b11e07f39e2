#include "nav/service/picture/canvas.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace flownav::service {
namespace {

constexpr int kScanLines = 5;  // For each row of pixels, to smooth the edges of a fill.

struct PixelRange {
  int first;
  int end;
};

// Clamped as floats, since a shape may lie farther off than an int can say. NaN gives none.
PixelRange PixelsBetween(float low, float high, int size) {
  if (!(low <= high)) return {0, 0};
  const auto limit = static_cast<float>(size);
  return {static_cast<int>(std::clamp(std::floor(low), 0.0f, limit)),
          static_cast<int>(std::clamp(std::ceil(high), 0.0f, limit))};
}

Vec2 PixelCenter(int x, int y) {
  return {static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f};
}

float ShareOfPixel(int pixel, float low, float high) {
  const auto start = static_cast<float>(pixel);
  return std::min(high, start + 1) - std::max(low, start);
}

uint8_t ToByte(float value) { return static_cast<uint8_t>(std::clamp(value + 0.5f, 0.0f, 255.0f)); }

}  // namespace

float Length(Vec2 vector) { return std::sqrt(vector.x * vector.x + vector.y * vector.y); }

float DistanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
  const Vec2 along = to - from;
  const Vec2 offset = point - from;
  const float squared = along.x * along.x + along.y * along.y;
  const float share = squared > 0 ? (offset.x * along.x + offset.y * along.y) / squared : 0;
  return Length(offset - along * std::clamp(share, 0.0f, 1.0f));
}

Canvas::Canvas(int width, int height, Color background)
    : width_(width),
      height_(height),
      clip_{0, 0, width, height},
      rgb_(static_cast<size_t>(width) * height * 3),
      coverage_(static_cast<size_t>(width) * height) {
  for (size_t at = 0; at < rgb_.size(); at += 3) {
    rgb_[at] = ToByte(background.red);
    rgb_[at + 1] = ToByte(background.green);
    rgb_[at + 2] = ToByte(background.blue);
  }
}

Color Canvas::At(int x, int y) const {
  const uint8_t* const pixel = &rgb_[(static_cast<size_t>(y) * width_ + x) * 3];
  return {static_cast<float>(pixel[0]), static_cast<float>(pixel[1]), static_cast<float>(pixel[2])};
}

void Canvas::Paint(int x, int y, Color color) {
  if (x < clip_.x || y < clip_.y || x >= clip_.x + clip_.columns || y >= clip_.y + clip_.rows)
    return;
  if (!(color.opacity > 0)) return;
  const Color result = Blend(At(x, y), color);
  uint8_t* const pixel = &rgb_[(static_cast<size_t>(y) * width_ + x) * 3];
  pixel[0] = ToByte(result.red);
  pixel[1] = ToByte(result.green);
  pixel[2] = ToByte(result.blue);
}

void Canvas::FillRect(Vec2 low, Vec2 high, Color color) {
  const PixelRange columns = PixelsBetween(low.x, high.x, width_);
  const PixelRange rows = PixelsBetween(low.y, high.y, height_);
  for (int y = rows.first; y < rows.end; ++y) {
    for (int x = columns.first; x < columns.end; ++x) {
      Paint(x, y, color.Faded(ShareOfPixel(x, low.x, high.x) * ShareOfPixel(y, low.y, high.y)));
    }
  }
}

void Canvas::FillDisc(Vec2 center, float radius, Color color) {
  if (!(radius > 0)) return;
  const float reach = radius + 0.5f;
  const PixelRange columns = PixelsBetween(center.x - reach, center.x + reach, width_);
  const PixelRange rows = PixelsBetween(center.y - reach, center.y + reach, height_);
  for (int y = rows.first; y < rows.end; ++y) {
    for (int x = columns.first; x < columns.end; ++x) {
      Paint(x, y, color.Faded(std::min(reach - Length(PixelCenter(x, y) - center), 1.0f)));
    }
  }
}

void Canvas::Stroke(absl::Span<const Vec2> points, float first_width, float last_width,
                    Color color) {
  for (size_t i = 1; i < points.size(); ++i) {
    const float progress = static_cast<float>(i) / static_cast<float>(points.size() - 1);
    const float width = first_width + (last_width - first_width) * progress;
    // In pieces, so that a long diagonal does not visit every pixel of its bounding box.
    const Vec2 along = points[i] - points[i - 1];
    if (!std::isfinite(Length(along))) continue;
    const int pieces = 1 + static_cast<int>(std::min(Length(along) / 16, 1024.0f));
    const Vec2 piece = along * (1.0f / static_cast<float>(pieces));
    for (int k = 0; k < pieces; ++k) {
      const Vec2 start = points[i - 1] + piece * static_cast<float>(k);
      CoverSegment(start, start + piece, width);
    }
  }
  PaintCovered(color);
}

void Canvas::FillOutlines(absl::Span<const std::vector<Vec2>> outlines, Color color) {
  for (const std::vector<Vec2>& outline : outlines) CoverOutline(outline);
  PaintCovered(color);
}

void Canvas::CoverOutline(absl::Span<const Vec2> outline) {
  struct Edge {
    Vec2 top;  // Its y counts scan lines.
    Vec2 bottom;
    int winding;
  };
  std::vector<Edge> edges;
  float lowest = 0;
  for (size_t i = 1; i < outline.size(); ++i) {
    const Vec2 from = {outline[i - 1].x, outline[i - 1].y * kScanLines};
    const Vec2 to = {outline[i].x, outline[i].y * kScanLines};
    edges.push_back(from.y < to.y ? Edge{from, to, 1} : Edge{to, from, -1});
    lowest = std::max(lowest, edges.back().bottom.y);
  }
  if (edges.empty()) return;
  std::ranges::sort(edges, {}, [](const Edge& edge) { return edge.top.y; });

  std::vector<Edge> active;
  std::vector<std::pair<float, int>> crossings;
  auto next = edges.begin();
  const PixelRange lines = PixelsBetween(next->top.y, lowest, height_ * kScanLines);
  for (int line = lines.first; line < lines.end; ++line) {
    const float y = static_cast<float>(line) + 0.5f;
    while (next != edges.end() && next->top.y <= y) active.push_back(*next++);
    std::erase_if(active, [y](const Edge& edge) { return edge.bottom.y <= y; });
    crossings.clear();
    for (const auto& [top, bottom, winding] : active) {
      crossings.emplace_back(std::lerp(top.x, bottom.x, (y - top.y) / (bottom.y - top.y)), winding);
    }
    std::ranges::sort(crossings);
    int winding = 0;
    for (size_t i = 1; i < crossings.size(); ++i) {
      winding += crossings[i - 1].second;
      if (winding != 0) CoverSpan(line / kScanLines, crossings[i - 1].first, crossings[i].first);
    }
  }
}

void Canvas::CoverSpan(int y, float left, float right) {
  const PixelRange columns = PixelsBetween(left, right, width_);
  for (int x = columns.first; x < columns.end; ++x) {
    const int more = ToByte(ShareOfPixel(x, left, right) * 255 / kScanLines);
    const int pixel = y * width_ + x;
    if (coverage_[pixel] == 0 && more > 0) covered_.push_back(pixel);
    coverage_[pixel] = static_cast<uint8_t>(std::min(coverage_[pixel] + more, 255));
  }
}

void Canvas::PaintCovered(Color color) {
  for (const int pixel : covered_) {
    Paint(pixel % width_, pixel / width_, color.Faded(static_cast<float>(coverage_[pixel]) / 255));
    coverage_[pixel] = 0;
  }
  covered_.clear();
}

void Canvas::CoverSegment(Vec2 from, Vec2 to, float width) {
  // A line thinner than a pixel gets fainter instead.
  const float reach = std::max(width, 1.0f) / 2 + 0.5f;
  const float strength = std::min(width, 1.0f) * 255;
  const PixelRange columns =
      PixelsBetween(std::min(from.x, to.x) - reach, std::max(from.x, to.x) + reach, width_);
  const PixelRange rows =
      PixelsBetween(std::min(from.y, to.y) - reach, std::max(from.y, to.y) + reach, height_);
  for (int y = rows.first; y < rows.end; ++y) {
    for (int x = columns.first; x < columns.end; ++x) {
      const float inside = reach - DistanceToSegment(PixelCenter(x, y), from, to);
      const uint8_t coverage = ToByte(std::min(inside, 1.0f) * strength);
      const int pixel = y * width_ + x;
      if (coverage <= coverage_[pixel]) continue;
      if (coverage_[pixel] == 0) covered_.push_back(pixel);
      coverage_[pixel] = coverage;
    }
  }
}

}  // namespace flownav::service

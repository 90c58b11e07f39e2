#include "nav/service/picture/ground.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "nav/service/picture/numerals.h"
#include "nav/service/picture/palette.h"
#include "nav/service/picture/survey.h"

namespace flownav::service {
namespace {

Vec2 MapPixel(int x, int y) { return {static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f}; }

// How much wall lies near each pixel. It lights the rims of walls and casts their shadows, which
// is what makes a wall read as high ground rather than as a hole.
class NearbyWall {
 public:
  NearbyWall(const Layout& layout, const Survey& survey)
      : width_(layout.map.columns),
        height_(layout.map.rows),
        radius_(std::clamp(static_cast<int>(layout.pixels_per_cell * 0.7f), 1, 4)),
        sums_(static_cast<size_t>(width_ + 1) * (height_ + 1)) {
    for (int y = 0; y < height_; ++y) {
      int in_row = 0;
      for (int x = 0; x < width_; ++x) {
        in_row += survey.PatchAt(MapPixel(x, y)).wall >= 0.5f ? 1 : 0;
        sums_[Index(x + 1, y + 1)] = sums_[Index(x + 1, y)] + in_row;
      }
    }
  }

  float Round(int x, int y) const {
    const int left = std::max(x - radius_, 0);
    const int top = std::max(y - radius_, 0);
    const int right = std::min(x + radius_ + 1, width_);
    const int bottom = std::min(y + radius_ + 1, height_);
    const int walls = sums_[Index(right, bottom)] - sums_[Index(left, bottom)] -
                      sums_[Index(right, top)] + sums_[Index(left, top)];
    return static_cast<float>(walls) / static_cast<float>((right - left) * (bottom - top));
  }

  // The light comes from the top left.
  float TowardLight(int x, int y) const { return Round(x - radius_ / 2, y - radius_ / 2); }

 private:
  size_t Index(int x, int y) const { return static_cast<size_t>(y) * (width_ + 1) + x; }

  int width_;
  int height_;
  int radius_;
  std::vector<int> sums_;  // Of all the pixels above and to the left.
};

Color BandColor(const Bands& bands, float band) {
  const Color color =
      palette::DistanceColor(band / static_cast<float>(std::max(bands.count - 1, 1)));
  return std::fmod(band, 2.0f) == 1 ? Blend(color, palette::kBlack.Faded(0.05f)) : color;
}

Color RoutedColor(const Layout& layout, const Survey& survey, const Bands& bands, Vec2 pixel) {
  const float position = std::max(survey.DistanceAt(pixel), 0.0f) / bands.width;
  const Color color =
      BandColor(bands, std::min(std::floor(position), static_cast<float>(bands.count)));

  // Distance rises by the terrain's cost for each unit walked, which gives a band's width in
  // pixels. Where bands crowd together their lines would only be noise, so they fade.
  const float band_pixels =
      bands.width * layout.pixels_per_unit() / survey.PatchAt(pixel).terrain_cost;
  const float border = std::round(position);
  if (border == 0) return color;
  const float on_line = std::max(1.1f - std::abs(position - border) * band_pixels, 0.0f);
  const float spacious = std::clamp(band_pixels / 4 - 1, 0.0f, 1.0f);
  return Blend(color, palette::kBlack.Faded(0.22f * on_line * spacious));
}

// Dear ground is hatched and cheap ground is pale, both more so the farther the cost is from 1.
Color TerrainTint(float cost, int x, int y) {
  if (cost == 1) return palette::kBlack.Faded(0);
  const float strength = 0.55f + 0.45f * std::min(std::abs(std::log2(cost)) / 3, 1.0f);
  if (cost < 1) return palette::kCheapTerrain.Faded(0.55f * strength);
  return palette::kDearTerrain.Faded(((x + y) % 7 < 2 ? 0.85f : 0.45f) * strength);
}

Color OpenColor(const Layout& layout, const Survey& survey, const Bands& bands, Vec2 pixel) {
  const Patch& patch = survey.PatchAt(pixel);
  if (std::isfinite(patch.distance)) return RoutedColor(layout, survey, bands, pixel);
  if (patch.state == SampleState::kUnavailable) return palette::kPlainGround;
  return patch.state == SampleState::kBlocked ? palette::kNoRoom : palette::kUnreachable;
}

bool IsOnCellBorder(const Layout& layout, int x, int y) {
  const float side = layout.pixels_per_cell;
  return side >= 12 &&
         (std::fmod(static_cast<float>(x), side) < 1 || std::fmod(static_cast<float>(y), side) < 1);
}

void PaintLegend(const Layout& layout, const Bands& bands, Canvas& canvas) {
  const float width = std::min(static_cast<float>(layout.width) - 80, 640.0f);
  const float band_width = std::floor(width / static_cast<float>(bands.count));
  const Vec2 corner = {
      std::floor((static_cast<float>(layout.width) - band_width * static_cast<float>(bands.count)) /
                 2),
      static_cast<float>(layout.map.y + layout.map.rows + 14)};
  int label_every = 1;
  for (const int every : {2, 5, 10}) {
    if (static_cast<float>(label_every) * band_width < 60) label_every = every;
  }
  for (int i = 0; i <= bands.count; ++i) {
    const auto band = static_cast<float>(i);
    const Vec2 start = corner + Vec2{band * band_width, 0};
    if (i < bands.count)
      canvas.FillRect(start, start + Vec2{band_width, 10}, BandColor(bands, band));
    if (i % label_every != 0) continue;
    canvas.FillRect(start + Vec2{0, 10}, start + Vec2{1, 14}, palette::kLabel);
    DrawNumerals(canvas, ShortNumber(band * bands.width), start + Vec2{0.5f, 24.5f}, 11,
                 palette::kLabel);
  }
}

}  // namespace

void PaintGround(const Layout& layout, const GridProfile& profile, FlowField& field,
                 Canvas& canvas) {
  const Survey survey(layout, profile, field);
  const Bands bands = survey.ChooseBands();
  const NearbyWall nearby(layout, survey);
  for (int y = 0; y < layout.map.rows; ++y) {
    for (int x = 0; x < layout.map.columns; ++x) {
      const Patch& patch = survey.PatchAt(MapPixel(x, y));
      const float light = 1 - nearby.TowardLight(x, y);
      const float rim = 1 - nearby.Round(x, y);
      Color color = Blend(palette::kWall, palette::kWallEdge.Faded(0.4f * light + 0.6f * rim));
      if (patch.wall < 1) {
        Color open = OpenColor(layout, survey, bands, MapPixel(x, y));
        open = Blend(open, TerrainTint(patch.terrain_cost, x, y));
        if (patch.state == SampleState::kArrived) open = Blend(open, palette::kGoal.Faded(0.6f));
        if (IsOnCellBorder(layout, x, y)) open = Blend(open, palette::kBlack.Faded(0.1f));
        open = Blend(open, palette::kBlack.Faded(0.4f * (1 - light)));
        color = Blend(open, color.Faded(patch.wall));
      }
      canvas.Paint(layout.map.x + x, layout.map.y + y, color);
    }
  }
  if (bands.count > 0) PaintLegend(layout, bands, canvas);
}

}  // namespace flownav::service

#include "nav/service/picture/survey.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace flownav::service {
namespace {

Patch ReadPatch(const GridProfile& profile, FlowField& field, Cell first, int side) {
  const GridGeometry& grid = profile.grid();
  std::optional<Cell> open;
  float cells = 0;
  float blocked = 0;
  for (int y = first.y; y < std::min(first.y + side, grid.rows); ++y) {
    for (int x = first.x; x < std::min(first.x + side, grid.columns); ++x) {
      ++cells;
      if (profile.IsBlocked({x, y})) {
        ++blocked;
      } else if (!open) {
        open = {x, y};
      }
    }
  }
  if (!open) return {};
  const FlowSample sample = field.Sample(grid.CenterOf(*open));
  return {blocked / cells, profile.GetCost(*open), sample.cost, sample.state};
}

// The least of 1, 2 and 5 times a power of ten that is at least `value`.
float RoundUpToRound(float value) {
  const float power = std::pow(10.0f, std::floor(std::log10(value)));
  for (const float factor : {1.0f, 2.0f, 5.0f}) {
    if (factor * power >= value) return factor * power;
  }
  return 10 * power;
}

}  // namespace

Survey::Survey(const Layout& layout, const GridProfile& profile, FlowField& field)
    : cells_per_patch_(std::max(1, static_cast<int>(std::lround(1 / layout.pixels_per_cell)))),
      patches_per_pixel_(1 / (layout.pixels_per_cell * static_cast<float>(cells_per_patch_))),
      columns_((layout.grid.columns - 1) / cells_per_patch_ + 1),
      rows_((layout.grid.rows - 1) / cells_per_patch_ + 1) {
  if (layout.grid == profile.grid()) field.SolveAll();  // A closer view solves only what it needs.
  patches_.reserve(static_cast<size_t>(columns_) * rows_);
  for (int y = 0; y < rows_; ++y) {
    for (int x = 0; x < columns_; ++x) {
      patches_.push_back(ReadPatch(
          profile, field, layout.first_cell + Cell{x * cells_per_patch_, y * cells_per_patch_},
          cells_per_patch_));
    }
  }
}

const Patch& Survey::At(int x, int y) const {
  return patches_[static_cast<size_t>(std::clamp(y, 0, rows_ - 1)) * columns_ +
                  std::clamp(x, 0, columns_ - 1)];
}

const Patch& Survey::PatchAt(Vec2 pixel) const {
  return At(static_cast<int>(pixel.x * patches_per_pixel_),
            static_cast<int>(pixel.y * patches_per_pixel_));
}

float Survey::DistanceAt(Vec2 pixel) const {
  const Vec2 position = pixel * patches_per_pixel_;
  const int x = static_cast<int>(position.x);
  const int y = static_cast<int>(position.y);
  const Vec2 offset = position - Vec2{static_cast<float>(x) + 0.5f, static_cast<float>(y) + 0.5f};
  const int step_x = offset.x < 0 ? -1 : 1;
  const int step_y = offset.y < 0 ? -1 : 1;

  const float here = At(x, y).distance;
  float beside = At(x + step_x, y).distance;
  float below = At(x, y + step_y).distance;
  float across = At(x + step_x, y + step_y).distance;
  const bool all_have_routes = std::isfinite(beside + below + across);
  if (!std::isfinite(beside)) beside = here;
  if (!std::isfinite(below)) below = here;
  if (!all_have_routes) across = beside + below - here;
  return std::lerp(std::lerp(here, beside, std::abs(offset.x)),
                   std::lerp(below, across, std::abs(offset.x)), std::abs(offset.y));
}

Bands Survey::ChooseBands() const {
  std::vector<float> distances;
  for (const Patch& patch : patches_) {
    if (std::isfinite(patch.distance)) distances.push_back(patch.distance);
  }
  if (distances.empty()) return {};

  // Not the very farthest, or a few very dear cells would leave all the rest one colour.
  const auto far = distances.end() - 1 - static_cast<ptrdiff_t>(distances.size() / 200);
  std::nth_element(distances.begin(), far, distances.end());
  if (!std::isnormal(*far)) return {.count = 1};
  // A tiny map has no detail to show in many bands.
  const auto most_bands = static_cast<float>(std::clamp(std::max(columns_, rows_), 4, 32));
  const float width = RoundUpToRound(*far / most_bands);
  return {.width = width, .count = static_cast<int>(std::ceil(*far / width))};
}

}  // namespace flownav::service

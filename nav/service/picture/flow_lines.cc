// Streamlines are kept evenly spaced: each follows the field until it comes near an earlier one.
// Left alone they would all merge at the first corner, and leave the open ground bare.
#include "nav/service/picture/flow_lines.h"

#include <algorithm>
#include <random>
#include <vector>

#include "nav/service/picture/palette.h"

namespace flownav::service {
namespace {

constexpr int kLineGap = 9;  // Pixels.
constexpr float kShortestLine = 26;
constexpr float kLongestLine = 84;

// The squares of kLineGap pixels that streamlines have been through.
class TakenSquares {
 public:
  explicit TakenSquares(const Canvas& canvas)
      : columns_(canvas.width() / kLineGap + 3),
        taken_(static_cast<size_t>(columns_) * (canvas.height() / kLineGap + 3)) {}

  void Take(Vec2 pixel) { taken_[Index(pixel)] = true; }
  bool IsTaken(Vec2 pixel) const { return taken_[Index(pixel)]; }

  bool IsCrowded(Vec2 pixel) const {
    const size_t at = Index(pixel);
    return taken_[at] || taken_[at - 1] || taken_[at + 1] || taken_[at - columns_] ||
           taken_[at + columns_];
  }

 private:
  size_t Index(Vec2 pixel) const {
    return (static_cast<size_t>(pixel.y) / kLineGap + 1) * columns_ +
           static_cast<size_t>(pixel.x) / kLineGap + 1;
  }

  size_t columns_;  // With a spare square on each side.
  std::vector<bool> taken_;
};

bool IsWalking(const FlowSample& sample) {
  return sample.state == SampleState::kMoving && sample.link == LinkId{};
}

// White would not show on the pale ground near the goal.
Color InkAt(const Canvas& canvas, Vec2 pixel) {
  const Color ground = canvas.At(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
  const bool is_pale = 0.3f * ground.red + 0.6f * ground.green + 0.1f * ground.blue > 172;
  return is_pale ? palette::kBlack.Faded(0.4f) : palette::kWhite.Faded(0.55f);
}

void PaintArrowhead(Vec2 tip, Vec2 direction, float size, float width, Color ink, Canvas& canvas) {
  const Vec2 back = tip - direction * size;
  const Vec2 side = Vec2{-direction.y, direction.x} * (size * 0.55f);
  canvas.Stroke({back + side, tip, back - side}, width, ink);
}

void PaintCellArrows(const Layout& layout, FlowField& field, Canvas& canvas) {
  const float reach = layout.pixels_per_cell * 0.26f;
  const float width = std::max(layout.pixels_per_cell / 28, 1.2f);
  for (int y = 0; y < layout.grid.rows; ++y) {
    for (int x = 0; x < layout.grid.columns; ++x) {
      const Vec2 center = layout.grid.CenterOf({x, y});
      const FlowSample sample = field.Sample(center);
      if (!IsWalking(sample)) continue;
      const Color ink = InkAt(canvas, layout.ToPixel(center));
      const Vec2 tip = layout.ToPixel(center) + sample.direction * reach;
      canvas.Stroke({tip - sample.direction * (2 * reach), tip - sample.direction * width}, width,
                    ink);
      PaintArrowhead(tip, sample.direction, reach * 0.7f, width, ink, canvas);
    }
  }
}

std::vector<Vec2> FollowFlow(const Layout& layout, FlowField& field, const TakenSquares& taken,
                             Vec2 pixel) {
  // Less than half a cell, so that it cannot step over a wall.
  const float step = std::clamp(layout.pixels_per_cell * 0.4f, 0.5f, 2.0f);
  std::vector<Vec2> line;
  while (static_cast<float>(line.size()) * step < kLongestLine &&
         layout.grid.CellAt(layout.ToWorld(pixel))) {
    const FlowSample sample = field.Sample(layout.ToWorld(pixel));
    if (!IsWalking(sample) || taken.IsTaken(pixel)) break;
    line.push_back(pixel);
    pixel = pixel + sample.direction * step;
  }
  return line;
}

void PaintStreamlines(const Layout& layout, FlowField& field, Canvas& canvas) {
  // Seeds go in a scattered order, or the lines would fall into rows. It is the same every time.
  std::minstd_rand random;
  std::vector<Vec2> seeds;
  for (int y = kLineGap / 2; y < layout.map.rows; y += kLineGap) {
    for (int x = kLineGap / 2; x < layout.map.columns; x += kLineGap) {
      seeds.push_back(layout.corner() + Vec2{static_cast<float>(x), static_cast<float>(y)});
      std::swap(seeds.back(), seeds[random() % seeds.size()]);
    }
  }

  TakenSquares taken(canvas);
  for (const Vec2 seed : seeds) {
    if (taken.IsCrowded(seed)) continue;
    const std::vector<Vec2> line = FollowFlow(layout, field, taken, seed);
    if (line.size() < 6 || Length(line.back() - line.front()) < kShortestLine) continue;
    for (const Vec2 pixel : line) taken.Take(pixel);
    const Color ink = InkAt(canvas, line[line.size() / 2]);
    canvas.Stroke(line, 0.1f, 1.3f, ink);
    const Vec2 heading = line.back() - line[line.size() - 5];
    if (Length(heading) > 0) {
      PaintArrowhead(line.back(), heading * (1 / Length(heading)), 4.5f, 1.1f, ink, canvas);
    }
  }
}

}  // namespace

void PaintFlowLines(const Layout& layout, FlowField& field, Canvas& canvas) {
  if (layout.pixels_per_cell >= 20) {
    PaintCellArrows(layout, field, canvas);
  } else {
    PaintStreamlines(layout, field, canvas);
  }
}

}  // namespace flownav::service

// The shadows of opaque cells, cast a row at a time away from the eye.
//
// A shadow is a range of slopes, in columns for each row. A run of opaque cells adds one, and those
// that overlap merge, so a row costs by its runs and shadows and not by its cells. Slopes are
// ratios of small whole numbers, which differ by far more than they round. So the result is exactly
// that of a ray from centre to centre.
#pragma once

#include <vector>

#include "nav/vision/view.h"

namespace flownav::internal {

// It holds only working memory.
class CellShadows {
 public:
  // Hides the cells of `walls`, and those behind them. Both cover the same cells, and `eye` is no
  // wall.
  void Cast(const View& walls, Cell eye, View& view);

 private:
  struct Shadow {
    double low;
    double high;
  };

  void CastHalf(const View& walls, Cell eye, int step, View& view);
  void MergeFresh();

  // Each is in rising order.
  std::vector<Shadow> shadows_;  // These never touch.
  std::vector<Shadow> fresh_;
  std::vector<Shadow> merged_;
};

}  // namespace flownav::internal

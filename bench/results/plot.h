// Line plots as inline SVG, which the report's style sheet dresses.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flownav::bench {

struct PlotPoint {
  double x = 0;
  double y = 0;
  std::string label = {};  // Shown when the pointer is over it. One with none gets no mark.
};

struct Series {
  std::string name = {};
  std::string colour = {};
  std::vector<PlotPoint> points = {};
};

struct Panel {
  std::string title = {};
  std::vector<Series> series = {};
  bool joined = true;  // Whether lines join the points.
};

struct Plot {
  std::string x_label = {};
  std::string y_label = {};
  bool logarithmic_x = true;  // y always is, so values that are not above 0 are passed over.
  std::vector<Panel> panels = {};
};

// A legend, and the panels side by side with one y axis.
std::string DrawPlot(const Plot& plot);

std::string EscapeHtml(std::string_view text);

}  // namespace flownav::bench

#include "bench/results/plot.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace flownav::bench {
namespace {

// In the units of the view box.
constexpr double kPanelWidth = 380;
constexpr double kPanelHeight = 260;
constexpr double kFrameLeft = 62;
constexpr double kFrameRight = kPanelWidth - 22;
constexpr double kFrameTop = 28;
constexpr double kFrameBottom = kPanelHeight - 42;

struct Extent {
  double least = std::numeric_limits<double>::infinity();
  double most = 0;

  void Add(const Panel& panel, double PlotPoint::*coordinate) {
    for (const Series& series : panel.series) {
      for (const PlotPoint& point : series.points) {
        if (point.y <= 0) continue;
        least = std::min(least, point.*coordinate);
        most = std::max(most, point.*coordinate);
      }
    }
  }
};

// It runs from its first tick to its last.
struct Axis {
  std::vector<double> ticks;
  bool logarithmic = true;

  double Place(double value, double start, double end) const {
    const double share = logarithmic
                             ? std::log(value / ticks[0]) / std::log(ticks.back() / ticks[0])
                             : value / ticks.back();
    return start + share * (end - start);
  }
};

// `steps` are the ticks from one power of `base` up to the next.
Axis LogarithmicAxis(Extent extent, double base, const std::vector<double>& steps) {
  Axis axis;
  for (int power = static_cast<int>(std::log(extent.least) / std::log(base)) - 2;; ++power) {
    for (const double step : steps) {
      const double tick = step * std::pow(base, power);
      if (tick <= extent.least) axis.ticks.clear();
      axis.ticks.push_back(tick);
      if (tick >= extent.most && axis.ticks.size() > 1) return axis;
    }
  }
}

Axis ValueAxis(Extent extent) {
  const double span = extent.most / extent.least;
  if (span > 300) return LogarithmicAxis(extent, 10, {1});
  return span > 30 ? LogarithmicAxis(extent, 10, {1, 3}) : LogarithmicAxis(extent, 10, {1, 2, 5});
}

Axis SizeAxis(Extent extent) {
  const bool in_powers_of_two = std::exp2(std::round(std::log2(extent.most))) == extent.most;
  return in_powers_of_two ? LogarithmicAxis(extent, 2, {1}) : ValueAxis(extent);
}

Axis LinearAxis(Extent extent) {
  const double step = std::ceil(extent.most / 5);
  return {{0, step, 2 * step, 3 * step, 4 * step, 5 * step}, false};
}

std::string Text(double x, double y, const char* style, const std::string& text) {
  return absl::StrFormat(R"(<text x="%.1f" y="%.1f" class="%s">%s</text>)", x, y, style,
                         EscapeHtml(text));
}

std::string DrawFrame(const Plot& plot, const Axis& across, const Axis& up) {
  std::string svg;
  for (const double tick : across.ticks) {
    const double x = across.Place(tick, kFrameLeft, kFrameRight);
    absl::StrAppendFormat(&svg, R"(<path class="grid" d="M%.1f %.1fV%.1f"/>%s)", x, kFrameTop,
                          kFrameBottom, Text(x, kFrameBottom + 16, "middle", absl::StrCat(tick)));
  }
  for (const double tick : up.ticks) {
    const double y = up.Place(tick, kFrameBottom, kFrameTop);
    absl::StrAppendFormat(&svg, R"(<path class="grid" d="M%.1f %.1fH%.1f"/>%s)", kFrameLeft, y,
                          kFrameRight, Text(kFrameLeft - 6, y + 4, "end", absl::StrCat(tick)));
  }
  return absl::StrCat(
      svg, Text((kFrameLeft + kFrameRight) / 2, kPanelHeight - 8, "middle", plot.x_label),
      R"svg(<g transform="rotate(-90)">)svg",
      Text(-(kFrameTop + kFrameBottom) / 2, 13, "middle", plot.y_label), "</g>");
}

std::string DrawSeries(const Series& series, bool joined, const Axis& across, const Axis& up) {
  std::string line;
  std::string marks;
  for (const PlotPoint& point : series.points) {
    if (point.y <= 0) continue;
    const double x = across.Place(point.x, kFrameLeft, kFrameRight);
    const double y = up.Place(point.y, kFrameBottom, kFrameTop);
    if (joined) absl::StrAppendFormat(&line, "%.1f,%.1f ", x, y);
    if (point.label.empty()) continue;
    absl::StrAppendFormat(&marks, R"(<circle cx="%.1f" cy="%.1f" r="3"><title>%s</title></circle>)",
                          x, y, EscapeHtml(point.label));
  }
  return absl::StrFormat(R"(<g fill="%s"><polyline stroke="%s" points="%s"/>%s</g>)", series.colour,
                         series.colour, line, marks);
}

std::string DrawLegend(const Plot& plot) {
  std::string legend;
  for (const Panel& panel : plot.panels) {
    for (const Series& series : panel.series) {
      const std::string entry = absl::StrFormat(R"(<span><i style="background:%s"></i>%s</span>)",
                                                series.colour, EscapeHtml(series.name));
      if (legend.find(entry) == std::string::npos) legend += entry;
    }
  }
  return absl::StrCat(R"(<p class="legend">)", legend, "</p>\n");
}

}  // namespace

std::string DrawPlot(const Plot& plot) {
  Extent values;
  for (const Panel& panel : plot.panels) values.Add(panel, &PlotPoint::y);
  if (values.most == 0) return "";
  const Axis up = ValueAxis(values);
  std::string html = DrawLegend(plot) + R"(<div class="panels">)";
  for (const Panel& panel : plot.panels) {
    Extent sizes;
    sizes.Add(panel, &PlotPoint::x);
    if (sizes.most == 0) continue;
    const Axis across = plot.logarithmic_x ? SizeAxis(sizes) : LinearAxis(sizes);
    absl::StrAppendFormat(&html, R"(<svg viewBox="0 0 %g %g" role="img">%s%s)", kPanelWidth,
                          kPanelHeight, Text(kFrameLeft, 17, "title", panel.title),
                          DrawFrame(plot, across, up));
    for (const Series& series : panel.series) html += DrawSeries(series, panel.joined, across, up);
    html += "</svg>\n";
  }
  return html + "</div>\n";
}

std::string EscapeHtml(std::string_view text) {
  return absl::StrReplaceAll(std::string(text),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

}  // namespace flownav::bench

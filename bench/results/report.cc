#include "bench/results/report.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "bench/results/plot.h"
#include "bench/results/tables.h"

namespace flownav::bench {
namespace {

constexpr const char* kReportHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>flownav benchmarks</title>
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff;
       max-width: 1200px; margin: 2em auto; padding: 0 1em; }
h2 { margin: 2em 0 .4em; border-bottom: 1px solid #d5dae1; }
p, li { max-width: 62em; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: .2em .7em; text-align: left; }
tr:nth-child(even) { background: #f3f5f8; }
.number { text-align: right; white-space: nowrap; }
.good { color: #0a6b35; }
.bad { color: #b3200e; font-weight: 600; }
summary { cursor: pointer; color: #0b57b8; }
.legend { max-width: none; margin-bottom: .2em; }
.legend span { display: inline-block; margin-right: 1.4em; font-size: 13px; }
.legend i { display: inline-block; width: 16px; height: 4px; margin: 0 6px 3px 0; }
.panels { display: grid; grid-template-columns: repeat(auto-fill, minmax(340px, 1fr)); gap: 6px; }
svg text { font-size: 11px; fill: #4a5565; }
svg .title { font-size: 13px; font-weight: 600; fill: #1c2430; }
svg .middle { text-anchor: middle; }
svg .end { text-anchor: end; }
svg .grid { stroke: #e2e6ec; }
polyline { fill: none; stroke-width: 1.8; stroke-linejoin: round; }
figure { display: inline-block; vertical-align: top; width: 220px; margin: 0 12px 12px 0;
         font-size: 13px; overflow-wrap: anywhere; }
img { width: 220px; height: 220px; object-fit: contain; }
</style>
<h1>flownav benchmarks</h1>
)";

// A peer has one colour throughout. Other subjects take theirs in turn.
std::string ColourOf(const std::string& subject, size_t turn) {
  constexpr std::array<std::pair<std::string_view, const char*>, 6> kPeerColours = {
      {{"bucket queue", "#e69f00"},
       {"binary heap", "#009e73"},
       {"A* on the heap", "#009e73"},
       {"Boost.Graph", "#d5400b"},
       {"libtcod", "#555555"},
       {"DetourCrowd", "#d5400b"}}};
  constexpr std::array kInTurn = {"#0b57b8", "#63b7ea", "#b565c9", "#7a5c1e"};
  for (const auto& [peer, colour] : kPeerColours) {
    if (peer == subject) return colour;
  }
  return kInTurn[turn % kInTurn.size()];
}

template <class Item>
Item& FindOrAdd(std::vector<Item>& items, std::string Item::*key, const std::string& name) {
  const auto found = std::ranges::find(items, name, key);
  if (found != items.end()) return *found;
  items.emplace_back().*key = name;
  return items.back();
}

// A panel for each kind of map, and one for all the files.
Plot PlotOf(const Results& results, const Quantity& quantity, bool for_each_cell) {
  const std::string unit = for_each_cell ? std::string(quantity.cell_unit) + " for each cell"
                                         : std::string(quantity.unit);
  Plot plot = {std::string(quantity.size_label), unit};
  const std::vector<std::string> subjects = SubjectsOf(results, quantity);
  for (size_t turn = 0; turn < subjects.size(); ++turn) {
    for (const Measurement& each : results.measurements) {
      if (each.quantity != quantity.id || each.subject != subjects[turn]) continue;
      const MapRecord* const map = results.FindMap(each.map, each.size);
      const bool file = map != nullptr && map->file;
      const double value = for_each_cell && map != nullptr
                               ? each.value * 1e6 / map->columns / map->rows
                               : each.value;
      Panel& panel = FindOrAdd(plot.panels, &Panel::title, file ? "map files" : each.map);
      panel.joined = !file;
      Series& series = FindOrAdd(panel.series, &Series::name, each.subject);
      series.colour = ColourOf(each.subject, turn);
      series.points.push_back(
          {static_cast<double>(each.size), value,
           absl::StrCat(each.subject, ", ", PlaceOf(results, each.map, each.size), ": ",
                        FormatValue(value), " ", unit)});
    }
  }
  return plot;
}

std::string DrawTable(const Table& table) {
  const auto draw_row = [&](const std::vector<std::string>& row, const char* tag) {
    std::string html = "<tr>";
    for (size_t i = 0; i < row.size(); ++i) {
      const bool number = table.headings[i].starts_with('#');
      const std::string text = row[i].substr(number && &row == &table.headings ? 1 : 0);
      const char* style = number ? "number" : "";
      if (text.ends_with(": met")) style = "good";
      if (text.ends_with(": MISSED")) style = "bad";
      absl::StrAppendFormat(&html, R"(<%s class="%s">%s</%s>)", tag, style, EscapeHtml(text), tag);
    }
    return html + "</tr>\n";
  };
  std::string html = R"(<div class="scroll"><table>)" + draw_row(table.headings, "th");
  for (const std::vector<std::string>& row : table.rows) html += draw_row(row, "td");
  return html + "</table></div>\n";
}

// Nothing for an empty body.
std::string Section(std::string_view title, const std::string& body) {
  return body.empty() ? "" : absl::StrCat("<h2>", EscapeHtml(title), "</h2>\n", body);
}

std::string TableSection(const Table& table) {
  return Section(table.title, table.rows.empty() ? "" : DrawTable(table));
}

std::string DrawChecks(const Results& results) {
  std::string html = results.wrong.empty() ? "<p class=\"good\">Every check passed.</p>\n" : "";
  for (const std::string& wrong : results.wrong) {
    absl::StrAppend(&html, "<p class=\"bad\">WRONG: ", EscapeHtml(wrong), "</p>\n");
  }
  return html;
}

std::string DrawOmissions(const Results& results) {
  std::string items;
  for (const Omission& omission : results.left_out) {
    absl::StrAppend(&items, "<li>", EscapeHtml(Describe(omission)), "</li>\n");
  }
  return items.empty() ? "" : absl::StrCat("<ul>", items, "</ul>\n");
}

std::string DrawMaps(const Results& results) {
  std::string html;
  for (const MapRecord& map : results.maps) {
    if (map.picture.empty()) continue;
    absl::StrAppendFormat(&html,
                          R"(<figure><img alt="" src="data:image/png;base64,%s">)"
                          "<figcaption>%s, %d&times;%d</figcaption></figure>\n",
                          absl::Base64Escape(map.picture), EscapeHtml(map.name), map.columns,
                          map.rows);
  }
  return html;
}

std::string DrawQuantity(const Results& results, const Quantity& quantity) {
  const Table table = QuantityTable(results, quantity);
  if (table.rows.empty()) return "";
  return absl::StrCat("<p>", EscapeHtml(quantity.method), "</p>\n",
                      DrawPlot(PlotOf(results, quantity, false)),
                      quantity.cell_unit.empty() ? "" : DrawPlot(PlotOf(results, quantity, true)),
                      "<details><summary>The values, in ", std::string(quantity.unit), "</summary>",
                      DrawTable(table), "</details>\n");
}

std::string QualitySection(const Results& results) {
  const Table table = QualityTable(results);
  if (table.rows.empty()) return "";
  return Section(table.title,
                 absl::StrCat("<p>", EscapeHtml(kQualityMethod), "</p>\n", DrawTable(table)));
}

std::string DrawTraces(const Results& results) {
  std::vector<Panel> panels;
  for (const Trace& trace : results.traces) {
    Panel& panel = FindOrAdd(panels, &Panel::title, trace.plot);
    Series series = {trace.name, ColourOf(trace.name, panel.series.size())};
    for (const double value : trace.values) {
      series.points.push_back({static_cast<double>(series.points.size() + 1), value});
    }
    panel.series.push_back(std::move(series));
  }
  std::string html;
  for (const Panel& panel : panels) {
    absl::StrAppend(&html, "<div>", DrawPlot({"seconds of game time", "", false, {panel}}),
                    "</div>");
  }
  return html.empty() ? "" : absl::StrCat(R"(<div class="panels">)", html, "</div>\n");
}

}  // namespace

std::string FormatReport(const Results& results) {
  std::string html =
      absl::StrCat(kReportHead, DrawChecks(results), DrawTable(RunTable(results.run)),
                   TableSection(SummaryTable(results)), QualitySection(results),
                   Section("Left out", DrawOmissions(results)), Section("Maps", DrawMaps(results)));
  for (const Quantity& quantity : kQuantities) {
    html += Section(quantity.title, DrawQuantity(results, quantity));
  }
  return absl::StrCat(html, Section("Matches", DrawTraces(results)),
                      TableSection(SceneTable(results)), "</html>\n");
}

}  // namespace flownav::bench

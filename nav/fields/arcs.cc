#include "nav/fields/arcs.h"

#include <cmath>
#include <iterator>
#include <tuple>
#include <utility>

namespace flownav::internal {
namespace {

// A field's distance over open ground is at least this share of the straight line's cost.
constexpr double kLeastOfLine = 0.98;

auto OrderBy(const Arc& arc, Cell Arc::*end) {
  return std::tuple(KeyOf(arc.*end), arc.link, KeyOf(arc.entry), KeyOf(arc.exit), arc.cost,
                    arc.from.x, arc.from.y, arc.to.x, arc.to.y);
}

// Against the octile distance, which no bound exceeds.
std::vector<Arc> ShortcutsAmong(std::vector<Arc> arcs, float least_weight) {
  std::erase_if(arcs, [&](const Arc& arc) {
    const auto [x, y] = GapBetween(arc.entry, RectOf(arc.exit));
    return arc.cost >= least_weight * (std::max(x, y) + 0.415 * std::min(x, y));
  });
  return arcs;
}

// Whether the way to the nearest entry, that arc, and the way from the nearest exit are together
// below `most`.
bool MayLead(const Arcs::Ends& entries, const Arcs::Ends& exits, Cell from, CellRect to,
             double slope, double most) {
  const double left = most - entries.Nearest(RectOf(from), slope, 1, most);
  return left > 0 && exits.Nearest(to, slope, 0, left) < left;
}

}  // namespace

double CellsBetween(Cell node, CellRect nodes) {
  const auto [x, y] = GapBetween(node, nodes);
  return std::sqrt(1.0 * x * x + 1.0 * y * y);
}

Arcs::Ends::Ends(std::vector<Arc> arcs, Cell Arc::*end) : arcs_(std::move(arcs)), end_(end) {
  std::ranges::sort(arcs_, {}, [&](const Arc& arc) { return OrderBy(arc, end); });
}

absl::Span<const Arc> Arcs::Ends::At(Cell node) const {
  const auto key = [&](const Arc& arc) { return KeyOf(arc.*end_); };
  const absl::Span<const Arc> all = arcs_;
  return absl::MakeConstSpan(std::ranges::lower_bound(all, KeyOf(node), {}, key),
                             std::ranges::upper_bound(all, KeyOf(node), {}, key));
}

absl::Span<const Arc> Arcs::Ends::InRows(int begin, int end) const {
  const auto row = [&](const Arc& arc) { return (arc.*end_).y; };
  const absl::Span<const Arc> all = arcs_;
  return absl::MakeConstSpan(std::ranges::lower_bound(all, begin, {}, row),
                             std::ranges::lower_bound(all, end, {}, row));
}

// It goes down the rows and then up, each time until the rows alone are too far.
double Arcs::Ends::Nearest(CellRect nodes, double slope, double share, double most) const {
  const auto consider = [&](const Arc& arc, int rows_apart) {
    if (slope * rows_apart >= most) return false;
    most = std::min(most, slope * CellsBetween(arc.*end_, nodes) + share * arc.cost);
    return true;
  };
  const auto first =
      std::ranges::lower_bound(arcs_, nodes.y, {}, [&](const Arc& arc) { return (arc.*end_).y; });
  for (auto arc = first; arc != arcs_.end(); ++arc) {
    if (!consider(*arc, ((*arc).*end_).y + 1 - EndY(nodes))) break;
  }
  for (auto arc = std::make_reverse_iterator(first); arc != arcs_.rend(); ++arc) {
    if (!consider(*arc, nodes.y - ((*arc).*end_).y)) break;
  }
  return most;
}

Arcs::Arcs(const std::vector<Arc>& arcs, float least_weight)
    : least_weight_(least_weight),
      entries_(arcs, &Arc::entry),
      exits_(arcs, &Arc::exit),
      shortcut_entries_(ShortcutsAmong(arcs, least_weight), &Arc::entry),
      shortcut_exits_(shortcut_entries_.all(), &Arc::exit) {}

bool Arcs::MayCarry(Cell from, Cell to, double distance) const {
  return MayLead(entries_, exits_, from, RectOf(to), kLeastOfLine * (least_weight_ - 0.5),
                 distance + 1);
}

bool Arcs::MayBeat(Cell from, CellRect to, double distance) const {
  return MayLead(shortcut_entries_, shortcut_exits_, from, to, least_weight_, distance);
}

std::vector<Arc> DifferenceOf(const Arcs* a, const Arcs* b) {
  const auto arcs_of = [](const Arcs* arcs) {
    return arcs != nullptr ? absl::Span<const Arc>(arcs->entries().all()) : absl::Span<const Arc>();
  };
  const auto order = [](const Arc& arc) { return OrderBy(arc, &Arc::entry); };
  std::vector<Arc> different;
  std::ranges::set_symmetric_difference(arcs_of(a), arcs_of(b), std::back_inserter(different), {},
                                        order, order);
  return different;
}

}  // namespace flownav::internal

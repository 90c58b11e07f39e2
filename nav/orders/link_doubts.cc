#include "nav/orders/link_doubts.h"

#include <algorithm>
#include <utility>

#include "nav/orders/tick.h"

namespace flownav::internal {

void DoubtAllRoutes(Tick& tick) {
  tick.squads.ForEach([&](uint32_t index) { tick.squads.DoubtGoal(index); });
}

void DoubtForLinkEnds(Tick& tick, absl::Span<const EditNote> notes) {
  const LinkSet::State& links = tick.cache.links().state();
  if (notes.empty() || links.count == 0) return;
  double gap = kInfinity;
  links.ForEach([&](uint32_t slot) {
    for (const Vec2 end : {links.At(slot)->from, links.At(slot)->to}) {
      const Cell cell = *tick.roster.grid().CellAt(end);
      for (const EditNote& note : notes) gap = std::min(gap, CellsBetween(cell, note.cells));
    }
  });
  // A unit's square reaches half its width along each axis, and so less than its width in all.
  const auto reaches = [&](const auto& size) { return gap < size.first.second; };
  tick.squads.ForEach([&](uint32_t index) {
    if (std::ranges::any_of(tick.squads.crew(index).sizes, reaches)) tick.squads.DoubtGoal(index);
  });
}

bool NoticeLinks(Tick& tick) {
  const LinkSet& links = tick.cache.links();
  if (std::exchange(tick.link_revision, links.revision()) == links.revision()) return false;
  for (uint32_t slot = 0; slot < tick.roster.SlotCount(); ++slot) {
    Ground* ground = tick.guides[slot].ground;
    const Gauge gauge = links.GaugeOf(tick.roster.agent(slot).options.radius);
    if (ground != nullptr && ground->links().access().gauge != gauge)
      tick.squads.unbriefed().Set(slot, true);
  }
  return true;
}

}  // namespace flownav::internal

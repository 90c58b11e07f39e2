#include "nav/service/picture/links.h"

#include <algorithm>
#include <optional>

#include "nav/service/picture/palette.h"

namespace flownav::service {
namespace {

// Itself, or through the profiles that it is a view of.
bool HasLink(const NavigationManager& world, const Link& link, uint8_t profile) {
  if (link.profiles.empty() ? profile == 0 : std::ranges::count(link.profiles, profile) > 0)
    return true;
  const std::optional<ProfileView> view = world.GetProfileView(profile);
  return view && HasLink(world, link, view->base);
}

}  // namespace

void DrawLinks(NavigationManager& world, uint8_t profile, Painter& painter) {
  const auto is_blocked = [&](Vec2 end) {
    return world.GetProfile(profile).IsBlocked(*world.grid().CellAt(end));
  };
  for (const LinkId id : world.links().List()) {
    const Link link = *world.links().Get(id);
    if (!HasLink(world, link, profile)) continue;
    const bool closed = is_blocked(link.from) || is_blocked(link.to);
    painter.DrawArrow(link.from, link.to, link.two_way, palette::kLink.Faded(closed ? 0.35f : 1));
  }
}

}  // namespace flownav::service

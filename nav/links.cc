#include "flownav/links.h"

#include "nav/orders/link_doubts.h"
#include "nav/world.h"
#include "profiles/grid/checks.h"

namespace flownav {

absl::StatusOr<LinkId> Links::Add(const Link& link) {
  FLOWNAV_ASSIGN_OR_RETURN(const LinkId id, world_.link_set.Add(link));
  internal::DoubtAllRoutes(world_.tick);
  return id;
}

absl::Status Links::Remove(LinkId id) {
  FLOWNAV_RETURN_IF_ERROR(world_.link_set.Remove(id));
  internal::DoubtAllRoutes(world_.tick);
  return absl::OkStatus();
}

absl::StatusOr<Link> Links::Get(LinkId id) const {
  const Link* link = world_.link_set.Find(id);
  if (link == nullptr) return internal::StaleIdError("link", id.value);
  return *link;
}

std::vector<LinkId> Links::List() const {
  const internal::LinkSet::State& links = world_.link_set.state();
  std::vector<LinkId> ids;
  ids.reserve(links.count);
  links.ForEach([&](uint32_t slot) { ids.push_back({links.IdOf(slot)}); });
  return ids;
}

size_t Links::size() const { return world_.link_set.state().count; }

}  // namespace flownav

// Links, and what samples, agents and events have to say of them.
#include "nav/bindings/c/handles.h"
#include "nav/bindings/c/values.h"

namespace flownav::c_api {
namespace {

static_assert(FLOWNAV_EVENT_LINK_ENTERED == static_cast<int>(AgentEventType::kLinkEntered));
static_assert(FLOWNAV_EVENT_LINK_LEFT == static_cast<int>(AgentEventType::kLinkLeft));

absl::StatusOr<Link> ReadLink(const flownav_link* given) {
  FLOWNAV_ASSIGN_OR_RETURN(const flownav_link link, ReadStruct("link", given, {}));
  FLOWNAV_REQUIRE_ARRAY(link.profiles, link.profile_count);
  return Link{.from = FromC(link.from),
              .to = FromC(link.to),
              .cost = link.cost,
              .two_way = link.two_way != 0,
              .profiles = {link.profiles, link.profiles + link.profile_count},
              .max_radius = UnlessZero(link.max_radius),
              .user = link.user};
}

// It points into `link`.
flownav_link LendLink(const Link& link) {
  return {.struct_size = 0,
          .from = ToC(link.from),
          .to = ToC(link.to),
          .cost = link.cost,
          .two_way = link.two_way,
          .max_radius = link.max_radius.value_or(0),
          .user = link.user,
          .profiles = link.profiles.data(),
          .profile_count = static_cast<uint32_t>(link.profiles.size()),
          .reserved = 0};
}

}  // namespace

extern "C" {

FLOWNAV_API flownav_result flownav_link_init(flownav_link* link, uint32_t size) {
  return Initialise(__func__, link, size, {});
}

FLOWNAV_API flownav_result flownav_link_add(flownav_world world, const flownav_link* link,
                                            flownav_link_id* id) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(id);
    FLOWNAV_ASSIGN_OR_RETURN(const Link wanted, ReadLink(link));
    FLOWNAV_ASSIGN_OR_RETURN(const LinkId added, self.nav.links().Add(wanted));
    *id = added.value;
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_link_remove(flownav_world world, flownav_link_id id) {
  return Call(__func__, world, [&](World& self) { return self.nav.links().Remove({id}); });
}

FLOWNAV_API flownav_result flownav_link_get(flownav_world world, flownav_link_id id,
                                            flownav_link* link) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_RETURN_IF_ERROR(CheckStruct("link", link));
    FLOWNAV_ASSIGN_OR_RETURN(self.lent_link, self.nav.links().Get({id}));
    WriteStruct(LendLink(self.lent_link), link, SizeOf(link));
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_links_list(flownav_world world, flownav_link_id* ids,
                                              uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    return WriteList("ids", self.nav.links().List(), ids, capacity, count, kToC);
  });
}

FLOWNAV_API flownav_result flownav_field_sample_links(flownav_field field,
                                                      const flownav_vec2* points, uint32_t count,
                                                      flownav_sample_link* links) {
  return Call(__func__, field, [&](World&, FlowField& flow) {
    FLOWNAV_REQUIRE_ARRAY(links, count);
    FLOWNAV_REQUIRE_ARRAY(points, count);
    std::transform(points, points + count, links, [&](flownav_vec2 point) {
      const FlowSample sample = flow.Sample(FromC(point));
      return flownav_sample_link{ToC(sample.link), ToC(sample.link_exit)};
    });
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_agent_get_crossing(flownav_world world, flownav_agent_id id,
                                                      flownav_link_crossing* crossing) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_REQUIRE(crossing);
    FLOWNAV_ASSIGN_OR_RETURN(const AgentInfo info, self.nav.agents().Get({id}));
    const LinkCrossing found = info.crossing.value_or(LinkCrossing{});
    *crossing = {ToC(found.link), ToC(found.exit), found.progress, found.held};
    return absl::OkStatus();
  });
}

FLOWNAV_API flownav_result flownav_agents_hold_on_link(flownav_world world,
                                                       const flownav_agent_id* ids, uint32_t count,
                                                       flownav_bool held) {
  return Call(__func__, world, [&](World& self) {
    FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> who, ReadAgentIds(ids, count));
    return self.nav.agents().HoldOnLink(who, held != 0);
  });
}

FLOWNAV_API flownav_result flownav_agents_event_links(flownav_world world, flownav_link_id* links,
                                                      uint32_t capacity, uint32_t* count) {
  return Call(__func__, world, [&](World& self) {
    return WriteList("links", self.nav.agents().events(), links, capacity, count,
                     [](const AgentEvent& event) { return ToC(event.link); });
  });
}

}  // extern "C"
}  // namespace flownav::c_api

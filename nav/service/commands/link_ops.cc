// The ops that add, remove and read links, and that hold agents on them.
#include <vector>

#include "nav/service/commands/agent_values.h"
#include "nav/service/commands/op.h"
#include "nav/service/commands/optional_keys.h"
#include "nav/service/commands/read_values.h"
#include "nav/service/commands/write_values.h"

namespace flownav::service {
namespace {

absl::StatusOr<LinkId> ReadLinkId(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const int64_t id, value.Integer(0, kMaxJsonInteger));
  return LinkId{static_cast<uint64_t>(id)};
}

absl::Status AddLinkOp(Context& context, const Argument& command, Reply& reply) {
  Link link;
  FLOWNAV_ASSIGN_OR_RETURN(link.from, ReadPoint(command["from"]));
  FLOWNAV_ASSIGN_OR_RETURN(link.to, ReadPoint(command["to"]));
  FLOWNAV_ASSIGN_OR_RETURN(link.cost, command["cost"].Float());
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(command["two_way"], link.two_way, false));
  if (command["profiles"].given()) {
    FLOWNAV_ASSIGN_OR_RETURN(link.profiles, command["profiles"].List("profiles", ReadProfile));
  }
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(command["max_radius"], link.max_radius));
  FLOWNAV_RETURN_IF_ERROR(ChangeOrClear(command["user"], link.user));
  FLOWNAV_ASSIGN_OR_RETURN(const LinkId id, context.world->links().Add(link));
  reply["id"] = id;
  return absl::OkStatus();
}

absl::Status RemoveLinkOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const LinkId id, ReadLinkId(command["id"]));
  return context.world->links().Remove(id);
}

absl::Status LinksOp(Context& context, const Argument& command, Reply& reply) {
  const Links& links = context.world->links();
  FLOWNAV_ASSIGN_OR_RETURN(
      const std::vector<LinkId> ids,
      command["ids"].present() ? command["ids"].List("ids", ReadLinkId) : links.List());
  Reply& list = reply["links"] = Reply::array();
  for (const LinkId id : ids) {
    FLOWNAV_ASSIGN_OR_RETURN(const Link link, links.Get(id));
    list.push_back({{"id", id},
                    {"from", link.from},
                    {"to", link.to},
                    {"cost", link.cost},
                    {"two_way", link.two_way},
                    {"profiles", link.profiles.empty() ? std::vector<uint8_t>{0} : link.profiles},
                    {"max_radius", link.max_radius},
                    {"user", link.user}});
  }
  return absl::OkStatus();
}

absl::Status HoldOnLinkOp(Context& context, const Argument& command, Reply& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::vector<AgentId> ids, ReadAgentIds(command["agents"]));
  FLOWNAV_ASSIGN_OR_RETURN(const bool held, command["held"].BoolOr(true));
  return context.world->agents().HoldOnLink(ids, held);
}

}  // namespace

std::vector<Op> LinkOps() {
  using enum Changes;
  return {
      {"add_link",
       {"from", "to", "cost", "two_way", "profiles", "max_radius", "user"},
       AddLinkOp,
       kObstacles},
      {"remove_link", {"id"}, RemoveLinkOp, kObstacles},
      {"links", {"ids"}, LinksOp, kNothing},
      {"hold_on_link", {"agents", "held"}, HoldOnLinkOp, kNoList},
  };
}

}  // namespace flownav::service

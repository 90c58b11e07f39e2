// Bulk edits in the command language. What is written can be read back, so an undo is a command.
#pragma once

#include "absl/status/statusor.h"
#include "flownav/edits.h"
#include "nav/service/commands/argument.h"
#include "nav/service/commands/reply.h"

namespace flownav::service {

absl::StatusOr<Edit> ReadEdit(const Argument& value);
void to_json(Reply& json, const Edit& edit);

}  // namespace flownav::service

// A scenario is a stream of commands, one to a line.
#pragma once

#include <iosfwd>

#include "nav/service/commands/interpreter.h"

namespace flownav::service {

// Answers each line that is not blank with one line, flushed at once, so that another program can
// hold a conversation through pipes. Goes on after an error, and stops early only when a stream
// fails. Returns an error unless every command succeeded.
absl::Status RunScenario(Interpreter& interpreter, std::istream& input, std::ostream& output);

}  // namespace flownav::service

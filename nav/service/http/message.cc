#include "nav/service/http/message.h"

#include "nav/service/commands/interpreter.h"

namespace flownav::service {

HttpReply HttpError(int status, std::string_view error) {
  return {.status = status, .body = ErrorReply(error) + "\n"};
}

}  // namespace flownav::service

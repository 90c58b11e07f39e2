// What passes between the server, which speaks HTTP, and the service, which gives it meaning.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace flownav::service {

struct HttpRequest {
  std::string method;
  std::string path;
  std::string body = {};
};

struct HttpReply {
  int status = 200;
  std::string type = "application/json";
  std::string body = {};
  std::vector<std::pair<std::string, std::string>> headers = {};
};

// The body is {"ok":false,"error":...}, as for a command.
HttpReply HttpError(int status, std::string_view error);

}  // namespace flownav::service

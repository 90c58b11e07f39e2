// HTTP on loopback. Only this part knows cpp-httplib.
#pragma once

#include <functional>
#include <memory>
#include <thread>

#include "absl/status/statusor.h"
#include "nav/service/http/courier.h"
#include "nav/service/http/message.h"

namespace httplib {
class Server;
}

namespace flownav::service {

class HttpServer {
 public:
  // It gets the requests that pass the guards, with their whole bodies, on several threads.
  using Handler = std::function<HttpReply(const HttpRequest&)>;

  // Listens on 127.0.0.1 from now on. Port 0 picks a free one.
  static absl::StatusOr<std::unique_ptr<HttpServer>> Start(int port, const Handler& handler);
  // Lets the requests that have arrived get their replies, and drops all other connections.
  ~HttpServer();

  int port() const { return port_; }

 private:
  HttpServer(std::unique_ptr<Courier> courier, std::unique_ptr<httplib::Server> server, int port);

  std::unique_ptr<Courier> courier_;
  std::unique_ptr<httplib::Server> server_;
  int port_;
  std::thread listener_;
};

}  // namespace flownav::service

// Many clients at once, on a server in this process, where ThreadSanitizer can watch it.
#include <array>
#include <string>
#include <thread>
#include <utility>

#include "absl/strings/str_format.h"
#include "nav/service/http/server.h"
#include "nav/service/http/service.h"
#include "tests/nav/http/running_service.h"
#include "tests/support/thread_executor.h"

namespace flownav::service {
namespace {

// A GET if there is no body.
Answer Ask(int port, std::string_view path, std::string_view body = "") {
  Connection connection(port);
  connection.Send(
      absl::StrFormat("%s %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s",
                      body.empty() ? "GET" : "POST", path, body.size(), body));
  return connection.Receive();
}

TEST(ServerOnThreads, EveryRouteIsAnsweredAtOnceAndNoStepIsLost) {
  test::ThreadExecutor executor(2);
  Interpreter interpreter({.executor = &executor});
  Service service(interpreter, ".");
  const auto server = HttpServer::Start(0, [&](const HttpRequest& request) {
                        return service.Answer(request);
                      }).value();
  const int port = server->port();
  Ask(port, "/v1/commands", kCreate);
  Ask(port, "/v1/commands",
      R"([{"op": "add_agents", "positions": [[1, 1], [2, 1]], "radius": 0.4, "speed": 1},
          {"op": "move", "agents": [1, 2], "goal": [6, 6]}])");

  constexpr int kRounds = 10;
  constexpr auto kRequests = std::to_array<std::pair<const char*, const char*>>(
      {{"/v1/commands", R"({"op": "step"})"},
       {"/v1/commands", R"({"op": "block", "cell": [4, 4]})"},
       {"/v1/save", ""},
       {"/v1/scenario", ""},
       {"/sandbox/frame", "{}"},
       {"/sandbox/overlay",
        R"({"goal": [6, 6], "lattice": {"x": 0, "y": 0, "columns": 8, "rows": 8, "stride": 1}})"},
       {"/sandbox/files", R"({"folder": "."})"},
       {"/health", ""},
       {"/", ""}});
  test::ThreadExecutor(8).ParallelFor(kRounds * kRequests.size(), [&](size_t i) {
    const auto [path, body] = kRequests[i % kRequests.size()];
    EXPECT_EQ(Ask(port, path, body).status, 200) << path;
  });
  EXPECT_EQ(Ask(port, "/v1/commands", R"({"op": "hash"})").json()["tick"], kRounds);

  std::thread stopper([&] { service.Stop(); });
  while (Ask(port, "/v1/save").status == 200) std::this_thread::yield();
  stopper.join();
}

}  // namespace
}  // namespace flownav::service

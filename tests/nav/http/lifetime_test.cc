#include <csignal>
#include <thread>

#include "tests/nav/http/running_service.h"

namespace flownav::service {
namespace {

class LifetimeTest : public ServiceFixture {
 protected:
  // Returns once the service is busy with a step that would take hours.
  void BeginEndlessStep(const Connection& connection) {
    const Json positions(std::vector<std::array<int, 2>>(20, {4, 4}));
    const std::string body = "[" + std::string(kCreate) + R"(,
        {"op": "add_agents", "radius": 0.4, "speed": 1, "positions": )" +
                             positions.dump() + R"(},
        {"op": "save", "path": "begun"}, {"op": "step", "ticks": 10000000, "dt": 64}])";
    connection.Send("POST /v1/commands HTTP/1.1\r\n" + Host() +
                    "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
    while (!std::filesystem::exists(root_ / "begun")) std::this_thread::yield();
    // It also shows that /health does not wait for the world.
    for (int i = 0; i < 20; ++i) EXPECT_EQ(Get("/health").status, 200);
  }
};

TEST_F(LifetimeTest, ASignalStopsItWhileClientsAreIdleOrTrickling) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Connection idle(port_);
    Connection trickling(port_);
    trickling.Send("POST /v1/commands HTTP/1.1\r\nHost: ");
    Do(kCreate);
    std::atomic<bool> stopped = false;
    // It never pauses for long enough to be timed out.
    std::thread client([&] {
      for (; !stopped; std::this_thread::sleep_for(std::chrono::milliseconds(20)))
        trickling.Send("a");
    });
    service_->Signal(signal);
    EXPECT_EQ(service_->Wait(), 0);
    stopped = true;
    client.join();
    Start({"--port", std::to_string(port_)});
  }
}

TEST_F(LifetimeTest, ASecondSignalEndsALongCommand) {
  Connection connection(port_);
  BeginEndlessStep(connection);
  service_->Signal(SIGINT);
  service_->ReadLine();
  EXPECT_THAT(service_->ReadLine(), HasSubstr("Stopping after the running command"));
  service_->Signal(SIGINT);
  EXPECT_EQ(service_->Wait(), -SIGINT);
  service_.reset();
}

TEST_F(LifetimeTest, APortInUseIsAnError) {
  Program second(root_, {"serve", "--port", std::to_string(port_)});
  EXPECT_THAT(second.ReadLine(),
              HasSubstr("port " + std::to_string(port_) + ": it is already in use"));
  EXPECT_EQ(second.Wait(), 1);
}

TEST_F(LifetimeTest, ItStartsWithAMap) {
  WriteText(root_ / "small.map", kSmallMap);
  Start({"small.map", "--port", "0", "--threads", "2"});
  EXPECT_EQ(Do(R"({"op": "cell", "cell": [1, 0]})")["blocked"], true);
}

}  // namespace
}  // namespace flownav::service

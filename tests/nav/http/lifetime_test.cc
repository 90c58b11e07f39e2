#include <csignal>
#include <thread>

#include "tests/nav/http/running_service.h"

namespace flownav::service {
namespace {

class LifetimeTest : public ServiceFixture {
 protected:
  void SendCommands(const Connection& connection, const std::string& body) {
    connection.Send("POST /v1/commands HTTP/1.1\r\n" + Host() +
                    "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body);
  }

  // Returns once the service is busy with a step that would take hours.
  void BeginEndlessStep(const Connection& connection) {
    const Json positions(std::vector<std::array<int, 2>>(20, {4, 4}));
    SendCommands(connection, "[" + std::string(kCreate) + R"(,
        {"op": "add_agents", "radius": 0.4, "speed": 1, "positions": )" +
                                 positions.dump() + R"(},
        {"op": "save", "path": "begun"}, {"op": "step", "ticks": 10000000, "dt": 64}])");
    while (!std::filesystem::exists(root_ / "begun")) std::this_thread::yield();
    // It also shows that /health does not wait for the world.
    for (int i = 0; i < 20; ++i) EXPECT_EQ(Get("/health").status, 200);
  }

  // The reply is far larger than what the sockets hold. Returns once `cells` is about to run.
  void AskForManyCells(const Connection& connection) {
    std::filesystem::remove(root_ / "begun");
    SendCommands(connection, R"([{"op": "create", "width": 1500, "height": 1500},
        {"op": "save", "path": "begun"}, {"op": "cells"}])");
    while (!std::filesystem::exists(root_ / "begun")) std::this_thread::yield();
    for (int i = 0; i < 20; ++i) EXPECT_EQ(Get("/health").status, 200);
  }

  static void ExpectManyCells(Connection& connection) {
    const Answer answer = connection.Receive();
    ASSERT_EQ(answer.status, 200);
    EXPECT_THAT(answer.head,
                HasSubstr("Content-Length: " + std::to_string(answer.body.size()) + "\r"));
    EXPECT_GT(answer.body.size(), 1500 * 1500 * 2);
  }
};
using LifetimeSlowTest = LifetimeTest;

TEST_F(LifetimeTest, TheCommandThatRunsAtASignalGetsItsReply) {
  for (const int signal : {SIGINT, SIGTERM}) {
    Connection connection(port_);
    AskForManyCells(connection);
    service_->Signal(signal);
    ExpectManyCells(connection);
    EXPECT_EQ(service_->Wait(), 0);
    Start({"--port", "0"});
  }
}

TEST_F(LifetimeTest, AClientThatClosesItsOwnSideGetsItsReply) {
  Connection patient(port_);
  AskForManyCells(patient);
  patient.CloseOwnSide();
  ExpectManyCells(patient);

  const std::string post = "POST /v1/commands HTTP/1.1\r\n";
  for (const auto& [request, status] : std::vector<std::pair<std::string, int>>{
           {"GET /health HTTP/1.1\r\n" + Host() + "\r\n", 200},
           {post + Host() + "Content-Length: 9\r\n\r\n[", 400},
           {post + "Host: game.example\r\nContent-Length: 2\r\n\r\n[]", 403}}) {
    Connection connection(port_);
    connection.Send(request);
    connection.CloseOwnSide();
    EXPECT_EQ(connection.Receive().status, status);
  }
}

TEST_F(LifetimeTest, BytesAfterARequestDoNotCutItsReply) {
  Connection connection(port_);
  AskForManyCells(connection);
  connection.Send("\r\n");
  ExpectManyCells(connection);
}

TEST_F(LifetimeSlowTest, AClientThatPausesGetsAllOfItsReply) {
  Connection connection(port_);
  AskForManyCells(connection);
  Do(kCreate);
  std::this_thread::sleep_for(std::chrono::seconds(12));  // Past every limit on a pause.
  ExpectManyCells(connection);
}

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

// `flownav serve` as a process of its own, and a client that sends exactly the bytes it is given.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/types.h>

#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace flownav::service {

using Json = nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

class Program {
 public:
  // Its standard output and error are one stream.
  Program(const std::filesystem::path& folder, std::vector<std::string> arguments);
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;
  ~Program();

  pid_t id() const { return id_; }
  std::string ReadLine();  // Empty at the end.
  std::string ReadRest();
  void Signal(int number) const;
  // The exit status, or minus the signal that ended it.
  int Wait();

 private:
  pid_t id_ = 0;
  int output_ = -1;
};

struct Answer {
  int status = 0;  // 0 if there was none.
  std::string head = {};
  std::string body = {};

  Json json() const { return Json::parse(body); }
  std::string error() const { return json().at("error"); }
};

class Connection {
 public:
  explicit Connection(int port);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  void Send(std::string_view bytes) const;
  void CloseOwnSide() const;
  Answer Receive();
  // All that comes until the service closes the connection.
  std::string ReceiveRest();

 private:
  bool ReceiveMore();

  int socket_;
  std::string received_;
};

// A service whose root is an empty folder, with another folder beside it. Every test ends by
// checking that it still answers, and that it stops cleanly.
class ServiceFixture : public ::testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  void Start(std::vector<std::string> arguments);
  std::string Host() const { return "Host: 127.0.0.1:" + std::to_string(port_) + "\r\n"; }
  Answer Exchange(std::string_view request) const;
  Answer Get(const std::string& path) const;
  // Each of `headers` ends in CRLF. They replace the Host.
  Answer Post(const std::string& path, std::string_view body, std::string headers = "") const;
  // The reply, which must have the status 200.
  Json Run(std::string_view commands) const;
  // The same, and they must all succeed.
  Json Do(std::string_view commands) const;

  std::filesystem::path outside_;
  std::filesystem::path root_;
  std::unique_ptr<Program> service_;
  int port_ = 0;
};

void WriteText(const std::filesystem::path& path, std::string_view text);

inline constexpr std::string_view kCreate = R"({"op": "create", "width": 8, "height": 8})";
inline constexpr std::string_view kSmallMap = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";

}  // namespace flownav::service

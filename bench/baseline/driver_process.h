// A running flownav_driver. Each version has a process of its own, and so its own memory.
#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace flownav::bench {

class DriverProcess {
 public:
  // Throws if it cannot be started.
  DriverProcess(std::string path, std::vector<std::string> arguments);
  DriverProcess(const DriverProcess&) = delete;
  DriverProcess& operator=(const DriverProcess&) = delete;
  ~DriverProcess();

  void Send(std::string_view bytes);
  // Sends a line, and waits for the answer. Throws if that is an error, or never comes.
  void TakeTurn(const std::string& line = "");

  // Of the last answer. They throw if it has no such value.
  const std::string& Text(const std::string& name) const;
  double Number(const std::string& name) const { return std::stod(Text(name)); }

 private:
  std::string path_;
  pid_t process_ = 0;
  int socket_ = -1;
  std::map<std::string, std::string> answer_;
};

}  // namespace flownav::bench

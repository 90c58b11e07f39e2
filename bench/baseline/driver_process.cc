#include "bench/baseline/driver_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "absl/strings/str_split.h"
#include "bench/measures/recorder.h"

namespace flownav::bench {

DriverProcess::DriverProcess(std::string path, std::vector<std::string> arguments)
    : path_(std::move(path)) {
  // Unlike a pipe, a socket can be written to without a signal when the driver has died.
  std::array<int, 2> ends = {};
  Check(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0, "cannot talk to " + path_);
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  std::vector<char*> words(arguments.size() + 2);
  words[0] = path_.data();
  for (size_t i = 0; i < arguments.size(); ++i) words[i + 1] = arguments[i].data();
  const int error = posix_spawn(&process_, path_.c_str(), &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (error == 0) return;
  close(socket_);
  throw std::runtime_error("cannot run " + path_ + ": " + std::strerror(error));
}

// A driver ends when its input does.
DriverProcess::~DriverProcess() {
  close(socket_);
  waitpid(process_, nullptr, 0);
}

// If the driver has ended, the next turn says why.
void DriverProcess::Send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) return;
    bytes.remove_prefix(sent);
  }
}

void DriverProcess::TakeTurn(const std::string& line) {
  Send(line + "\n");
  std::string answer;
  for (char next = 0; next != '\n'; answer += next) {
    Check(recv(socket_, &next, 1, 0) == 1, path_ + " ended without an answer");
  }
  answer.pop_back();
  Check(!answer.starts_with("error: "), path_ + ": " + answer);
  answer_ = absl::StrSplit(answer, absl::ByAnyChar(" ="));
}

const std::string& DriverProcess::Text(const std::string& name) const {
  Check(answer_.contains(name), path_ + " did not answer with its " + name);
  return answer_.at(name);
}

}  // namespace flownav::bench

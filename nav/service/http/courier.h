// Writes replies to their sockets. cpp-httplib will not write to a client that has closed its own
// side or that the service has stopped reading from, and it cuts a reply when the client pauses.
#pragma once

#include <atomic>
#include <cstddef>
#include <string_view>

#include "flownav/limits.h"

namespace flownav::service {

// Closing a connection with bytes unread resets it, and the client may then never see the reply.
// So what is left of a request is read and thrown away, up to this much of it.
inline constexpr size_t kMostDiscarded = 4 * kMaxCommandBytes;

class Courier {
 public:
  // Past `most_waiting` clients that do not read, further ones are dropped.
  explicit Courier(int most_waiting) : most_waiting_(most_waiting) {}

  // Sends `head` and `body` to the client at `address` and `client_port`, and ends that side of the
  // connection. If `more_to_come`, the request was not read to its end.
  void Deliver(std::string_view address, int client_port, std::string_view head,
               std::string_view body, bool more_to_come);

  void set_port(int port) { port_ = port; }
  // Ends each wait for the rest of a request, and bounds each wait for a client to read.
  void Stop();

 private:
  bool Write(int socket, std::string_view bytes);
  bool WaitForRoom(int socket);

  int most_waiting_;
  int port_ = 0;
  std::atomic<int> waiting_ = 0;
  std::atomic<bool> stopping_ = false;
};

}  // namespace flownav::service

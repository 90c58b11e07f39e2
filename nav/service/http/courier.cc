#include "nav/service/http/courier.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/select.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <string>

namespace flownav::service {
namespace {

constexpr int kReadPauseMilliseconds = 5'000;  // As cpp-httplib's.
constexpr int kWritePauseMilliseconds = 10'000;

bool HasAddress(decltype(getsockname)& end_of, int socket, in_addr_t host, int port) {
  sockaddr_in address = {};
  socklen_t size = sizeof(address);
  return end_of(socket, reinterpret_cast<sockaddr*>(&address), &size) == 0 &&
         address.sin_family == AF_INET && address.sin_addr.s_addr == host &&
         ntohs(address.sin_port) == port;
}

// cpp-httplib does not tell its sockets, but it takes none from FD_SETSIZE up.
bool IsOnPort(int socket, int port) {
  return HasAddress(getsockname, socket, htonl(INADDR_LOOPBACK), port);
}

bool BecomesReady(int socket, int16_t event, int milliseconds) {
  pollfd wanted = {.fd = socket, .events = event, .revents = 0};
  int ready = 0;
  while ((ready = poll(&wanted, 1, milliseconds)) < 0 && errno == EINTR) {
  }
  return ready > 0;
}

void DiscardRest(int socket, int pause_milliseconds) {
  std::array<char, 16384> block;
  for (size_t seen = 0;
       seen < kMostDiscarded && BecomesReady(socket, POLLIN, pause_milliseconds);) {
    const ssize_t size = recv(socket, block.data(), block.size(), MSG_DONTWAIT);
    if (size <= 0) return;
    seen += size;
  }
}

}  // namespace

void Courier::Deliver(std::string_view address, int client_port, std::string_view head,
                      std::string_view body, bool more_to_come) {
  const in_addr_t client = inet_addr(std::string(address).c_str());
  for (int socket = 0; socket < FD_SETSIZE; ++socket) {
    if (!HasAddress(getpeername, socket, client, client_port) || !IsOnPort(socket, port_)) continue;
    const bool sent = Write(socket, head) && Write(socket, body);
    // This also keeps cpp-httplib from adding a reply of its own.
    shutdown(socket, SHUT_WR);
    if (sent) DiscardRest(socket, more_to_come ? kReadPauseMilliseconds : 0);
    return;
  }
}

void Courier::Stop() {
  stopping_ = true;
  for (int socket = 0; socket < FD_SETSIZE; ++socket) {
    if (IsOnPort(socket, port_)) shutdown(socket, SHUT_RD);
  }
}

bool Courier::Write(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes.remove_prefix(sent);
    } else if (errno != EINTR && (errno != EAGAIN || !WaitForRoom(socket))) {
      return false;
    }
  }
  return true;
}

// A client may pause for as long as it likes, unless that would keep others out or the service up.
bool Courier::WaitForRoom(int socket) {
  ++waiting_;
  bool has_room = false;
  for (bool may_wait = true; may_wait && !has_room;) {
    may_wait = !stopping_;
    has_room = BecomesReady(socket, POLLOUT, kWritePauseMilliseconds);
    may_wait = may_wait && waiting_ <= most_waiting_;
  }
  --waiting_;
  return has_room;
}

}  // namespace flownav::service

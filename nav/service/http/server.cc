// A connection carries one request. cpp-httplib would otherwise read the unread body of a refused
// request as the next one, with whatever Host and Origin its sender chose to write there.
#include "nav/service/http/server.h"

#include <httplib.h>
#include <netinet/in.h>
#include <sys/select.h>
#include <sys/socket.h>

#include <cerrno>
#include <chrono>
#include <new>
#include <system_error>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/service/http/guards.h"

namespace flownav::service {
namespace {

using HandlerResponse = httplib::Server::HandlerResponse;

constexpr const char* kLoopback = "127.0.0.1";
// A browser opens several connections ahead of need, and each holds a thread while it is idle.
constexpr size_t kConnectionThreads = 32;
// Closing a connection with bytes unread resets it, and the client may then never see the reply.
// So a refused body is read and thrown away, up to this much of it.
constexpr size_t kMostDiscarded = 4 * kMaxCommandBytes;

httplib::Headers SafetyHeaders() {
  return {
      {"Content-Security-Policy",
       "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
       "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
       "require-trusted-types-for 'script'; trusted-types 'none'"},
      {"Cross-Origin-Resource-Policy", "same-origin"},
      {"X-Content-Type-Options", "nosniff"},
      {"Cache-Control", "no-store"},
  };
}

// cpp-httplib acts on these by itself: it would parse a body as a form, cut a reply to a range, and
// spend seconds compressing one. It has no setting for that, but the request is not really const.
void IgnoreNegotiation(const httplib::Request& request) {
  auto& own = const_cast<httplib::Request&>(request);
  own.headers.erase("Content-Type");
  own.headers.erase("Accept-Encoding");
  own.ranges.clear();
}

std::vector<std::string> HeaderValues(const httplib::Request& request, const char* name) {
  std::vector<std::string> values;
  for (auto [next, end] = request.headers.equal_range(name); next != end; ++next) {
    values.push_back(next->second);
  }
  return values;
}

bool HasBody(const httplib::Request& request) {
  const std::string& method = request.method;
  return (method == "POST" || method == "PUT" || method == "PATCH" || method == "DELETE") &&
         (request.has_header("Content-Length") || request.has_header("Transfer-Encoding"));
}

HttpReply BodyTooLong() {
  return HttpError(
      413, absl::StrFormat("the body is longer than the limit of %d MiB", kMaxCommandBytes >> 20));
}

// The refusal that the headers alone call for.
std::optional<HttpReply> RefuseHeaders(const httplib::Request& request) {
  const absl::Status caller =
      CheckCaller(HeaderValues(request, "Host"), HeaderValues(request, "Origin"));
  if (!caller.ok()) return HttpError(403, std::string(caller.message()));
  for (const std::string& text : HeaderValues(request, "Content-Length")) {
    if (text.find_first_not_of("0123456789") != std::string::npos) {
      return HttpError(400, "Content-Length is not a whole number");
    }
    uint64_t length = 0;
    if (!absl::SimpleAtoi(text, &length) || length > kMaxCommandBytes) return BodyTooLong();
  }
  return std::nullopt;
}

void Send(HttpReply reply, httplib::Response& response) {
  response.status = reply.status;
  response.body = std::move(reply.body);
  response.set_header("Content-Type", reply.type);
  for (const auto& [name, value] : reply.headers) response.set_header(name, value);
}

// The reply goes first, for a client that waits for it before sending the body.
void SendThenDiscardBody(const HttpReply& reply, const httplib::ContentReader& read,
                         httplib::Response& response) {
  response.status = reply.status;
  response.set_content_provider(
      reply.body.size(), reply.type,
      [text = reply.body, read](size_t /*offset*/, size_t /*length*/, httplib::DataSink& sink) {
        if (!sink.write(text.data(), text.size())) return false;
        size_t seen = 0;
        read([&](const char* /*data*/, size_t size) { return (seen += size) <= kMostDiscarded; });
        return true;
      });
}

// The reader yields the body after its chunks are joined and it is decompressed.
HttpReply AnswerWithBody(const httplib::Request& request, const httplib::ContentReader& read,
                         const HttpServer::Handler& handler) {
  HttpRequest whole = {request.method, request.path};
  size_t seen = 0;
  const bool complete = read([&](const char* data, size_t size) {
    seen += size;
    if (seen <= kMaxCommandBytes) whole.body.append(data, size);
    return seen <= kMostDiscarded;
  });
  if (seen > kMaxCommandBytes) return BodyTooLong();
  if (!complete) {
    return HttpError(400, "the body ends early, or is not in the encoding that its headers name");
  }
  return handler(whole);
}

void AddHandlers(httplib::Server& server, const HttpServer::Handler& handler) {
  server.set_pre_routing_handler([handler](const auto& request, auto& response) {
    IgnoreNegotiation(request);
    if (HasBody(request)) return HandlerResponse::Unhandled;
    const std::optional<HttpReply> refusal = RefuseHeaders(request);
    Send(refusal ? *refusal : handler({request.method, request.path}), response);
    return HandlerResponse::Handled;
  });

  const httplib::Server::HandlerWithContentReader with_body =
      [handler](const auto& request, auto& response, const auto& read) {
        if (const std::optional<HttpReply> refusal = RefuseHeaders(request)) {
          SendThenDiscardBody(*refusal, read, response);
        } else {
          Send(AnswerWithBody(request, read, handler), response);
        }
      };
  // A path that matched no pattern would have its body read with no limit, and "." misses "\n".
  const std::string any = R"([\s\S]*)";
  server.Post(any, with_body).Put(any, with_body).Patch(any, with_body).Delete(any, with_body);

  server.set_exception_handler([](const auto& /*request*/, auto& response, const auto& thrown) {
    try {
      std::rethrow_exception(thrown);
    } catch (const std::bad_alloc&) {
      Send(HttpError(500, "there is not enough memory for the request"), response);
    } catch (const std::exception& error) {
      Send(HttpError(500, error.what()), response);
    }
  });
  // For what cpp-httplib refuses before any handler runs.
  server.set_error_handler(
      httplib::Server::HandlerWithResponse([](const auto& request, auto& response) {
        if (response.has_header("Content-Type")) return HandlerResponse::Unhandled;
        IgnoreNegotiation(request);
        Send(HttpError(response.status, "the request line or a header is malformed or too long"),
             response);
        return HandlerResponse::Handled;
      }));
}

// cpp-httplib waits out each idle or trickling client when it stops, and does not list its sockets.
// They are those of this process that have the port as their own. Writing stays possible.
void StopReadingFrom(int port) {
  for (int socket = 0; socket < FD_SETSIZE; ++socket) {
    sockaddr_in address = {};
    socklen_t size = sizeof(address);
    if (getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size) == 0 &&
        address.sin_family == AF_INET && address.sin_addr.s_addr == htonl(INADDR_LOOPBACK) &&
        ntohs(address.sin_port) == port) {
      shutdown(socket, SHUT_RD);
    }
  }
}

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(int port, const Handler& handler) {
  auto server = std::make_unique<httplib::Server>();
  server->new_task_queue = [] { return new httplib::ThreadPool(kConnectionThreads); };
  server->set_keep_alive_max_count(1).set_tcp_nodelay(true).set_default_headers(SafetyHeaders());
  // The default is SO_REUSEPORT, with which two services would silently share a port.
  const auto listening = std::make_shared<int>(-1);
  server->set_socket_options([listening](int socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
    *listening = socket;
  });
  AddHandlers(*server, handler);

  int bound = port;
  if (port == 0) {
    bound = server->bind_to_any_port(kLoopback);
  } else if (!server->bind_to_port(kLoopback, port)) {
    bound = -1;
  }
  if (bound < 0) {
    const int cause = errno;
    return absl::UnavailableError(absl::StrFormat(
        "cannot listen on port %d: %s; choose another with --port", port,
        cause == EADDRINUSE ? "it is already in use" : std::generic_category().message(cause)));
  }
  // Its own queue holds five connections, and a client that finds it full waits a second to retry.
  listen(*listening, SOMAXCONN);
  return std::unique_ptr<HttpServer>(new HttpServer(std::move(server), bound));
}

HttpServer::HttpServer(std::unique_ptr<httplib::Server> server, int port)
    : server_(std::move(server)), port_(port), listener_([this] { server_->listen_after_bind(); }) {
  // A stop that came sooner would be lost.
  while (!server_->is_running()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

HttpServer::~HttpServer() {
  server_->stop();
  StopReadingFrom(port_);
  listener_.join();
}

}  // namespace flownav::service

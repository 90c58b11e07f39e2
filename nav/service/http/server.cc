// A connection carries one request. cpp-httplib would otherwise read the unread body of a refused
// request as the next one, with whatever Host and Origin its sender chose to write there.
#include "nav/service/http/server.h"

#include <httplib.h>
#include <sys/socket.h>

#include <cerrno>
#include <chrono>
#include <new>
#include <system_error>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/service/http/guards.h"

namespace flownav::service {
namespace {

using HandlerResponse = httplib::Server::HandlerResponse;

constexpr const char* kLoopback = "127.0.0.1";
// A browser opens several connections ahead of need, and each holds a thread while it is idle.
constexpr size_t kConnectionThreads = 32;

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

std::string_view ReasonOf(int status) {
  switch (status) {
    case 200:
      return "OK";
    case 400:
      return "Bad Request";
    case 403:
      return "Forbidden";
    case 404:
      return "Not Found";
    case 405:
      return "Method Not Allowed";
    case 409:
      return "Conflict";
    case 413:
      return "Payload Too Large";
    case 503:
      return "Service Unavailable";
    default:
      return "Internal Server Error";
  }
}

void Send(Courier& courier, const httplib::Request& request, const HttpReply& reply) {
  std::string head = absl::StrFormat(
      "HTTP/1.1 %d %s\r\nConnection: close\r\nContent-Type: %s\r\nContent-Length: %d\r\n",
      reply.status, ReasonOf(reply.status), reply.type, reply.body.size());
  httplib::Headers headers = SafetyHeaders();
  for (const auto& [name, value] : reply.headers) headers.emplace(name, value);
  for (const auto& [name, value] : headers) absl::StrAppend(&head, name, ": ", value, "\r\n");
  courier.Deliver(request.remote_addr, request.remote_port, head + "\r\n",
                  request.method == "HEAD" ? std::string_view() : reply.body,
                  /*more_to_come=*/reply.status != 200 && HasBody(request));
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

void AddHandlers(httplib::Server& server, Courier& courier, const HttpServer::Handler& handler) {
  server.set_pre_routing_handler([&courier, handler](const auto& request, auto& /*response*/) {
    IgnoreNegotiation(request);
    // A refusal goes at once, for a client that waits for it before sending the body.
    if (const std::optional<HttpReply> refusal = RefuseHeaders(request)) {
      Send(courier, request, *refusal);
    } else if (HasBody(request)) {
      return HandlerResponse::Unhandled;
    } else {
      Send(courier, request, handler({request.method, request.path}));
    }
    return HandlerResponse::Handled;
  });

  const httplib::Server::HandlerWithContentReader with_body =
      [&courier, handler](const auto& request, auto& /*response*/, const auto& read) {
        Send(courier, request, AnswerWithBody(request, read, handler));
      };
  // A path that matched no pattern would have its body read with no limit, and "." misses "\n".
  const std::string any = R"([\s\S]*)";
  server.Post(any, with_body).Put(any, with_body).Patch(any, with_body).Delete(any, with_body);

  server.set_exception_handler(
      [&courier](const auto& request, auto& /*response*/, const auto& thrown) {
        try {
          std::rethrow_exception(thrown);
        } catch (const std::bad_alloc&) {
          Send(courier, request, HttpError(500, "there is not enough memory for the request"));
        } catch (const std::exception& error) {
          Send(courier, request, HttpError(500, error.what()));
        }
      });
  // For what cpp-httplib refuses before any handler runs, and before it has named the client.
  server.set_error_handler(
      httplib::Server::HandlerWithResponse([](const auto& request, auto& response) {
        IgnoreNegotiation(request);
        const HttpReply reply =
            HttpError(response.status, "the request line or a header is malformed or too long");
        response.set_content(reply.body, reply.type);
        return HandlerResponse::Handled;
      }));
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
  auto courier = std::make_unique<Courier>(kConnectionThreads / 2);
  AddHandlers(*server, *courier, handler);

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
  courier->set_port(bound);
  return std::unique_ptr<HttpServer>(new HttpServer(std::move(courier), std::move(server), bound));
}

HttpServer::HttpServer(std::unique_ptr<Courier> courier, std::unique_ptr<httplib::Server> server,
                       int port)
    : courier_(std::move(courier)),
      server_(std::move(server)),
      port_(port),
      listener_([this] { server_->listen_after_bind(); }) {
  // A stop that came sooner would be lost.
  while (!server_->is_running()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

HttpServer::~HttpServer() {
  server_->stop();
  courier_->Stop();  // cpp-httplib would wait out each idle or trickling client.
  listener_.join();
}

}  // namespace flownav::service

#include "nav/service/http/service.h"

#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/version.h"
#include "nav/levels/formats/json_document.h"
#include "nav/levels/formats/text.h"
#include "nav/service/http/assets.h"
#include "nav/service/http/frame.h"
#include "nav/service/http/map_files.h"

namespace flownav::service {
namespace {

constexpr const char* kBinary = "application/octet-stream";
constexpr const char* kStopping = "the service is stopping";

HttpReply ToHttp(absl::StatusOr<std::string> body, std::string type = "application/json") {
  if (body.ok()) return {.type = std::move(type), .body = *std::move(body)};
  const absl::Status& error = body.status();
  int status = 400;
  if (absl::IsPermissionDenied(error)) status = 403;
  if (absl::IsFailedPrecondition(error)) status = 409;
  return HttpError(status, std::string(error.message()));
}

HttpReply AsDownload(HttpReply reply, std::string_view name) {
  if (reply.status == 200) {
    reply.headers.emplace_back("Content-Disposition",
                               absl::StrFormat("attachment; filename=\"%s\"", name));
  }
  return reply;
}

HttpReply WrongMethod(const HttpRequest& request, std::string_view allowed) {
  HttpReply reply =
      HttpError(405, absl::StrFormat("%s takes %s, not %s", request.path, allowed, request.method));
  reply.headers.emplace_back("Allow", allowed);
  return reply;
}

bool UsesMethod(const HttpRequest& request, std::string_view method) {
  return request.method == method || (request.method == "HEAD" && method == "GET");
}

std::string AssetType(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

// What needs no world, and so never waits for a command.
std::optional<HttpReply> FindFixedReply(std::string_view path) {
  if (path == "/health") {
    return HttpReply{.body = absl::StrFormat("{\"ok\":true,\"version\":\"%s\"}\n", kVersion)};
  }
  if (!path.starts_with('/')) return std::nullopt;
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  const std::optional<std::string_view> asset = FindAsset(name);
  if (!asset) return std::nullopt;
  return HttpReply{.type = AssetType(name), .body = std::string(*asset)};
}

}  // namespace

Service::Service(Interpreter& interpreter, std::filesystem::path root)
    : root_(root.empty() ? "." : std::move(root)), session_(interpreter) {}

HttpReply Service::Answer(const HttpRequest& request) {
  struct Route {
    std::string_view method;
    std::string_view path;
    HttpReply (Service::*answer)(const nlohmann::json&);
  };
  static constexpr std::array<Route, 8> kRoutes = {{
      {"POST", "/v1/commands", &Service::Commands},
      {"GET", "/v1/scenario", &Service::Scenario},
      {"GET", "/v1/save", &Service::Save},
      {"POST", "/sandbox/frame", &Service::Frame},
      {"POST", "/sandbox/overlay", &Service::Overlay},
      {"POST", "/sandbox/files", &Service::Files},
      {"POST", "/sandbox/upload", &Service::Upload},
      {"POST", "/sandbox/map", &Service::Map},
  }};
  for (const Route& route : kRoutes) {
    if (route.path != request.path) continue;
    if (!UsesMethod(request, route.method)) return WrongMethod(request, route.method);
    absl::StatusOr<nlohmann::json> body = nlohmann::json();
    if (route.method == "POST") body = formats::ParseJsonCommand(request.body);
    if (!body.ok()) return HttpError(400, std::string(body.status().message()));
    const std::lock_guard lock(mutex_);
    return stopping_ ? HttpError(503, kStopping) : (this->*route.answer)(*body);
  }
  if (std::optional<HttpReply> fixed = FindFixedReply(request.path)) {
    return UsesMethod(request, "GET") ? *std::move(fixed) : WrongMethod(request, "GET");
  }
  return HttpError(404, absl::StrFormat("there is nothing at %s; commands go to POST /v1/commands",
                                        formats::Quote(request.path)));
}

bool Service::Stop() {
  stopping_ = true;
  return !std::unique_lock(mutex_, std::try_to_lock).owns_lock();
}

HttpReply Service::Commands(const nlohmann::json& body) {
  const auto run = [&](const nlohmann::json& command) {
    if (stopping_) return ErrorReply(kStopping);
    absl::StatusOr<std::string> reply = session_.Run(command);
    return reply.ok() ? *std::move(reply) : ErrorReply(std::string(reply.status().message()));
  };
  if (!body.is_array()) return {.body = run(body) + "\n"};
  std::string replies = "[";
  for (const nlohmann::json& command : body) {
    if (replies.size() > 1) replies += ',';
    replies += run(command);
  }
  return {.body = std::move(replies) + "]\n"};
}

HttpReply Service::Scenario(const nlohmann::json& /*body*/) {
  return AsDownload(ToHttp(session_.WriteScenario(), "application/x-ndjson"), "scenario.jsonl");
}

HttpReply Service::Save(const nlohmann::json& /*body*/) {
  const absl::StatusOr<NavigationManager*> world = session_.RequireWorld();
  if (!world.ok()) return ToHttp(world.status());
  return AsDownload(ToHttp((*world)->Save(), kBinary), "world.flownav");
}

HttpReply Service::Frame(const nlohmann::json& body) {
  return ToHttp(WriteFrame(session_, body), kBinary);
}

HttpReply Service::Overlay(const nlohmann::json& body) {
  return ToHttp(overlays_.Write(session_, Argument(body)), kBinary);
}

HttpReply Service::Files(const nlohmann::json& body) {
  return ToHttp(ListMapFiles(root_, Argument(body)));
}

HttpReply Service::Upload(const nlohmann::json& body) {
  return ToHttp(RunOnUpload(session_, body));
}

HttpReply Service::Map(const nlohmann::json& body) {
  return ToHttp(DescribeOpenMap(session_, Argument(body)));
}

}  // namespace flownav::service

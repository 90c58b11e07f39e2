// The routes of the service.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <nlohmann/json_fwd.hpp>

#include "nav/service/http/message.h"
#include "nav/service/http/overlay.h"
#include "nav/service/http/session.h"

namespace flownav::service {

class Service {
 public:
  Service(Interpreter& interpreter, std::filesystem::path root);

  // Any thread may call these. Requests that touch the world are applied one at a time.
  HttpReply Answer(const HttpRequest& request);
  // Refuses all commands that have not begun. Returns whether one is still running.
  bool Stop();

 private:
  // A POST gets its parsed body, and a GET gets null.
  HttpReply Commands(const nlohmann::json& body);
  HttpReply Scenario(const nlohmann::json& body);
  HttpReply Save(const nlohmann::json& body);
  HttpReply Frame(const nlohmann::json& body);
  HttpReply Overlay(const nlohmann::json& body);
  HttpReply Files(const nlohmann::json& body);
  HttpReply Upload(const nlohmann::json& body);
  HttpReply Map(const nlohmann::json& body);

  std::filesystem::path root_;
  std::atomic<bool> stopping_ = false;
  std::mutex mutex_;
  Session session_;
  Overlays overlays_;
};

}  // namespace flownav::service

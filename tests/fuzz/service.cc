// The target for the service's routes, with no socket. Each line is one of:
//
//   /PATH BODY        a POST, or a GET if there is no body; WORLD stands for the world's id
//   Host: NAME ORIGIN the headers that say who calls
//   anything else     the body of a POST to /v1/commands
#include "nav/service/http/service.h"

#include <sstream>
#include <string>

#include "absl/strings/str_replace.h"
#include "nav/levels/formats/json_document.h"
#include "nav/service/commands/scenario.h"
#include "nav/service/http/guards.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/long_work.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/targets.h"

namespace flownav::fuzz {
namespace {

std::string WorldIdOf(service::Service& routes) {
  constexpr std::string_view kKey = "\"world\":";
  const std::string frame = routes.Answer({"POST", "/sandbox/frame", "{}"}).body;
  if (frame.find(kKey) == std::string::npos) return "0";
  const size_t start = frame.find(kKey) + kKey.size();
  return frame.substr(start, frame.find(',', start) - start);
}

service::HttpRequest RequestOf(const std::string& line, service::Service& routes) {
  if (!line.starts_with('/')) return {"POST", "/v1/commands", line};
  const size_t space = line.find(' ');
  if (space == std::string::npos) return {"GET", line};
  std::string body = line.substr(space + 1);
  if (body.find("WORLD") != std::string::npos) {
    absl::StrReplaceAll({{"WORLD", WorldIdOf(routes)}}, &body);
  }
  return {"POST", line.substr(0, space), body};
}

bool AcceptsCaller(const std::string& headers) {
  std::istringstream words(headers);
  std::string label, host, origin;
  words >> label >> host >> origin;
  return Accepted(service::CheckCaller({host}, {origin}));
}

void CheckRecording(service::Service& routes, NavigationManager& world,
                    const service::InterpreterOptions& options) {
  const service::HttpReply recording = routes.Answer({"GET", "/v1/scenario"});
  Require(recording.status == 200, "a small world has a recording", recording.body);
  // A file that it names may have been written over since.
  if (recording.body.find("\"path\":") != std::string::npos) return;
  service::Interpreter replay(options);
  std::istringstream commands(recording.body);
  std::ostringstream replies;
  const bool ran = RunScenario(replay, commands, replies).ok();
  Require(ran && replay.world()->StateHash() == world.StateHash(),
          "a recording replays to the same hash", recording.body + replies.str());
}

}  // namespace

bool FuzzService(std::string_view input) {
  const Parts parts = SplitParts(input);
  const PartFiles files(parts);
  const service::InterpreterOptions options = {.folder = files.folder(), .root = files.folder()};
  service::Interpreter interpreter(options);
  service::Service routes(interpreter, files.folder());

  bool all_accepted = true;
  std::istringstream lines{std::string(parts.first)};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("Host: ")) {
      all_accepted &= AcceptsCaller(line);
      continue;
    }
    const service::HttpRequest request = RequestOf(line, routes);
    const absl::StatusOr<nlohmann::json> body = formats::ParseJsonCommand(request.body);
    if (body.ok() && AsksForLongWork(*body)) return false;
    const service::HttpReply reply = routes.Answer(request);
    Require(reply.status < 500, "a bad request is not the service's fault", reply.body);
    all_accepted &= reply.status == 200 && reply.body.find("{\"ok\":false") > 1;
    if (interpreter.world() != nullptr && !IsSmall(interpreter.world()->grid())) return false;
  }
  if (interpreter.world() != nullptr) CheckRecording(routes, *interpreter.world(), options);
  return all_accepted;
}

}  // namespace flownav::fuzz

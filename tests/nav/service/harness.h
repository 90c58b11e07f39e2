// Drives the interpreter and the whole program from tests.
#pragma once

#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "nav/service/commands/interpreter.h"
#include "nav/service/program/program.h"
#include "tests/support/expect.h"

namespace flownav::test {

using Json = nlohmann::json;
using testing::HasSubstr;

// Tests write JSON with single quotes, which need no escaping.
inline std::string DoubleQuoted(std::string text) {
  for (char& letter : text) letter = letter == '\'' ? '"' : letter;
  return text;
}
inline Json ToJson(std::string text) { return Json::parse(DoubleQuoted(std::move(text))); }

class OpsTest : public testing::Test {
 protected:
  // Runs a command that must succeed, and returns its reply less "ok".
  Json Do(const std::string& command) {
    const absl::StatusOr<std::string> text = interpreter_.RunText(DoubleQuoted(command));
    EXPECT_OK(text) << command;
    Json reply = Json::parse(text.value_or("{}"));
    EXPECT_EQ(reply["ok"], true);
    reply.erase("ok");
    return reply;
  }

  // Runs a command that must fail, and returns its error.
  std::string Refusal(const std::string& command) {
    const absl::StatusOr<std::string> text = interpreter_.RunText(DoubleQuoted(command));
    EXPECT_FALSE(text.ok()) << command;
    return std::string(text.status().message());
  }

  Json Costs() { return Do("{'op':'cells'}")["cost"]; }

  Json Hash() { return Do("{'op':'hash'}")["hash"]; }

  // The cells in rows: '#' where blocked, '.' at cost 1, and else the whole part of the cost.
  std::string Rows(int profile = 0) {
    const Json cells = Do("{'op':'cells','profile':" + std::to_string(profile) + "}");
    std::string text;
    size_t count = 0;
    for (const Json& cost : cells["cost"]) {
      if (count > 0 && count % cells["columns"].get<size_t>() == 0) text += ' ';
      text += cost.is_null() ? "#" : cost == 1 ? "." : std::to_string(cost.get<int>());
      ++count;
    }
    return text;
  }

  service::Interpreter interpreter_;
};

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

inline Outcome Flownav(std::vector<std::string> arguments, const std::string& input = "",
                       bool on_terminal = false) {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  const int status = service::RunProgram(std::move(arguments), {in, out, err, on_terminal});
  return {status, out.str(), err.str()};
}

// From (0, 0) to (4, 0) it is 8 round the wall.
inline constexpr char kDetourMap[] =
    "type octile\nheight 3\nwidth 5\nmap\n"
    ".@@@.\n"
    ".@@@.\n"
    ".....\n";

}  // namespace flownav::test

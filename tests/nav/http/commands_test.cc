#include <thread>

#include "flownav/version.h"
#include "tests/nav/http/running_service.h"

namespace flownav::service {
namespace {

using CommandsTest = ServiceFixture;

TEST_F(CommandsTest, HealthGivesTheVersion) {
  EXPECT_EQ(Get("/health").json(), Json({{"ok", true}, {"version", std::string(kVersion)}}));
}

TEST_F(CommandsTest, OneCommandGetsOneReplyAndAnArrayGetsAnArray) {
  EXPECT_EQ(Run(kCreate), Json::parse(R"({"ok": true, "columns": 8, "rows": 8})"));
  EXPECT_EQ(Run(R"([{"op": "block", "cell": [1, 1]}])"),
            Json::parse(R"([{"ok": true, "revision": 1}])"));
  EXPECT_EQ(Run("[]"), Json::array());
}

TEST_F(CommandsTest, TheRestOfAnArrayRunsAfterAFailure) {
  const Json replies = Run(R"([{"op": "step"}, {"op": "create", "width": 4, "height": 4},
                              {"op": "dance"}, 7, [], {"op": "step"}])");
  ASSERT_EQ(replies.size(), 6);
  EXPECT_THAT(replies[0]["error"], HasSubstr("no world"));
  EXPECT_THAT(replies[2]["error"], HasSubstr("dance"));
  EXPECT_EQ(replies[3]["ok"], false);
  EXPECT_EQ(replies[4]["ok"], false);
  EXPECT_EQ(replies[5]["tick"], 1);
}

TEST_F(CommandsTest, MalformedJsonIs400AndNoneOfItRuns) {
  for (const std::string& body :
       {std::string(), std::string("{"), std::string("\"\xff\""), std::string(100000, '['),
        "[" + std::string(kCreate) + ",", std::string(kCreate) + std::string(kCreate)}) {
    const Answer answer = Post("/v1/commands", body);
    EXPECT_EQ(answer.status, 400) << body.substr(0, 80);
    EXPECT_THAT(answer.error(), ::testing::AnyOf(HasSubstr("JSON"), HasSubstr("nesting")));
  }
  EXPECT_EQ(Exchange("POST /v1/commands HTTP/1.1\r\n" + Host() + "\r\n").status, 400);
  EXPECT_THAT(Run(R"({"op": "hash"})")["error"], HasSubstr("no world"));
}

TEST_F(CommandsTest, AnyContentTypeIsReadAsJson) {
  const std::string longer_than_a_form = std::string(kCreate) + std::string(100000, ' ');
  for (const char* type : {"application/x-www-form-urlencoded", "multipart/form-data; boundary=x",
                           "multipart/form-data", "text/plain"}) {
    const std::string headers = Host() + "Content-Type: " + type + "\r\n";
    EXPECT_EQ(Post("/v1/commands", longer_than_a_form, headers).json()["ok"], true) << type;
  }
}

TEST_F(CommandsTest, AReplyIsNeverCutOrCompressed) {
  const std::string headers = Host() + "Range: bytes=900-999\r\nAccept-Encoding: br, gzip\r\n";
  EXPECT_EQ(Post("/v1/commands", kCreate, headers).json()["columns"], 8);
}

TEST_F(CommandsTest, RequestsAreAppliedOneAtATime) {
  Do(kCreate);
  std::vector<std::thread> clients(8);
  for (std::thread& client : clients) {
    client = std::thread([&] {
      for (int i = 0; i < 10; ++i) {
        const Json replies =
            Do(R"([{"op": "step"}, {"op": "step", "ticks": 200}, {"op": "step"}])");
        EXPECT_EQ(replies[2]["tick"].get<int>() - replies[0]["tick"].get<int>(), 201);
      }
    });
  }
  for (std::thread& client : clients) client.join();
  EXPECT_EQ(Do(R"({"op": "hash"})")["tick"], 8 * 10 * 202);
}

TEST_F(CommandsTest, EveryErrorIsJson) {
  const Answer wrong_method = Get("/v1/commands");
  EXPECT_EQ(wrong_method.status, 405);
  EXPECT_THAT(wrong_method.head, HasSubstr("Allow: POST"));
  EXPECT_THAT(wrong_method.error(), HasSubstr("takes POST"));
  EXPECT_EQ(Post("/health", "{}").status, 405);
  EXPECT_EQ(Post("/v2/%0Acommands", "{}").status, 404);
  EXPECT_THAT(Get("/../CMakeLists.txt").error(), HasSubstr("there is nothing at"));
  EXPECT_THAT(Exchange("hello\r\n\r\n").error(), HasSubstr("malformed"));
  EXPECT_THAT(Get("/" + std::string(9000, 'a')).error(), HasSubstr("too long"));
  EXPECT_EQ(Get("/v1/save").status, 409);
  EXPECT_EQ(Get("/v1/scenario").status, 409);
}

TEST_F(CommandsTest, ThePageIsBuiltIn) {
  const Answer page = Get("/");
  EXPECT_THAT(page.body, HasSubstr("<title>flownav sandbox</title>"));
  EXPECT_THAT(page.head, HasSubstr("Content-Security-Policy: default-src 'none'"));
  EXPECT_THAT(Get("/main.js").head, HasSubstr("text/javascript"));
}

}  // namespace
}  // namespace flownav::service

#include <zlib.h>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "tests/nav/http/running_service.h"

namespace flownav::service {
namespace {

class GuardsTest : public ServiceFixture {
 protected:
  void ExpectNoWorld() { EXPECT_THAT(Run(R"({"op": "hash"})")["error"], HasSubstr("no world")); }

  void ExpectTooLong(const Answer& answer) {
    EXPECT_EQ(answer.status, 413);
    EXPECT_THAT(answer.error(), HasSubstr("64 MiB"));
    ExpectNoWorld();
  }

  Answer PostInChunks(std::string_view body) {
    std::string request =
        "POST /v1/commands HTTP/1.1\r\n" + Host() + "Transfer-Encoding: chunked\r\n\r\n";
    for (size_t at = 0; at < body.size(); at += 1 << 20) {
      const std::string_view chunk = body.substr(at, 1 << 20);
      request += absl::StrFormat("%x\r\n%s\r\n", chunk.size(), chunk);
    }
    return Exchange(request + "0\r\n\r\n");
  }

  Answer PostCompressed(std::string_view body) {
    uLongf size = compressBound(body.size());
    std::string packed(size, '\0');
    EXPECT_EQ(compress2(reinterpret_cast<Bytef*>(packed.data()), &size,
                        reinterpret_cast<const Bytef*>(body.data()), body.size(), Z_BEST_SPEED),
              Z_OK);
    return Post("/v1/commands", packed.substr(0, size), Host() + "Content-Encoding: deflate\r\n");
  }
};
using GuardsSlowTest = GuardsTest;

std::string PaddedCreate(size_t size) {
  return std::string(kCreate) + std::string(size - kCreate.size(), ' ');
}

TEST_F(GuardsTest, AForeignHostIs403) {
  for (const char* host :
       {"game.example", "game.example:80", "localhost.example", "127.0.0.1.example",
        "localhost:1@game.example", "localhost:", "localhost\r\nHost: game.example", ""}) {
    const std::string header = absl::StrFormat("Host: %s\r\n", host);
    const Answer answer = Post("/v1/commands", kCreate, header);
    EXPECT_EQ(answer.status, 403) << host;
    EXPECT_THAT(answer.error(), HasSubstr("Host"));
    for (const char* path : {"/", "/health", "/v1/save"}) {
      EXPECT_EQ(Exchange(absl::StrFormat("GET %s HTTP/1.1\r\n%s\r\n", path, header)).status, 403);
    }
  }
  ExpectNoWorld();
}

TEST_F(GuardsTest, AForeignOriginIs403) {
  for (const std::string& origin :
       std::vector<std::string>{"http://game.example", "null", "http://127.0.0.1", "file://",
                                absl::StrFormat("http://localhost:%d", port_ + 1),
                                absl::StrFormat("https://localhost:%d", port_),
                                absl::StrFormat("http://localhost:%d.example", port_),
                                absl::StrFormat("http://localhost.example:%d", port_)}) {
    const Answer answer = Post("/v1/commands", kCreate, Host() + "Origin: " + origin + "\r\n");
    EXPECT_EQ(answer.status, 403) << origin;
    EXPECT_THAT(answer.error(), HasSubstr("Origin"));
  }
  ExpectNoWorld();
}

TEST_F(GuardsTest, EveryNameOfLoopbackIsWelcome) {
  for (const char* name : {"localhost", "LocalHost", "127.0.0.1", "[::1]"}) {
    const std::string headers =
        absl::StrFormat("Host: %s:%d\r\nOrigin: http://localhost:%d\r\n", name, port_, port_);
    EXPECT_EQ(Post("/v1/commands", kCreate, headers).status, 200) << name;
  }
}

TEST_F(GuardsTest, TheBodyOfARefusedRequestIsNeverReadAsARequest) {
  const std::string inner =
      absl::StrFormat("POST /v1/commands HTTP/1.1\r\n%sContent-Length: %d\r\n\r\n%s", Host(),
                      kCreate.size(), kCreate);
  for (const char* method : {"POST", "GET"}) {
    Connection connection(port_);
    connection.Send(absl::StrFormat(
        "%s /v1/commands HTTP/1.1\r\n%sOrigin: http://game.example\r\nContent-Length: %d\r\n\r\n",
        method, Host(), inner.size()));
    EXPECT_EQ(connection.Receive().status, 403);
    connection.Send(inner);
    EXPECT_EQ(connection.ReceiveRest(), "");
  }
  ExpectNoWorld();
}

TEST_F(GuardsTest, AnOversizedBodyIs413) {
  ExpectTooLong(Post("/v1/commands", PaddedCreate(kMaxCommandBytes + 1)));
}

TEST_F(GuardsTest, AnOversizedBodyIsRefusedBeforeItIsSent) {
  for (const char* length : {"67108865", "99999999999999999999999"}) {
    ExpectTooLong(Exchange("POST /v1/commands HTTP/1.1\r\n" + Host() + "Content-Length: " + length +
                           "\r\n\r\n"));
  }
}

TEST_F(GuardsTest, TheLimitHoldsForChunks) {
  ExpectTooLong(PostInChunks(PaddedCreate(kMaxCommandBytes + 1)));
  EXPECT_EQ(PostInChunks(kCreate).json()["ok"], true);
}

TEST_F(GuardsTest, TheLimitHoldsForACompressedBody) {
  ExpectTooLong(PostCompressed(PaddedCreate(kMaxCommandBytes + 1)));
  EXPECT_EQ(PostCompressed(kCreate).json()["ok"], true);
}

TEST_F(GuardsSlowTest, ABodyOfExactlyTheLimitIsTaken) {
  EXPECT_EQ(Post("/v1/commands", PaddedCreate(kMaxCommandBytes)).json()["ok"], true);
}

TEST_F(GuardsTest, ABodyThatIsNotAsItsHeadersSayIs400) {
  EXPECT_EQ(Post("/v1/commands", kCreate, Host() + "Content-Encoding: gzip\r\n").status, 400);
  const std::string start = "POST /v1/commands HTTP/1.1\r\n" + Host();
  EXPECT_EQ(Exchange(start + "Content-Length: -5\r\n\r\n").status, 400);
  EXPECT_EQ(Exchange(start + "Transfer-Encoding: chunked\r\n\r\nzz\r\n").status, 400);
  Connection(port_).Send(start + "Content-Length: 1000\r\n\r\n" + std::string(kCreate));
  ExpectNoWorld();
}

}  // namespace
}  // namespace flownav::service

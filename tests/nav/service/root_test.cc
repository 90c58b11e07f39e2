#include <algorithm>
#include <filesystem>

#include "absl/strings/escaping.h"
#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/nav/service/harness.h"

namespace flownav::test {
namespace {

namespace fs = std::filesystem;

// A root with a folder beside it, whose name starts with the root's.
class RootTest : public OpsTest {
 protected:
  void SetUp() override {
    fs::create_directories(root_ / "inner");
    fs::create_directories(beside_);
    folder_.Write("root/a.map", kDetourMap);
    folder_.Write("root2/a.map", kDetourMap);
    fs::create_directory_symlink(beside_, root_ / "door");
    fs::create_symlink(beside_ / "a.map", root_ / "link");
    fs::create_symlink(beside_ / "new", root_ / "dangling");
    interpreter_.context().folder = root_;
    interpreter_.context().root = root_;
    Do("{'op':'load_map','path':'inner/../a.map'}");
  }

  const ScratchFolder folder_;
  const fs::path root_ = folder_.PathOf("root");
  const fs::path beside_ = folder_.PathOf("root2");
};

TEST_F(RootTest, NoOpThatTakesAPathLeavesTheRoot) {
  const std::string paths[] = {"../root2/a.map",      "../root2/new", (beside_ / "a.map").string(),
                               "door/a.map",          "door/new",     "door/../new",
                               "missing/../door/new", "link",         "dangling"};
  int ops = 0;
  for (const service::Op& op : interpreter_.ops()) {
    if (std::ranges::count(op.keys, "path") == 0) continue;
    ++ops;
    for (const std::string& path : paths) {
      const Json command = {{"op", op.name}, {"path", path}};
      EXPECT_EQ(interpreter_.Run(command).status().code(), absl::StatusCode::kPermissionDenied)
          << command;
    }
  }
  EXPECT_GE(ops, 4);
  EXPECT_EQ(std::distance(fs::directory_iterator(beside_), {}), 1);
  EXPECT_EQ(fs::file_size(beside_ / "a.map"), std::string_view(kDetourMap).size());
}

TEST_F(RootTest, LinksAndAbsolutePathsThatStayInsideWork) {
  fs::create_symlink("inner/game.save", root_ / "latest");
  const Json saved = Do("{'op':'save','path':'latest'}");
  EXPECT_EQ(Do("{'op':'load','path':'" + (root_ / "inner/game.save").string() + "'}"), saved);
}

TEST_F(RootTest, ASaveCanComeInTheCommandAndOnlyANewWorldCountsAsOne) {
  const Json hash = Do("{'op':'snapshot'}")["hash"];
  const std::string load =
      "{'op':'load','data':'" + absl::Base64Escape(interpreter_.context().world->Save()) + "'";
  Do("{'op':'restore'}");
  EXPECT_THAT(Refusal(load + ",'path':'a'}"), HasSubstr("only one of"));
  EXPECT_THAT(Refusal("{'op':'load','data':'AAAA'}"), HasSubstr("data: "));
  EXPECT_EQ(interpreter_.context().worlds_made, 1u);
  Do("{'op':'create','width':1,'height':1}");
  EXPECT_EQ(Do(load + "}")["hash"], hash);
  EXPECT_EQ(interpreter_.context().worlds_made, 3u);
}

TEST_F(RootTest, ServeDoesNotStartWithoutItsRootOrWithAMapOutsideIt) {
  EXPECT_THAT(Flownav({"serve", "--root", folder_.PathOf("none")}).err,
              HasSubstr("no such folder"));
  EXPECT_THAT(Flownav({"serve", (root_ / "link").string(), "--root", root_.string()}).err,
              HasSubstr("outside"));
  EXPECT_EQ(Flownav({"serve", "--port", "65536"}).status, service::kExitUsage);
  EXPECT_EQ(Flownav({"serve", "--blocked", "walls"}).status, service::kExitUsage);
}

}  // namespace
}  // namespace flownav::test

#include "nav/levels/formats/confine.h"

#include <sys/stat.h>

#include "flownav/formats/scene.h"
#include "tests/nav/levels/formats/map_fixture.h"

namespace flownav::test {
namespace {

class ConfineTest : public MapFixture {
 protected:
  static constexpr auto kDenied = absl::StatusCode::kPermissionDenied;

  ConfineTest() {
    folder_.Write("root/sets/in.tsx", "<tileset/>");
    folder_.Write("root2/out.tsx", "<tileset/>");
    std::filesystem::create_symlink("../root2", root_ / "door");
    std::filesystem::create_symlink("../root2/new.txt", root_ / "dangling");
    std::filesystem::create_symlink("sets", root_ / "alias");
    std::filesystem::create_symlink("loop", root_ / "loop");
  }

  MapResult LoadInside(const std::string& text) const {
    return Load(text, {.root = root_}, "root/a.tmx");
  }
  MapResult WithTileset(const std::string& source) const {
    return LoadInside(Tmx(1, 1, "<tileset source='" + source + "'/>"));
  }

  std::filesystem::path root_ = folder_.path() / "root";
};

TEST_F(ConfineTest, NoFileOutsideTheRootIsRead) {
  EXPECT_OK(WithTileset("../root/alias/in.tsx"));
  for (const std::string& source : std::vector<std::string>{
           "../root2/out.tsx", "..\\root2\\out.tsx", "door/out.tsx", "door/../root2/gone.tsx",
           "none/../door/out.tsx", "loop", folder_.PathOf("root2/out.tsx")}) {
    EXPECT_TRUE(Fails(WithTileset(source), kDenied, "outside the root")) << source;
  }
  EXPECT_TRUE(Fails(LoadInside(Tmx(1, 1, "<objectgroup><object template='door/t'/></objectgroup>")),
                    kDenied));
  EXPECT_TRUE(Fails(LoadInside(R"({"levels":[{"pxWid":1,"pxHei":1,"externalRelPath":"door/l"}]})"),
                    kDenied));
  EXPECT_TRUE(Fails(Load("0", {.root = root_}), kDenied));
  EXPECT_TRUE(Fails(formats::ReadScene(root_ / "door/out.tsx", root_), kDenied));
}

TEST_F(ConfineTest, AFileToWriteNeedNotExistButMustLandInside) {
  EXPECT_EQ(formats::Confine(root_ / "alias/new.txt", root_).value(),
            std::filesystem::canonical(root_) / "sets/new.txt");
  EXPECT_TRUE(Fails(formats::Confine(root_ / "dangling", root_), kDenied));
  EXPECT_TRUE(IsInvalid(formats::Confine(root_ / std::string("door\0x", 6), root_), "zero byte"));
}

TEST_F(ConfineTest, APipeIsRefusedAndNotWaitedFor) {
  ASSERT_EQ(mkfifo((root_ / "pipe").c_str(), 0600), 0);
  EXPECT_TRUE(IsInvalid(formats::LoadMap(root_ / "pipe"), "a pipe or a device"));
  EXPECT_TRUE(IsInvalid(WithTileset("pipe"), "a pipe or a device"));
}

}  // namespace
}  // namespace flownav::test

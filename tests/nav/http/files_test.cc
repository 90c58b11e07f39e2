#include "absl/strings/escaping.h"
#include "tests/nav/http/running_service.h"

namespace flownav::service {
namespace {

namespace fs = std::filesystem;

class FilesTest : public ServiceFixture {
 protected:
  void SetUp() override {
    ServiceFixture::SetUp();
    WriteText(outside_ / "far.map", kSmallMap);
    WriteText(root_ / "near.map", kSmallMap);
    fs::create_directory_symlink(outside_, root_ / "door");
    fs::create_symlink(outside_ / "far.map", root_ / "link.map");
  }

  Json RunOnPath(const char* op, const std::string& path) {
    return Run(Json({{"op", op}, {"path", path}}).dump());
  }

  Answer Upload(const std::string& name, std::string_view text) {
    const Json file = {{"name", name}, {"data", absl::Base64Escape(std::string(text))}};
    const Json command = {{"op", "load_map"}, {"path", name}};
    return Post("/sandbox/upload",
                Json({{"files", Json::array({file})}, {"command", command}}).dump());
  }

  ptrdiff_t CountEntries(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
  }
};

TEST_F(FilesTest, NothingOutsideTheRootIsReadOrWritten) {
  EXPECT_EQ(RunOnPath("load_map", "near.map")["columns"], 3);
  EXPECT_EQ(RunOnPath("save", "near.flownav")["ok"], true);
  for (const std::string& path : std::vector<std::string>{
           "../far.map", outside_ / "far.map", "door/far.map", "link.map", "../new.map"}) {
    for (const char* op : {"load_map", "load", "save", "picture"}) {
      EXPECT_THAT(RunOnPath(op, path).value("error", ""), HasSubstr("outside")) << op << path;
    }
  }
  EXPECT_EQ(fs::file_size(outside_ / "far.map"), kSmallMap.size());
  EXPECT_EQ(CountEntries(outside_), 2);
}

TEST_F(FilesTest, ATilesetOutsideTheRootIsNotRead) {
  WriteText(outside_ / "far.tsx", R"(<tileset tilewidth="8" tileheight="8" tilecount="1"/>)");
  WriteText(root_ / "near.tmx",
            R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
                 <tileset firstgid="1" source="door/far.tsx"/>
                 <layer name="Walls" width="1" height="1"><data encoding="csv">1</data></layer>
               </map>)");
  EXPECT_THAT(RunOnPath("load_map", "near.tmx").value("error", ""), HasSubstr("outside"));
  Start({"--port", "0", "--root", outside_});
  EXPECT_EQ(RunOnPath("load_map", "root/near.tmx")["ok"], true);
}

TEST_F(FilesTest, AListingShowsOnlyWhatIsUnderTheRoot) {
  fs::create_directory(root_ / "maps");
  WriteText(root_ / ".hidden.map", kSmallMap);
  EXPECT_EQ(Post("/sandbox/files", R"({"folder": ""})").json(),
            Json::parse(R"({"ok": true, "folders": ["maps"], "files": ["near.map"]})"));
  for (const std::string& folder : std::vector<std::string>{"..", "door", outside_}) {
    EXPECT_EQ(Post("/sandbox/files", Json({{"folder", folder}}).dump()).status, 403) << folder;
  }
  EXPECT_THAT(Post("/sandbox/files", R"({"folder": "gone"})").error(), HasSubstr("gone"));
}

TEST_F(FilesTest, APickedFileStandsForOnlyOnePath) {
  const auto upload = [&](const std::vector<std::string>& tilesets) {
    const auto file = [](const std::string& name, const char* text) {
      return Json({{"name", name}, {"data", absl::Base64Escape(text)}});
    };
    Json files = Json::array({file("maps/a.tmx", R"(<map width="1" height="1" tilewidth="8"
        tileheight="8"><tileset source="../sea/t.tsx"/><tileset source="../land/t.tsx"/></map>)")});
    for (const std::string& name : tilesets) files.push_back(file(name, "<tileset/>"));
    const Json command = {{"op", "load_map"}, {"path", "maps/a.tmx"}};
    return Post("/sandbox/upload", Json({{"files", files}, {"command", command}}).dump());
  };
  EXPECT_EQ(upload({"sea/t.tsx", "land/t.tsx"}).status, 200);
  EXPECT_EQ(upload({"sea/t.tsx", "t.tsx"}).status, 200);
  EXPECT_THAT(upload({"sea/t.tsx"}).error(), HasSubstr("land/t.tsx: it was not given"));
  EXPECT_THAT(upload({"t.tsx"}).error(), HasSubstr("may be this or sea/t.tsx"));
  EXPECT_THAT(upload({"t.tsx", "t.tsx"}).error(), HasSubstr("two of the picked files"));
  EXPECT_EQ(RunOnPath("load_map", "near.map")["columns"], 3);
}

TEST_F(FilesTest, AnUploadLeavesNothingBehind) {
  EXPECT_EQ(Upload("levels/one.map", kSmallMap).json()["columns"], 3);
  const std::string error = Upload("bad.map", "type octile\nheight x\n").error();
  EXPECT_THAT(error, HasSubstr("bad.map"));
  EXPECT_THAT(error, Not(HasSubstr("upload")));
  for (const std::string& name :
       std::vector<std::string>{"../up.map", "a/../../../up.map", outside_ / "up.map", "", "."}) {
    EXPECT_THAT(Upload(name, kSmallMap).error(), HasSubstr("inside the upload")) << name;
  }
  for (const char* body : {"[]", "{}", R"({"files": [], "command": 1})"}) {
    EXPECT_EQ(Post("/sandbox/upload", body).status, 400) << body;
  }
  EXPECT_EQ(CountEntries(root_), 3);
  EXPECT_EQ(CountEntries(outside_), 2);
}

}  // namespace
}  // namespace flownav::service

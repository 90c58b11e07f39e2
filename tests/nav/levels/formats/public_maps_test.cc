#include <cstdlib>
#include <set>

#include "tests/nav/levels/formats/map_fixture.h"

namespace flownav::test {
namespace {

class PublicMapsDataTest : public testing::Test {
 protected:
  void SetUp() override {
    const char* const data = std::getenv("FLOWNAV_DATA");
    if (data == nullptr) GTEST_SKIP() << "FLOWNAV_DATA is not set";
    for (const char* folder : {"tiled", "ldtk/samples"}) {
      for (const auto& entry :
           std::filesystem::recursive_directory_iterator(std::filesystem::path(data) / folder)) {
        if (IsMap(entry.path())) maps_.insert(entry.path());
      }
    }
  }

  static bool IsMap(const std::filesystem::path& path) {
    const std::filesystem::path extension = path.extension();
    if (extension != ".json") {
      return extension == ".tmx" || extension == ".tmj" || extension == ".ldtk";
    }
    std::ifstream file(path);
    return std::string(std::istreambuf_iterator<char>(file), {}).find("\"layers\"") !=
           std::string::npos;
  }

  std::set<std::filesystem::path> maps_;
};

TEST_F(PublicMapsDataTest, EveryMapAndEveryLevelLoads) {
  ASSERT_THAT(maps_, testing::Not(IsEmpty()));
  for (const std::filesystem::path& path : maps_) {
    const MapResult map = formats::LoadMap(path);
    EXPECT_OK(map);
    if (!map.ok()) continue;
    for (const formats::MapLevel& level : map->info.levels) {
      EXPECT_OK(formats::LoadMap(path, {.level = level.name}));
    }
  }
}

TEST_F(PublicMapsDataTest, XmlAndJsonTwinsGiveTheSameCellsForEachLayer) {
  int twins = 0;
  for (const std::filesystem::path& json : maps_) {
    const std::filesystem::path xml = std::filesystem::path(json).replace_extension(".tmx");
    if (xml == json || !maps_.contains(xml)) continue;
    ++twins;
    MapResult map = formats::LoadMap(xml);
    EXPECT_EQ(Drawn(formats::LoadMap(json)), Drawn(map)) << json;
    for (const formats::MapLayer& layer : map.value().info.layers) {
      EXPECT_EQ(Drawn(formats::LoadMap(json, Blocking({layer.name}))),
                Drawn(formats::LoadMap(xml, Blocking({layer.name}))))
          << json << " " << layer.name;
    }
  }
  EXPECT_GT(twins, 0);
}

}  // namespace
}  // namespace flownav::test

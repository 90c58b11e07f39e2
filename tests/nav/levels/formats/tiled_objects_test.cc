#include <numbers>

#include "tests/nav/levels/formats/map_fixture.h"

namespace flownav::test {
namespace {

class TiledObjectsTest : public MapFixture {
 protected:
  MapResult LoadObjects(const std::string& objects, const std::string& tileset = "") const {
    return Load(Tmx(4, 4, tileset + "<objectgroup name='Walls'>" + objects + "</objectgroup>"));
  }
};

// A tile whose shape is the first half of its top quarter, which no flip leaves in place.
std::string CornerTileset(const std::string& attributes = kSquareTiles,
                          const std::string& children = "") {
  return "<tileset firstgid='1' " + attributes + ">" + children +
         "<tile id='0'><objectgroup><object x='0' y='0' width='8' height='4'/></objectgroup></tile>"
         "</tileset>";
}

TEST_F(TiledObjectsTest, EachShapeBecomesItsOwnKindOfObstacle) {
  const std::vector<Obstacle> all = ObstaclesOf(LoadObjects(R"(
    <object x="8" y="4" width="16" height="8"/>
    <object x="8" y="4" width="16" height="8"><ellipse/></object>
    <object x="8" y="4" width="8" height="8"><ellipse/></object>
    <object x="8" y="4" width="8" height="20"><capsule/></object>
    <object x="8" y="4"><polygon points="0,0 8,0 0,-4.5"/></object>
    <object x="8" y="4"><polyline points="0,0 8,0"/></object>
    <object x="8" y="4"><point/></object>
    <object x="8" y="4" width="16" height="8"><text>A label</text></object>)"));
  ASSERT_EQ(all.size(), 8u);
  EXPECT_EQ(all[0], (Obstacle{{16, 8}, Rectangle{16, 8}}));
  EXPECT_EQ(all[1], (Obstacle{{16, 8}, Ellipse{16, 8}}));
  EXPECT_EQ(all[2], (Obstacle{{12, 8}, Circle{4}}));
  EXPECT_EQ(all[3], (Obstacle{.position = {12, 14},
                              .shape = Capsule{4, 12},
                              .rotation = std::numbers::pi_v<float> / 2}));
  EXPECT_EQ(all[4], (Obstacle{{8, 4}, Polygon{{{0, 0}, {8, 0}, {0, -4.5f}}}}));
  EXPECT_EQ(all[5], (Obstacle{{8, 4}, Polyline{{{0, 0}, {8, 0}}}}));
  EXPECT_EQ(all[6], (Obstacle{{8, 4}, PointShape{}}));
  EXPECT_FALSE(all[7].active);
}

TEST_F(TiledObjectsTest, RotationIsClockwiseAboutTheAnchor) {
  EXPECT_EQ(Drawn(LoadObjects("<object x='32' y='16' width='32' height='16' rotation='90'/>")),
            "..../.#../.#../....");
  EXPECT_EQ(
      Drawn(LoadObjects("<object gid='1' x='32' y='16' width='32' height='16' rotation='90'/>")),
      "..../..#./..#./....");
  const Obstacle turned =
      ObstaclesOf(LoadObjects("<object width='20' height='10' rotation='-150'/>")).at(0);
  EXPECT_EQ(turned.shape, (Shape{Rectangle{20, 10}}));
  EXPECT_NEAR(turned.rotation, -2.617994, 1e-6);
  EXPECT_NEAR(turned.position.x, -6.160254, 1e-5);
  EXPECT_NEAR(turned.position.y, -9.330127, 1e-5);
}

TEST_F(TiledObjectsTest, ATileObjectHangsFromItsAlignment) {
  const auto aligned = [&](const std::string& alignment) {
    return Drawn(LoadObjects("<object gid='2147483649' x='32' y='32'/>",
                             "<tileset firstgid='1' tilewidth='32' tileheight='32' "
                             "objectalignment='" +
                                 alignment + "'/>"));
  };
  EXPECT_EQ(aligned("unspecified"), "..##/..##/..../....");
  EXPECT_EQ(aligned("topright"), "..../..../##../##..");
  EXPECT_EQ(aligned("center"), "..../.##./.##./....");
  EXPECT_EQ(aligned("bottom"), ".##./.##./..../....");
}

TEST_F(TiledObjectsTest, APolygonWithNoAreaIsKeptAndWarnedOf) {
  MapResult map =
      LoadObjects(R"(<object id="7" name="flat"><polygon points="0,0 9,9 20,20"/></object>
    <object><polygon points=""/></object><object x="20" y="20"/><object width="1" height="1"/>)");
  EXPECT_EQ(Drawn(map), "#.../..../..../....");
  EXPECT_EQ(ObstaclesOf(map).at(0).name, "flat");
  EXPECT_THAT(map->warnings, ElementsAre(HasSubstr("layer \"Walls\": object 7 \"flat\": it covers"),
                                         HasSubstr("covers nothing")));
}

TEST_F(TiledObjectsTest, CollisionShapesFollowFlipsWithTheDiagonalFirst) {
  const auto flipped = [&](uint32_t bits) {
    return Drawn(Load(Tmx(1, 1, CornerTileset() + CsvLayer("a", std::to_string(bits << 29 | 1))),
                      {.cell_size = 4}));
  };
  EXPECT_EQ(flipped(0b000), "##../..../..../....");
  EXPECT_EQ(flipped(0b100), "..##/..../..../....");
  EXPECT_EQ(flipped(0b010), "..../..../..../##..");
  EXPECT_EQ(flipped(0b001), "#.../#.../..../....");
  EXPECT_EQ(flipped(0b101), "...#/...#/..../....");
  EXPECT_EQ(flipped(0b011), "..../..../#.../#...");
}

TEST_F(TiledObjectsTest, LargeTilesExtendUpAndRightAndTakeTheirOffset) {
  const auto drawn = [&](const std::string& tileset, const std::string& id = "1") {
    return Drawn(Load(Tmx(3, 3, tileset + CsvLayer("a", "0,0,0,0,0,0," + id + ",0,0"))));
  };
  const std::string tall = "tilewidth='16' tileheight='48'";
  EXPECT_EQ(drawn(CornerTileset(tall)), "#../.../...");
  EXPECT_EQ(drawn(CornerTileset(tall, "<tileoffset x='32' y='16'/>")), ".../..#/...");
  EXPECT_EQ(drawn(CornerTileset(tall + " tilerendersize='grid'")), ".../.../#..");
  EXPECT_EQ(drawn(CornerTileset(tall), "2684354561"), ".../.../..#");
}

TEST_F(TiledObjectsTest, CollisionShapesAreManualEditsInLayersAndScaleWithObjects) {
  MapResult map = Load(Tmx(4, 4,
                           CornerTileset() + CsvLayer("a", "0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0") +
                               "<objectgroup><object gid='2147483649' y='64' width='64' "
                               "height='64'/></objectgroup>"));
  EXPECT_EQ(Drawn(map), "..##/..../..../#...");
  map->world.GetProfile(0).ResetMaps();
  EXPECT_EQ(Drawn(map), "..##/..../..../....");
}

TEST_F(TiledObjectsTest, ACostOnACollisionShapeGetsAWarningThatNamesIt) {
  MapResult map = Load(Tmx(2, 1,
                           "<tileset firstgid='1' name='Bog'><tile id='0'><objectgroup><object "
                           "id='7' width='16' height='16'>" +
                               TmxProperty("cost", "3") +
                               "</object></objectgroup></tile></tileset>" + CsvLayer("a", "1,0")));
  ASSERT_EQ(Drawn(map), "#.");
  EXPECT_THAT(
      map->warnings,
      ElementsAre(HasSubstr("\"Bog\": tile 0: object 7: a collision shape can only block")));
}

TEST_F(TiledObjectsTest, PropertiesFallBackFromObjectToTemplateToTile) {
  folder_.Write("parts/own.tsj", R"({"type":"tileset","tilewidth":16,"tileheight":16,"tiles":[
    {"id":2,"type":"crate","properties":[{"name":"a","value":1},{"name":"b","value":1},
                                         {"name":"c","value":true}]}]})");
  folder_.Write("parts/crate.tx", R"(<template><tileset firstgid="1" source="own.tsj"/>
    <object name="Crate" gid="3" width="32" height="16"><properties>
      <property name="a" value="2"/><property name="b" type="float" value="2.5"/></properties>
    </object></template>)");
  const Obstacle crate =
      ObstaclesOf(LoadObjects("<object template='parts/crate.tx' x='16' y='32' height='32'>" +
                                  TmxProperty("a", "3") + "</object>",
                              "<tileset firstgid='1'><tile id='2' type='other'/></tileset>"))
          .at(0);
  EXPECT_EQ(crate, (Obstacle{.position = {32, 16},
                             .shape = Rectangle{32, 32},
                             .name = "Crate",
                             .class_name = "crate",
                             .properties = {{"a", "3"}, {"b", "2.5"}, {"c", "true"}}}));
}

TEST_F(TiledObjectsTest, MissingFilesAndCyclesNameTheWayToThem) {
  EXPECT_TRUE(Fails(LoadObjects("", "<tileset firstgid='1' source='gone.tsx'/>"),
                    absl::StatusCode::kNotFound, "a.tmx: tileset: " + folder_.PathOf("gone.tsx")));
  EXPECT_TRUE(Fails(LoadObjects("<object id='4' template='gone.tx'/>"), absl::StatusCode::kNotFound,
                    "a.tmx: layer \"Walls\": object 4: template: "));
  EXPECT_TRUE(IsInvalid(LoadObjects("", "<tileset source='a.tmx'/>"), "not a Tiled tileset"));
  folder_.Write("one.tx", "<template><object template='two.tj'/></template>");
  folder_.Write("two.tj", R"({"type":"template","object":{"template":"./one.tx"}})");
  EXPECT_TRUE(IsInvalid(LoadObjects("<object template='one.tx'/>"), "the templates form a cycle"));
}

TEST_F(TiledObjectsTest, NestedPropertiesKeepTheFormOfTiledsJson) {
  const auto obstacles = ObstaclesOf(Load(Tmx(1, 1, R"(<objectgroup><object width="4" height="4">
    <properties><property name="a" type="list">
      <item type="list"><item type="int" value="7"/></item>
      <item type="class"><properties><property name="b">two
lines</property></properties></item>
    </property></properties></object></objectgroup>)")));
  EXPECT_EQ(obstacles.at(0).properties.at("a"),
            R"([{"type":"list","value":[{"type":"int","value":7}]},)"
            R"({"type":"class","value":{"b":"two\nlines"}}])");
}

}  // namespace
}  // namespace flownav::test

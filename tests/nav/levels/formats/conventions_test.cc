// How rules and conventions go together, and what is said where they have to guess.
#include "tests/nav/levels/formats/map_fixture.h"

namespace flownav::test {
namespace {

class ConventionsTest : public MapFixture {
 protected:
  static std::string Tile(int id, const std::string& inside, const std::string& type = "") {
    return absl::StrCat("<tile id='", id, "' type='", type, "'>", inside, "</tile>");
  }
  static std::string Tiles(const std::string& tiles) {
    return "<tileset firstgid='1' name='t'>" + tiles + "</tileset>";
  }
  static std::string Box(const std::string& layer, int column) {
    return absl::StrCat("<objectgroup name='", layer, "'><object x='", 16 * column,
                        "' width='16' height='16'/></objectgroup>");
  }
  std::vector<std::string> Warnings(const std::string& map, const MapOptions& options = {}) const {
    return Load(map, options).value().warnings;
  }

  // Plain ground, a wall by its property, mud, a wall by its shape, and one by its layer.
  const std::string marsh_ =
      Tmx(5, 1,
          Tiles(Tile(1, TmxProperty("collides", "true"), "rock") + Tile(2, "", "mud") +
                Tile(3, "<objectgroup><object width='16' height='16'/></objectgroup>", "tree")) +
              CsvLayer("Ground", "1,2,3,4,1") + CsvLayer("Walls", "0,0,0,0,1"));
};

TEST_F(ConventionsTest, ARuleChangesWhatItNamesAndLeavesTheOtherWalls) {
  const auto costing = [&](const std::string& name, float cost) {
    return Drawn(Load(marsh_, {.rules = {{}, {{name, cost}}}}));
  };
  EXPECT_EQ(costing("mud", 3), ".#3##");
  EXPECT_EQ(costing("Ground", 2), "2#2##");
  EXPECT_EQ(costing("rock", 2), ".2.##");
  EXPECT_EQ(costing("tree", 1), ".#..#");
  EXPECT_EQ(costing("Walls", 1), ".#.#.");
  EXPECT_EQ(costing("collides", 1), "...##");
  EXPECT_EQ(costing("collision shapes", 1), ".#..#");
  EXPECT_EQ(Drawn(Load(marsh_, Blocking({"mud"}))), ".####");
  EXPECT_THAT(Warnings(marsh_, {.rules = {{}, {{"mud", 3}, {"collides", 1}}}}), IsEmpty());
  EXPECT_THAT(Warnings(marsh_, {.rules = {{}, {{"rock", 2}}}}),
              ElementsAre(HasSubstr("the cost of \"rock\" opens")));
}

TEST_F(ConventionsTest, EachProfileCanTurnThemOff) {
  MapResult map = Load(marsh_, {.rules = {.costs = {{"mud", 3}}, .conventions = false},
                                .profiles = {{1, {{"mud"}}}}});
  EXPECT_EQ(Drawn(map, 0), "..3..");
  EXPECT_EQ(Drawn(map, 1), ".####");

  const std::string lake = Tmx(1, 1, CsvLayer("Water", "1"));
  EXPECT_EQ(Load(lake, Blocking({"Water"})).value().info.see_through.size(), 1u);
  EXPECT_THAT(
      Load(lake, {.rules = {.blocked = {"Water"}, .conventions = false}}).value().info.see_through,
      IsEmpty());
}

TEST_F(ConventionsTest, OpeningOneConventionLeavesAnotherOnTheSameTile) {
  const std::string map = Tmx(2, 1,
                              Tiles(Tile(0, TmxProperty("collides", "true"))) +
                                  CsvLayer("Walls", "1,0") + CsvLayer("a", "0,1"));
  EXPECT_EQ(Drawn(Load(map, {.rules = {{}, {{"collides", 1}}}})), "#.");
  EXPECT_EQ(Drawn(Load(map, {.rules = {{}, {{"Walls", 1}}}})), "##");
}

TEST_F(ConventionsTest, ARuleNamesAPropertyOrItsValue) {
  const std::string map =
      Tmx(5, 1,
          Tiles(Tile(0, TmxProperty("ge_collide", "True")) +
                Tile(1, TmxProperty("ge_collide", "false")) +
                Tile(2, TmxProperty("sol", "marécage")) + Tile(8, TmxProperty("unplaced", "1"))) +
              "<group>" + TmxProperty("depth", "2.0") + CsvLayer("a", "1,2,3,0,0") +
              "<objectgroup><object x='48' width='16' height='16'>" + TmxProperty("depth", "0") +
              "</object></objectgroup></group>");
  for (const auto& [name, drawn] : std::map<std::string, std::string>{{"ge_collide", "#...."},
                                                                      {"ge_collide=true", "#...."},
                                                                      {"ge_collide=false", ".#..."},
                                                                      {"sol=marécage", "..#.."},
                                                                      {"depth", "###.."},
                                                                      {"depth=2", "###.."},
                                                                      {"depth=0", "...#."},
                                                                      {"unplaced", "....."}}) {
    EXPECT_EQ(Drawn(Load(map, Blocking({name}))), drawn) << name;
  }
  EXPECT_EQ(Drawn(Load(map, {.rules = {{}, {{"sol=marécage", 4}}}})), "..4..");
  EXPECT_TRUE(
      IsInvalid(Load(map, Blocking({"sol=sable"})), R"(the properties "ge_collide", "sol")"));
}

TEST_F(ConventionsTest, BesideACollisionLayerWallsAndObstaclesAreArt) {
  for (const char* art : {"Walls", "OBSTACLES"}) {
    for (const char* name : {"Collisions", "collision", "Collision Layer", "colliders"}) {
      for (const std::string& real : {Box(name, 0), CsvLayer(name, "1,0,0")}) {
        const std::string map = Tmx(3, 1, CsvLayer(art, "1,1,0") + real);
        EXPECT_EQ(Drawn(Load(map)), "#..") << map;
        EXPECT_THAT(Warnings(map), ElementsAre(HasSubstr("is taken for art")));
        EXPECT_EQ(Drawn(Load(map, Blocking({art}))), "##.");
        EXPECT_THAT(Warnings(map, Blocking({art})), IsEmpty());
      }
    }
  }
  const std::string marked =
      Tiles(Tile(1, TmxProperty("collides", "true"))) + CsvLayer("Walls", "0,1,2");
  EXPECT_EQ(Drawn(Load(Tmx(3, 1, marked + Box("Collisions", 0)))), "#.#");
  EXPECT_EQ(Drawn(Load(Tmx(3, 1, marked + CsvLayer("Collisions", "0,0,0")))), ".##");
}

TEST_F(ConventionsTest, ANameThatOnlyLooksLikeAConventionIsPointedOut) {
  const auto beside_walls = [&](const std::string& body) {
    return Warnings(Tmx(2, 1, body + Box("Walls", 0)));
  };
  EXPECT_THAT(beside_walls(CsvLayer("Collision 2", "0,1")),
              ElementsAre(HasSubstr("layer \"Collision 2\"")));
  for (const auto& [name, value] : {std::pair{"ge_collide", "true"}, {"isWalkable", "false"}}) {
    EXPECT_THAT(beside_walls(Tiles(Tile(0, TmxProperty(name, value))) + CsvLayer("a", "0,1")),
                ElementsAre(HasSubstr(name)));
  }
  EXPECT_THAT(beside_walls(Tiles(Tile(0, TmxProperty("walkable", "true"))) +
                           CsvLayer("Wall shadows", "0,1")),
              IsEmpty());
}

TEST_F(ConventionsTest, WhatBlocksOnlyAlongWithOthersIsNamed) {
  const std::string tiles = Tiles(Tile(0, "", "wall") + Tile(1, "", "ladder"));
  const std::string map = Tmx(3, 1, tiles + CsvLayer("Collision", "1,2,0"));
  EXPECT_THAT(Warnings(map), ElementsAre(HasSubstr(R"(block are "ladder", "wall")")));
  EXPECT_THAT(Warnings(map, {.rules = {{}, {{"ladder", 1}}}}), IsEmpty());
  EXPECT_THAT(Warnings(Tmx(3, 1, tiles + CsvLayer("Collision", "1,3,0"))), IsEmpty());
  EXPECT_THAT(Warnings("0,1,2,3", Blocking({"2"})), ElementsAre(HasSubstr("ids 1, 3 block too")));
}

TEST_F(ConventionsTest, ATerrainOfTiled14IsNamedToo) {
  for (const char* tileset : {
           R"(<tileset><wangsets><wangset><wangedgecolor name="road"/>
              <wangcornercolor name="grass"/><wangcornercolor name="water"/>
              <wangtile tileid="0" wangid="0x10101010"/><wangtile tileid="1" wangid="0x20101010"/>
              <wangtile tileid="2" wangid="0x1"/></wangset></wangsets></tileset>)",
           R"({"type": "tileset", "wangsets": [{"edgecolors": [{"name": "road"}],
              "cornercolors": [{"name": "grass"}, {"name": "water"}], "wangtiles": [
              {"tileid": 0, "wangid": [0,1,0,1,0,1,0,1]}, {"tileid": 1, "wangid": [0,1,0,1,0,1,0,2]},
              {"tileid": 2, "wangid": [1,0,0,0,0,0,0,0]}]}]})"}) {
    folder_.Write("set", tileset);
    const std::string map = Tmx(3, 1, "<tileset source='set'/>" + CsvLayer("a", "1,2,3"));
    EXPECT_EQ(Drawn(Load(map, {.rules = {{"water"}, {{"grass", 2}, {"road", 3}}}})), "2#3");
  }
}

TEST_F(ConventionsTest, InfoSaysWhatBecameOfEachName) {
  const MapResult map = Load(marsh_, {.rules = {{}, {{"mud", 3}}, {"rock"}}});
  std::vector<std::string> lines;
  for (const formats::MapOutcome& of : map.value().info.outcomes) {
    lines.push_back(absl::StrCat(std::string(NameOf(of.kind)), " ", of.name, " ", of.count, " #",
                                 of.blocked, " ", of.costly, "x", of.cost.value_or(0), " o",
                                 of.see_through));
  }
  EXPECT_THAT(lines, ElementsAre("layer Ground 5 #2 1x3 o1", "layer Walls 1 #1 0x0 o0",
                                 "shapes collision shapes 1 #1 0x0 o0", "class mud 1 #0 1x3 o0",
                                 "class rock 1 #1 0x0 o1", "class tree 1 #1 0x0 o0",
                                 "property collides 1 #1 0x0 o1"));
}

}  // namespace
}  // namespace flownav::test

#include <zlib.h>

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "tests/nav/levels/formats/map_fixture.h"

namespace flownav::test {
namespace {

using TiledLayersTest = MapFixture;

// The tiles 1, 0, 0, 0, 1, 1.
const std::string kSixTiles("\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\1\0\0\0", 24);

std::string Deflated(std::string bytes, bool gzip = false) {
  z_stream stream = {};
  deflateInit2(&stream, 1, Z_DEFLATED, gzip ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

// A zstd frame of `blocks` times 128 KiB of zeros, and then `tail` as it is (RFC 8878).
std::string ZstdFrame(int blocks, const std::string& tail) {
  std::string frame("\x28\xB5\x2F\xFD\x00\x38", 6);
  for (int i = 0; i < blocks; ++i) frame.append("\x02\x00\x10\x00", 4);
  return frame + static_cast<char>(tail.size() << 3 | 1) + std::string(2, '\0') + tail;
}

std::string PackedLayer(const std::string& bytes, const std::string& compression) {
  return "<layer name='Walls'><data encoding='base64' compression='" + compression + "'>\n  " +
         absl::Base64Escape(bytes) + "\n </data></layer>";
}

std::string ChunkLayer(const std::string& name, const std::vector<Cell>& corners) {
  std::string text = "<layer name='" + name + "'><data encoding='csv'>";
  for (const Cell corner : corners) {
    absl::StrAppend(&text, "<chunk x='", corner.x, "' y='", corner.y, "' width='16' height='16'>1");
    for (int i = 1; i < 256; ++i) text += ",0";
    text += "</chunk>";
  }
  return text + "</data></layer>";
}
constexpr char kInfinite[] = "tilewidth='16' tileheight='16' infinite='1'";

TEST_F(TiledLayersTest, EveryEncodingGivesTheSameCells) {
  for (const std::string& layer : std::vector<std::string>{
           CsvLayer("Walls", "\n1,0,0,\n0,1,1\n"), CsvLayer("Walls", "1;0;0;\r\n0;1;1;"),
           R"(<layer name="Walls"><data> <tile gid="1"/><tile/> <tile /> <tile gid="0" />
              <tile gid='1'></tile><tile gid="1"/></data></layer>)",
           PackedLayer(kSixTiles, ""), PackedLayer(Deflated(kSixTiles), "zlib"),
           PackedLayer(Deflated(kSixTiles, true), "gzip"),
           PackedLayer(ZstdFrame(0, kSixTiles), "zstd")}) {
    EXPECT_EQ(Drawn(Load(Tmx(3, 2, layer))), "#../.##") << layer;
  }
  for (const std::string& data :
       std::vector<std::string>{"[1,0,0,0,1,1]", "[1,0,0.0,0,-2147483647,1]",
                                '"' + absl::Base64Escape(Deflated(kSixTiles)) +
                                    R"(","encoding":"base64","compression":"zlib")"}) {
    EXPECT_EQ(Drawn(Load(R"({"width":3,"height":2,"tilewidth":8,"tileheight":8,"layers":[
                            {"type":"tilelayer","name":"Walls","data":)" +
                             data + "}]}",
                         {}, "a.JSON")),
              "#../.##")
        << data;
  }
}

TEST_F(TiledLayersTest, FlippedTilesAreTheSameTile) {
  const std::string tileset = "<tileset firstgid='1'><tile id='0' type='wall'/></tileset>";
  EXPECT_EQ(Drawn(Load(Tmx(5, 1, tileset + CsvLayer("a", "1,2147483649,268435457,2147483648,2")),
                       Blocking({"wall"}))),
            "###..");
}

TEST_F(TiledLayersTest, AnIdBelongsToTheLastTilesetThatStartsByItWhateverItsCount) {
  const std::string tilesets =
      "<tileset firstgid='20' tilecount='1'><tile id='0' class='mud'/></tileset>"
      "<tileset firstgid='1' tilecount='2'><tile id='9' type='rock'/><tile id='19' type='rock'/>"
      "</tileset>";
  EXPECT_EQ(Drawn(Load(Tmx(4, 1, tilesets + CsvLayer("a", "10,20,21,1")),
                       {.rules = {{"rock"}, {{"mud", 3}}}})),
            "#3..");
}

TEST_F(TiledLayersTest, ChunksMayBeNegative) {
  MapResult map = Load(Tmx(5, 5, ChunkLayer("Walls", {{0, -16}, {0, 0}}), kInfinite));
  ASSERT_OK(map);
  EXPECT_EQ(map->world.grid(), (GridGeometry{16, 32, 16, {0, -256}}));
  EXPECT_EQ(map->info.tiles, (CellRect{0, -16, 16, 32}));
  EXPECT_TRUE(map->world.GetProfile(0).IsBlocked({0, 0}));
  EXPECT_TRUE(map->world.GetProfile(0).IsBlocked({0, 16}));
  EXPECT_FALSE(map->world.GetProfile(0).IsBlocked({0, 15}));
  EXPECT_EQ(Drawn(Load(Tmx(2, 1, CsvLayer("Walls", ""), kInfinite))), "..");
}

TEST_F(TiledLayersTest, OffsetsAddUpThroughGroupsAndATileCoversWhatItOverlaps) {
  const auto shifted = [&](const std::string& offset) {
    return Drawn(Load(Tmx(4, 2,
                          "<group offsetx='32'><group offsety='16'>" +
                              CsvLayer("Walls", "1,0,0,1,1,0,0,0", offset) + "</group></group>")));
  };
  EXPECT_EQ(shifted("offsetx='-16'"), "..../.#..");
  EXPECT_EQ(shifted("offsetx='-15'"), "..../.##.");
}

TEST_F(TiledLayersTest, CellsNeedNotBeTiles) {
  const std::string map = Tmx(3, 1, CsvLayer("Walls", "0,1,0"));
  EXPECT_EQ(Drawn(Load(map, {.cell_size = 8})), "..##../..##..");
  EXPECT_EQ(Drawn(Load(map, {.cell_size = 32})), "#.");
  EXPECT_EQ(Drawn(Load(map, {.cell_size = 16.0f / 3})), "...###.../...###.../...###...");
  EXPECT_EQ(Drawn(Load(Tmx(2, 1, CsvLayer("Walls", "0,1"), "tilewidth='32' tileheight='16'"))),
            "..##");
  EXPECT_TRUE(IsInvalid(Load(map, {.cell_size = -1}), "a.tmx: "));
  EXPECT_TRUE(
      Fails(Load(map, {.cell_size = 1e-4f}), absl::StatusCode::kResourceExhausted, "16384"));
}

TEST_F(TiledLayersTest, OblongTilesKeepAWayOneTileWideOpen) {
  const auto first_row = [&](const std::string& size) {
    const std::string rows = Drawn(Load(Tmx(3, 1, CsvLayer("Walls", "1,0,1"), size)));
    return rows.substr(0, rows.find('/'));
  };
  EXPECT_EQ(first_row("tilewidth='24' tileheight='16'"), "###...###");
  EXPECT_EQ(first_row("tilewidth='20' tileheight='16'"), "#####.....#####");
  EXPECT_EQ(first_row("tilewidth='17' tileheight='16'"), "#####...#####");
}

TEST_F(TiledLayersTest, JsonMayStartWithAComment) {
  for (const std::string comment : {"// A cave\n", "/* A cave */"}) {
    EXPECT_EQ(Drawn(Load(comment + R"({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
                                       "layers": []})",
                         {}, "a.txt")),
              ".");
  }
}

TEST_F(TiledLayersTest, AnEmptyListOfChunksHidesNoData) {
  EXPECT_EQ(Drawn(Load(R"({"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
      {"name": "Walls", "type": "tilelayer", "chunks": [], "data": [0, 1]}]})")),
            ".#");
}

TEST_F(TiledLayersTest, AFileSavedOnWindowsIsTheSame) {
  folder_.Write("Sätze/wall.TSX",
                "\xEF\xBB\xBF<tileset>\r\n<tile id='0' type='Mauer à'/>\r\n</tileset>");
  const std::string clean =
      Tmx(2, 1, "<tileset firstgid='1' source='Sätze\\wall.TSX'/>\n\n" + CsvLayer("a", "\n2,1,\n"));
  EXPECT_EQ(Drawn(Load("\xEF\xBB\xBF" + absl::StrReplaceAll(clean, {{"\n", "\r\n"}}),
                       Blocking({"Mauer à"}), "Höhle.TMX")),
            ".#");
}

TEST_F(TiledLayersTest, NamesAreUtf8UnlessTheFileDeclaresLatin1) {
  const std::string map = Tmx(1, 1, CsvLayer("For\xEAt", "1"));
  EXPECT_TRUE(IsInvalid(Load(map), "save the file as UTF-8"));
  // A surrogate, an overlong form, and a code point past the last.
  for (const char* name : {"\xED\xA0\x80", "\xE0\x80\xAF", "\xF4\x90\x80\x80"}) {
    EXPECT_TRUE(IsInvalid(Load(Tmx(1, 1, CsvLayer(name, "1"))), "save the file as UTF-8"));
  }
  EXPECT_TRUE(IsInvalid(Load("<?xml version='1.0' encoding='windows-1252'?>" + map),
                        "a.tmx:1: invalid XML: unknown encoding; save the file as UTF-8"));
  EXPECT_EQ(Drawn(Load("<?xml version='1.0' encoding='ISO-8859-1'?>" + map, Blocking({"Forêt"}))),
            "#");
}

TEST_F(TiledLayersTest, OldJsonKeepsTilesAndPropertiesInObjects) {
  EXPECT_EQ(Drawn(Load(R"({"width":4,"height":1,"tilewidth":8,"tileheight":8,"version":1,
    "tilesets":[{"firstgid":1,"tiles":{"2":{"type":"solid"}},
                 "tileproperties":{"0":{"collides":"true"},"1":{"cost":4}}}],
    "layers":[{"type":"tilelayer","name":"a","data":[1,2,3,4],"properties":{"cost":"2"}}]})")),
            "#4#2");
}

TEST_F(TiledLayersTest, BadDataNamesTheFileAndTheLayer) {
  EXPECT_TRUE(IsInvalid(Load(Tmx(3, 2, CsvLayer("Walls", "1,0,0,0"))),
                        "a.tmx: layer \"Walls\" has 4 tiles, but the map is 3x2 (6)"));
  EXPECT_TRUE(IsInvalid(Load(Tmx(3, 2, CsvLayer("Walls", "1,0,0,0,0,0,0"))), "has 7 tiles"));
  const std::string zlib = Deflated(kSixTiles);
  for (const auto& [layer, cause] : std::vector<std::pair<std::string, std::string>>{

           {CsvLayer("Walls", "1,x,0"), "tile 2 is \"x\""},
           {CsvLayer("Walls", "4294967296"), "tile 1 is \"4294967296\""},
           {CsvLayer("Walls", "1", "offsetx='1,5'"), "\"offsetx\" must be a number"},
           {"<layer name='Walls'><data encoding='base64'>!</data></layer>",
            "the data is not valid"},
           {PackedLayer(kSixTiles + "x", ""), "the data ends in the middle of a tile"},
           {PackedLayer(zlib.substr(0, zlib.size() - 3), "zlib"), "the zlib data is damaged"},
           {PackedLayer(ZstdFrame(0, kSixTiles).substr(0, 20), "zstd"), "the zstd data is damaged"},
           {PackedLayer(zlib, "lzma"), "the compression \"lzma\""}}) {
    EXPECT_TRUE(IsInvalid(Load(Tmx(3, 2, layer)), "a.tmx: layer \"Walls\": " + cause));
  }
}

TEST_F(TiledLayersTest, BadTextNamesItsLine) {
  EXPECT_TRUE(
      IsInvalid(Load("\r\n<?xml version='1.0'?>\r\n<map>\r\n</layer>"), "a.tmx:4: invalid XML"));
  EXPECT_TRUE(IsInvalid(Load("<map>\n<layer>"), "a.tmx:2: invalid XML: it ends too soon"));
  EXPECT_TRUE(IsInvalid(Load("<map>\n<layer>\n</map>"), "a.tmx:3: invalid XML"));
  EXPECT_TRUE(IsInvalid(Load("{\n\"layers\": [1,\n]}"), "a.tmx:3: invalid JSON: a trailing comma"));
  EXPECT_TRUE(IsInvalid(Load("{\"layers\": ["), "ends too soon"));
  EXPECT_TRUE(IsInvalid(Load("<map width='1' height='1'/>"), "\"tilewidth\" is missing"));
  EXPECT_TRUE(IsInvalid(Load("{\"x\": NaN }"), "at \"NaN }\""));
  EXPECT_TRUE(IsInvalid(Load("<tileset/>"), "this is a Tiled tileset, not a map"));
  EXPECT_TRUE(IsInvalid(Load(R"({"Wall": {"components": {}}})"), "this is a scene of entities"));
  EXPECT_TRUE(IsInvalid(Load(std::string("\xFF\xFE<\0", 4)), "UTF-16"));
}

TEST_F(TiledLayersTest, LimitsAreMetBeforeTheMemoryIsTaken) {
  constexpr auto kPastLimit = absl::StatusCode::kResourceExhausted;
  const std::string bomb = PackedLayer(ZstdFrame(80'000, ""), "zstd");  // 10 GiB.
  EXPECT_TRUE(IsInvalid(Load(Tmx(3, 2, bomb)), "layer \"Walls\" decompresses to more than"));
  EXPECT_TRUE(Fails(Load(Tmx(16384, 16384, bomb + bomb)), kPastLimit, "limit of 1 GiB"));
  EXPECT_TRUE(Fails(Load(Tmx(16385, 1, "")), kPastLimit, "16385x1 tiles, past the limit of 16384"));
  EXPECT_TRUE(Fails(
      Load(Tmx(1, 1, ChunkLayer("a", {{0, 0}}) + ChunkLayer("Far", {{0, -20000}}), kInfinite)),
      kPastLimit, "a.tmx: layer \"Far\": chunk (0, -20000)"));

  const std::string giant =
      "<tileset><tile id='0'><objectgroup><object x='-9999' y='-9999' width='20000' "
      "height='20000'/></objectgroup></tile></tileset>";
  const std::string ones = absl::StrJoin(std::vector<int>(128 * 128, 1), ",");
  EXPECT_TRUE(Fails(Load(Tmx(128, 128, giant + CsvLayer("Giants", ones))), kPastLimit,
                    "layer \"Giants\": the map is covered too many times"));

  std::string groups;
  for (int i = 0; i < 200; ++i) groups = absl::StrCat("<group>", groups, "</group>");
  EXPECT_TRUE(Fails(Load(Tmx(1, 1, groups)), kPastLimit, "limit of 64"));
  EXPECT_TRUE(Fails(Load("{\"layers\":" + std::string(200, '[')), kPastLimit, "limit of 64"));
}

}  // namespace
}  // namespace flownav::test

#include <png.h>

#include "tests/nav/levels/formats/map_fixture.h"

namespace flownav::test {
namespace {

using PlainGridsTest = MapFixture;

struct PngForm {
  int columns = 0;
  int depth = 8;
  int colour = PNG_COLOR_TYPE_GRAY;
  int interlace = PNG_INTERLACE_NONE;
};

// It claims a linear gamma, which must change nothing.
std::string PngOf(PngForm form, std::vector<std::vector<uint8_t>> rows) {
  std::string bytes;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &bytes,
      [](png_structp writer, png_bytep data, size_t size) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(data, data + size);
      },
      [](png_structp) {});
  png_set_IHDR(png, info, form.columns, rows.size(), form.depth, form.colour, form.interlace, 0, 0);
  png_set_gAMA(png, info, 1);
  std::vector<png_bytep> starts(rows.size());
  for (size_t y = 0; y < rows.size(); ++y) starts[y] = rows[y].data();
  png_set_rows(png, info, starts.data());
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return bytes;
}

TEST_F(PlainGridsTest, ACsvIsReadAsPeopleSaveIt) {
  for (const char* text :
       {"0,1,0\n7,0,0\n", "\uFEFF0;1;0;\r\n\r\n7;0;0;", "0,1,0,\r7,0,0\r,,,", "0\t1\t0\n7\t0\t0",
        " 0  1 0\n 7  0 0", "sep=;\n\"0\";\"1\";0\n7,0;0.0;0", "# A cave\n0, 1e0, 0\n7, 0, 0",
        ",,\n0,1,0\n7,0,0"}) {
    for (const char* name : {"a.CSV", "a.txt", "a.map"}) {
      EXPECT_EQ(Drawn(Load(text, {}, name)), ".#./#..") << name << ": " << text;
    }
  }
}

TEST_F(PlainGridsTest, ACellSizeIsTheSizeOfEachEntry) {
  for (const float side : {0.1f, 0.5f, 0.7f, 16.0f}) {
    MapResult map = Load("0,1,0,1,0,0,1\n1,0,0,0,1,0,0", {.cell_size = side}, "a.txt");
    ASSERT_EQ(Drawn(map), ".#.#..#/#...#..");
    EXPECT_EQ(map->world.grid().cell_size, side);
  }
  EXPECT_TRUE(IsInvalid(Load("0,1", {.cell_size = -1}, "a.csv"), "cell_size"));
}

TEST_F(PlainGridsTest, TiledsCsvHasMinusOneForNoTileAndFlips) {
  const std::string text = "-1,0,5,-2147483643,1073741829";
  EXPECT_EQ(Drawn(Load(text)), ".####");
  EXPECT_EQ(Drawn(Load(text, {.rules = {{"5"}, {{"-1", 2}, {"0", 1}}}})), "2.###");
  EXPECT_TRUE(IsInvalid(Load(text, Blocking({"6"})), R"(it has the values "-1", "0", "5")"));
}

TEST_F(PlainGridsTest, ABadCsvNamesTheLineAndTheCause) {
  const auto load = [&](const std::string& text) { return Load(text, {}, "a.csv"); };
  EXPECT_TRUE(IsInvalid(load("0,1\n\n0"), "a.csv:3: the row has 1 tiles, but the first has 2"));
  EXPECT_TRUE(IsInvalid(load("x,y\n0,1"), "a.csv:1: column 1 is \"x\""));
  EXPECT_TRUE(IsInvalid(load("0,1\n#N/A,1"), "a.csv:2: column 1 is \"#N/A\""));
  EXPECT_TRUE(IsInvalid(load("0,,1"), "column 2 is empty"));
  EXPECT_TRUE(IsInvalid(load("0;1,5"), "column 2 is \"1,5\""));
  EXPECT_TRUE(IsInvalid(load("0;1.000"), "column 2 is \"1.000\""));
  EXPECT_TRUE(IsInvalid(load(" \n"), "empty"));
  std::string wide;
  for (int i = 0; i <= kMaxGridSide; ++i) wide += "0,";
  EXPECT_TRUE(Fails(load(wide), absl::StatusCode::kResourceExhausted, "16384"));
}

TEST_F(PlainGridsTest, BrightnessIsSpeedInAnyKindOfPng) {
  for (const std::string& png :
       {PngOf({2}, {{255, 0}, {85, 51}}),
        PngOf({.columns = 2, .interlace = PNG_INTERLACE_ADAM7}, {{255, 0}, {85, 51}}),
        PngOf({2, 16}, {{255, 255, 0, 0}, {85, 85, 51, 51}}), PngOf({2, 4}, {{0xF0}, {0x53}}),
        PngOf({2, 8, PNG_COLOR_TYPE_RGB}, {{255, 255, 255, 0, 0, 0}, {85, 85, 85, 51, 51, 51}}),
        PngOf({2, 8, PNG_COLOR_TYPE_GA}, {{0, 0, 0, 255}, {0, 170, 51, 255}})}) {
    MapResult map = Load(png, {}, "a.PNG");
    EXPECT_EQ(Drawn(map), ".#/35");
    EXPECT_EQ(map.value().world.GetProfile(0).GetCost({0, 1}), 3);
    EXPECT_THAT(map->warnings, IsEmpty());
  }
  EXPECT_THAT(Load(PngOf({1, 8, PNG_COLOR_TYPE_RGB}, {{255, 0, 0}})).value().warnings,
              ElementsAre(HasSubstr("colours")));
}

TEST_F(PlainGridsTest, RulesChangeOnlyTheGreysAndLettersThatTheyName) {
  EXPECT_EQ(Drawn(Load(PngOf({4}, {{255, 0, 85, 51}}), {.rules = {{"85"}, {{"0", 1}}}})), "..#5");
  EXPECT_EQ(Drawn(Load("height 1\nwidth 4\nmap\n.W@S", {.rules = {{"."}, {{"W", 2}}}})), "#2#.");
}

TEST_F(PlainGridsTest, ABadPngIsAnError) {
  const std::string png = PngOf({2}, {{255, 0}, {85, 51}});
  for (size_t size = 4; size < png.size() - 16; ++size) {
    EXPECT_TRUE(IsInvalid(Load(png.substr(0, size), {}, "a.png"), "a.png: invalid PNG")) << size;
  }
  EXPECT_TRUE(IsInvalid(Load("GIF89a", {}, "a.png"), "invalid PNG"));
  EXPECT_TRUE(Fails(Load(PngOf({16385, 1}, {std::vector<uint8_t>(2049)})),
                    absl::StatusCode::kResourceExhausted, "16385x1"));
}

}  // namespace
}  // namespace flownav::test

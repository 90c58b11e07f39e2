#include "nav/service/picture/painter.h"

#include "nav/service/picture/numerals.h"
#include "nav/service/picture/palette.h"
#include "tests/support/expect.h"

namespace flownav::test {
namespace {

using service::Canvas;
using service::Color;
using service::Layout;
using service::Painter;
namespace palette = service::palette;

Color ColorAt(const Painter& painter, const Layout& layout, Vec2 position) {
  const Vec2 pixel = layout.ToPixel(position);
  return painter.canvas().At(static_cast<int>(pixel.x), static_cast<int>(pixel.y));
}

TEST(LayoutTest, AnyMapComesOutAboutTheSizeOfAScreen) {
  for (const int side : {1, 8, 100, 801, 1024, 1025, 2049, 16384}) {
    const Layout layout = *Layout::Create({.columns = side, .rows = 1}, std::nullopt);
    EXPECT_GE(layout.map.columns, std::min(side * 64, 800)) << side;
    EXPECT_LE(layout.map.columns, 2048) << side;
    EXPECT_GE(layout.map.rows, 1) << side;
  }
}

TEST(CanvasTest, ATranslucentLineIsNoDarkerAtItsJoints) {
  Canvas canvas(40, 40, palette::kWhite);
  canvas.Stroke({{5, 20}, {20, 20}, {20, 35}}, 4, palette::kBlack.Faded(0.5f));
  EXPECT_EQ(canvas.At(10, 20).red, 128);
  EXPECT_EQ(canvas.At(20, 20).red, 128);
  EXPECT_EQ(canvas.At(10, 30).red, 255);
}

TEST(NumeralsTest, LabelsStayShort) {
  EXPECT_EQ(service::ShortNumber(0.25f), "0.25");
  EXPECT_EQ(service::ShortNumber(1200), "1200");
  EXPECT_EQ(service::ShortNumber(25000), "25k");
  EXPECT_EQ(service::ShortNumber(1.5e6f), "1.5M");
}

TEST(PainterTest, WallsTerrainDistanceAndLostGroundAllLookDifferent) {
  // At one scale cells are many pixels, and at the other pixels are many cells.
  for (const float scale : {4.0f, 0.25f}) {
    NavigationManager world = *NavigationManager::Create(
        {.width = 400, .height = 32, .cell_size = 2, .origin = {-100, 50}});
    GridProfile& ground = world.GetProfile(0);
    ASSERT_OK(ground.BlockRect({120, 0, 40, 16}));
    const Layout layout = *Layout::Create(world.grid(), scale);
    const auto color_of = [&](const Painter& painter, int column) {
      return ColorAt(painter, layout, world.grid().CenterOf({column, 8}));
    };

    Painter field(layout);
    field.DrawField(ground, *world.GetField({.goal = Goal::At({-99, 66})}));
    EXPECT_EQ(color_of(field, 140), palette::kWall);
    EXPECT_EQ(color_of(field, 190), palette::kUnreachable);
    EXPECT_GT(color_of(field, 10).red - color_of(field, 10).blue, 0);
    EXPECT_LT(color_of(field, 100).red - color_of(field, 100).blue, 0);

    ASSERT_OK(ground.SetCostRect({0, 0, 20, 16}, 0.5f));
    ASSERT_OK(ground.SetCostRect({40, 0, 20, 16}, 4));
    Painter map(layout);
    map.DrawMap(ground);
    EXPECT_EQ(color_of(map, 80), palette::kPlainGround);
    EXPECT_GT(color_of(map, 10).green, palette::kPlainGround.green);
    EXPECT_LT(color_of(map, 50).green, palette::kPlainGround.green);
  }
}

TEST(PainterTest, WhatLiesFarOffTheMapIsClipped) {
  const Layout layout = *Layout::Create({.columns = 8, .rows = 8}, 10);
  Painter painter(layout);
  painter.DrawShape({4, 4}, Rectangle{3e38f, 3e38f}, palette::kGoal);
  painter.DrawShape({-3e38f, 4}, Circle{5}, palette::kWhite);
  painter.DrawTarget({3e38f, -3e38f}, palette::kWhite);
  painter.DrawCross({-1e20f, 1e20f}, palette::kWhite);
  EXPECT_EQ(ColorAt(painter, layout, {0.5f, 7.5f}), palette::kGoal);
  EXPECT_EQ(ColorAt(painter, layout, {-0.5f, 7.5f}), palette::kBackground);
}

}  // namespace
}  // namespace flownav::test

#include "nav/service/picture/painter.h"

#include <array>

#include "nav/service/picture/numerals.h"
#include "nav/service/picture/palette.h"
#include "nav/service/picture/scene.h"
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

// The library's cells, on a grid as fine as the pixels, are worked out with none of the painter's
// code.
TEST(PainterTest, EveryShapeIsDrawnWhereItsFootprintIs) {
  const Polygon star = {{{0, -5}, {3, 4}, {-5, -2}, {5, -2}, {-3, 4}}};
  const Shape shapes[] = {Rectangle{30, 3},
                          Circle{4},
                          Capsule{1.5f, 6},
                          Ellipse{11, 4},
                          star,
                          Polygon{{{-4, -4}, {-4, 4}, {4, 4}, {-1, 1}}},
                          Compound{{{Rectangle{6, 2}, {1, 0}, 1.4f}, {Rectangle{6, 2}, {0, 2}}}}};
  const Layout layout = *Layout::Create({.columns = 12, .rows = 10, .origin = {-3, 2}}, 8);
  const GridGeometry pixels = {.columns = 96, .rows = 80, .cell_size = 0.125f, .origin = {-3, 2}};
  for (const Shape& shape : shapes) {
    const ShapePart placed = service::PlacedShapeOf(
        Obstacle{.position = {4, 6}, .shape = shape, .rotation = 0.6f, .offset = {1, 0}});
    Painter painter(layout);
    painter.DrawShape(placed, palette::kGoal);
    std::array<std::array<uint8_t, 96>, 80> covered = {};
    const std::vector<CellRect> runs = *CellsCoveredBy(pixels, shape, {4.8253f, 6.5646f}, 0.6f);
    for (const CellRect run : runs) {
      for (int x = run.x; x < run.x + run.columns; ++x) covered[run.y][x] = 1;
    }
    ASSERT_GT(runs.size(), 30u);
    int wrong = 0;
    for (int y = 2; y < pixels.rows - 2; ++y) {
      for (int x = 2; x < pixels.columns - 2; ++x) {
        size_t near = 0;
        for (int i = 0; i < 25; ++i) near += covered[y - 2 + i / 5][x - 2 + i % 5];
        const Color color = ColorAt(painter, layout, pixels.CenterOf({x, y}));
        wrong +=
            (near == 25 && color != palette::kGoal) || (near == 0 && color != palette::kBackground);
      }
    }
    EXPECT_EQ(wrong, 0) << "alternative " << shape.index();
  }
}

TEST(PainterTest, DecksCoverSensorsAndInactiveObstaclesAllLookDifferent) {
  NavigationManager world = *NavigationManager::Create({.width = 7, .height = 1});
  const Shape block = Rectangle{0.8f, 0.8f};
  for (const Obstacle& obstacle :
       {Obstacle{.position = {0.5f, 0.5f}, .shape = block},
        Obstacle{.position = {1.5f, 0.5f}, .shape = block, .blocks_sight = false},
        Obstacle{.position = {2.5f, 0.5f}, .shape = block, .deck = true},
        Obstacle{.position = {3.5f, 0.5f}, .shape = block, .active = false},
        Obstacle{.position = {4.5f, 0.5f}, .shape = block, .groups = {kPlayerGroup}},
        Obstacle{.position = {0.5f, 0.5f}, .shape = block, .deck = true}}) {
    ASSERT_OK(world.AddObstacle(obstacle));
  }
  const SensorId sensor = *world.sensors().Add({.position = {5.5f, 0.5f}, .shape = block});
  ASSERT_OK(world.sensors().SetCells(sensor, {6, 0, 1, 1}, {1}));
  ASSERT_OK(world.SetProfileView(1, ProfileView{.base = 0, .without = kPlayerGroup}));
  const Layout layout = *Layout::Create(world.grid(), 20);
  Painter painter(layout);
  service::DrawBuildings(world, 1, {}, painter);
  service::DrawSensors(world, painter);
  const auto middle = [&](int column) {
    return ColorAt(painter, layout, world.grid().CenterOf({column, 0}));
  };
  EXPECT_EQ(middle(0), palette::kBuilding);
  EXPECT_EQ(middle(1), palette::kLowCover);
  EXPECT_GT(middle(2).red, middle(2).blue);
  EXPECT_EQ(middle(3), palette::kBackground);
  EXPECT_NE(ColorAt(painter, layout, {3.1f, 0.5f}), palette::kBackground);
  EXPECT_EQ(middle(4), palette::kBackground);
  EXPECT_GT(middle(5).green, middle(5).red + 10);
  EXPECT_GT(middle(6).green, middle(6).red + 10);
}

TEST(PainterTest, WhatLiesFarOffTheMapIsClipped) {
  const Layout layout = *Layout::Create({.columns = 8, .rows = 8}, 10);
  Painter painter(layout);
  painter.DrawShape({Rectangle{3e38f, 3e38f}, {4, 4}}, palette::kGoal);
  painter.DrawShape({Circle{5}, {-3e38f, 4}}, palette::kWhite);
  painter.DrawTarget({3e38f, -3e38f}, palette::kWhite);
  painter.DrawCross({-1e20f, 1e20f}, palette::kWhite);
  EXPECT_EQ(ColorAt(painter, layout, {0.5f, 7.5f}), palette::kGoal);
  EXPECT_EQ(ColorAt(painter, layout, {-0.5f, 7.5f}), palette::kBackground);
}

}  // namespace
}  // namespace flownav::test

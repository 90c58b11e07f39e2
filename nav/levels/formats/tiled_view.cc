#include "nav/levels/formats/tiled_view.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

Affine IsometricToScreen(Point tile) {
  const double lean = tile.x / (2 * tile.y);
  return {{lean, 0.5}, {-lean, 0.5}};
}

// An object turns about its position on screen, after it is projected.
Affine Pivot(const TiledObject& object, const Affine& to_screen) {
  return Affine::Move(to_screen(object.position)) * Affine::Turn(object.degrees);
}

// The shape of `object`, whose position `place` takes (0, 0) to.
ShapePart ShapeAt(const TiledObject& object, const Affine& place) {
  const Affine center = place * Affine::Move(object.size * 0.5);
  const Vec2 size = Point{std::abs(object.size.x), std::abs(object.size.y)}.ToVec2();
  if (std::holds_alternative<Rectangle>(object.shape)) {
    // Tiled draws a rectangle with one side of no length as a line, and designers mean it as one.
    if ((size.x == 0) != (size.y == 0)) {
      return Transformed(Polyline{{{}, object.size.ToVec2()}}, place);
    }
    return Transformed(Rectangle{size.x, size.y}, center);
  }
  if (std::holds_alternative<Ellipse>(object.shape)) {
    return Transformed(Ellipse{size.x, size.y}, center);
  }
  if (std::holds_alternative<Capsule>(object.shape)) {
    const Capsule capsule = {std::min(size.x, size.y) / 2, std::abs(size.x - size.y)};
    return Transformed(capsule, center * Affine::Turn(size.y > size.x ? 90 : 0));
  }
  return Transformed(object.shape, place);
}

}  // namespace

TiledView::TiledView(const Node& map)
    : tile_size_{1.0 * map.Positive("tilewidth"), 1.0 * map.Positive("tileheight")},
      lattice_{.across = {tile_size_.x, 0}, .down = {0, tile_size_.y}},
      foot_{0, tile_size_.y} {
  const std::string name = absl::AsciiStrToLower(map.Text("orientation"));
  if (name == "isometric") {
    orientation_ = MapOrientation::kIsometric;
    const double lean = tile_size_.y / tile_size_.x;
    to_screen_ = IsometricToScreen(tile_size_);
    to_world_ = {{lean, -lean}, {1, 1}};
    lattice_.across.x = tile_size_.y;
    foot_.x = -tile_size_.x / 2;
  } else if (name == "staggered" || name == "hexagonal") {
    orientation_ = name == "staggered" ? MapOrientation::kStaggered : MapOrientation::kHexagonal;
    Stagger(map);
  } else if (name == "oblique") {
    orientation_ = MapOrientation::kOblique;
    Skew(map);
  } else if (name != "orthogonal" && !name.empty()) {
    map.Fail(absl::StrFormat(
        "the orientation %s is none of orthogonal, isometric, staggered, hexagonal and oblique",
        Quote(name)));
  }
}

// A diamond is a hexagon with two sides of no length. Tiled keeps each corner on a whole pixel.
void TiledView::Stagger(const Node& map) {
  const bool columns = map.Text("staggeraxis") == "x";
  Point side;
  if (orientation_ == MapOrientation::kHexagonal) {
    (columns ? side.x : side.y) = map.Integer("hexsidelength");
  }
  const Point slope = {std::floor((tile_size_.x - side.x) / 2),
                       std::floor((tile_size_.y - side.y) / 2)};
  const Point step = slope + side;
  const Point size = step + slope;
  if (side.x < 0 || side.y < 0 || slope.x < 0 || slope.y < 0 || step.x <= 0 || step.y <= 0) {
    return map.Fail("\"hexsidelength\" must fit in a tile, which must be 2 pixels or more a side");
  }
  lattice_ = {.across = {columns ? step.x : size.x, 0},
              .down = {0, columns ? size.y : step.y},
              .stagger = columns ? Point{0, step.y} : Point{step.x, 0},
              .stagger_even = map.Text("staggerindex") == "even"};
  for (const Point corner :
       {Point{slope.x, 0}, Point{step.x, 0}, Point{size.x, slope.y}, Point{size.x, step.y},
        Point{step.x, size.y}, Point{slope.x, size.y}, Point{0, step.y}, Point{0, slope.y}}) {
    if (lattice_.outline.empty() || lattice_.outline.back() != corner.ToVec2()) {
      lattice_.outline.push_back(corner.ToVec2());
    }
  }
  foot_.y = size.y;
}

void TiledView::Skew(const Node& map) {
  const Point across = {tile_size_.x, map.Number("skewy")};
  const Point down = {map.Number("skewx"), tile_size_.y};
  if (across.x * down.y == across.y * down.x) {
    return map.Fail("\"skewx\" and \"skewy\" flatten the tiles to a line");
  }
  lattice_ = {.across = across, .down = down};
  if (across.y != 0 || down.x != 0) {
    lattice_.outline = {{}, across.ToVec2(), (across + down).ToVec2(), down.ToVec2()};
  }
  to_screen_ = {{1, across.y / across.x}, {down.x / down.y, 1}};
  foot_ = down;
}

Lattice TiledView::LatticeAt(Point offset) const {
  Lattice lattice = lattice_;
  lattice.origin = to_world_(offset);
  return lattice;
}

Point TiledView::ImageSize(TileRef tile) const {
  if (tile.tile != nullptr && tile.tile->size) return *tile.tile->size;
  const Point size = tile.tileset != nullptr ? tile.tileset->tile_size : Point{};
  return size.x > 0 && size.y > 0 ? size : tile_size_;
}

Point TiledView::DrawnSize(const TiledObject& object) const {
  const Point image = ImageSize(object.tile);
  return {object.size.x != 0 ? object.size.x : image.x,
          object.size.y != 0 ? object.size.y : image.y};
}

// From the centre of a tile object's box, which stands upright on screen, to the world.
Affine TiledView::BoxOf(const TiledObject& object, Point offset) const {
  Point anchor = {orientation_ == MapOrientation::kIsometric ? 0.5 : 0, 1};
  if (const Tileset* tileset = object.tile.tileset) anchor = tileset->anchor.value_or(anchor);
  const Point size = DrawnSize(object);
  return to_world_ * Affine::Move(offset) * Pivot(object, to_screen_) *
         Affine::Move({(0.5 - anchor.x) * size.x, (0.5 - anchor.y) * size.y});
}

// From an image's pixels to a box of `size` round (0, 0).
Affine TiledView::Draw(TileRef tile, Point size) const {
  const Point image = ImageSize(tile);
  Affine scale = Affine::Scale(size.x / image.x, size.y / image.y);
  if (tile.tileset != nullptr && tile.tileset->keeps_aspect) {
    scale.across.x = scale.down.y = std::min(scale.across.x, scale.down.y);
  }
  Affine flips =
      Affine::Scale((tile.id & kFlipAcross) != 0 ? -1 : 1, (tile.id & kFlipDown) != 0 ? -1 : 1);
  const bool diagonal = (tile.id & kFlipDiagonal) != 0;
  if (orientation_ == MapOrientation::kHexagonal) {
    flips = Affine::Turn((diagonal ? 60 : 0) + ((tile.id & kTurn120) != 0 ? 120 : 0)) * flips;
  } else if (diagonal) {
    // The sides swap, and the bottom left corner stays.
    const double growth = (size.y - size.x) / 2;
    flips = Affine::Move({growth, growth}) * flips * Affine{{0, 1}, {1, 0}};
  }
  const Point offset = tile.tileset != nullptr ? tile.tileset->offset : Point{};
  return Affine::Move(scale(offset)) * flips * scale * Affine::Move(image * -0.5);
}

Affine TiledView::ImageOf(const TiledObject& object, Point offset) const {
  return BoxOf(object, offset) * Draw(object.tile, DrawnSize(object));
}

Affine TiledView::ImageOf(TileRef tile) const {
  const Point size =
      tile.tileset != nullptr && tile.tileset->fits_grid ? tile_size_ : ImageSize(tile);
  return to_world_ * Affine::Move(foot_ + Point{size.x / 2, -size.y / 2}) * Draw(tile, size);
}

ShapePart TiledView::PartOf(const TiledObject& object, Point offset) const {
  if (object.tile.id != 0) {
    TiledObject unflipped = {.position = object.position,
                             .size = object.size,
                             .degrees = object.degrees,
                             .tile = object.tile};
    // These two leave a box as it is, and would only show as a half turn.
    unflipped.tile.id &= ~(kFlipAcross | kFlipDown);
    const Point size = ImageSize(object.tile);
    return ShapeAt({.size = size}, ImageOf(unflipped, offset));
  }
  const Affine pivot = to_world_ * Affine::Move(offset) * Pivot(object, to_screen_);
  return ShapeAt(object, object.is_text ? pivot : pivot * to_screen_);
}

ShapePart TiledView::CollisionPart(const TiledObject& object, TileRef tile,
                                   const Affine& image) const {
  Affine grid;
  Point corner;
  if (const std::optional<Point> size = tile.tileset->isometric_grid) {
    // The shapes are then in isometric units, on a diamond at the bottom left of the image.
    grid = IsometricToScreen(*size);
    corner = {size->x / 2, ImageSize(tile).y - size->y};
  }
  return ShapeAt(object, image * Affine::Move(corner) * Pivot(object, grid) * grid);
}

}  // namespace flownav::formats

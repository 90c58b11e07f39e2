// Where Tiled draws tiles and objects in each orientation, and where that is in the world.
#pragma once

#include "flownav/formats/map_info.h"
#include "nav/levels/formats/affine.h"
#include "nav/levels/formats/lattice.h"
#include "nav/levels/formats/node.h"
#include "nav/levels/formats/tiled_files.h"

namespace flownav::formats {

class TiledView {
 public:
  explicit TiledView(const Node& map);

  MapOrientation orientation() const { return orientation_; }
  Point tile_size() const { return tile_size_; }

  // `offset` is a layer's, on screen.
  Lattice LatticeAt(Point offset) const;
  // An object that is not a tile, or the box of one that is.
  ShapePart PartOf(const TiledObject& object, Point offset) const;

  // From the pixels of a tile's image to the world: for a tile object, and for a tile of a layer,
  // whose corner is then (0, 0).
  Affine ImageOf(const TiledObject& object, Point offset) const;
  Affine ImageOf(TileRef tile) const;

  // One of a tile's collision shapes, in an image that is placed by `image`.
  ShapePart CollisionPart(const TiledObject& object, TileRef tile, const Affine& image) const;

 private:
  void Stagger(const Node& map);
  void Skew(const Node& map);
  Point ImageSize(TileRef tile) const;
  Point DrawnSize(const TiledObject& object) const;
  Affine BoxOf(const TiledObject& object, Point offset) const;
  Affine Draw(TileRef tile, Point size) const;

  MapOrientation orientation_ = MapOrientation::kOrthogonal;
  Point tile_size_;
  Lattice lattice_;
  Affine to_screen_;  // From the coordinates of objects.
  Affine to_world_;   // From the screen.
  Point foot_;        // On screen, from a tile's corner to the bottom left of its image.
};

}  // namespace flownav::formats

// What is near one body, and how far the body can go.
//
// Only the body's core, which is its box less a thin skin, can be caught on anything. So it slides
// over seams and along walls, though rounding has left it a little inside them. Every answer is a
// least or a greatest over all barriers, so their order cannot matter.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "flownav/world3d/bodies.h"
#include "nav/levels/world3d/barrier.h"

namespace flownav::world3d {

struct Search {
  Bounds region;
  Point start;  // Where the centre of the body was before it began to move.
  const KinematicBody& body;
  std::string_view tag;

  // Whether something with these stops the body.
  bool Wants(std::string_view its_tag, CollisionGroups groups, uint64_t user) const {
    return (tag.empty() || its_tag == tag) && Interact(groups, body.groups) &&
           (body.user == 0 || user != body.user);
  }
  // The region in floats, rounded outward.
  Box3 box() const;
};

// Appends at least the barriers that touch the region and that the search wants.
using BarrierSource = absl::FunctionRef<absl::Status(const Search&, std::vector<Barrier>&)>;

struct Contact {
  double distance = 0;  // At least 0.
  double gradient = 0;  // Of the gentlest surface that it is with. Only for a top.
};

class Surroundings {
 public:
  // `barriers` is scratch memory.
  Surroundings(const KinematicBody& body, std::string_view tag, BarrierSource source,
               std::vector<Barrier>& barriers);

  double skin() const { return skin_; }
  // The first error of the source. Answers after one mean nothing.
  const absl::Status& status() const { return status_; }

  // For after a push: what the body is inside of has changed.
  void StartAgain(const Point& center);

  // What a body at `center` meets first on going `distance` along `axis`, either way. Barriers that
  // it is inside already do not count.
  std::optional<Contact> Sweep(const Point& center, int axis, double distance);
  // How far it must rise at `ahead` to be over all that it is inside there and not at `center`.
  Contact RiseAt(const Point& ahead, const Point& center);
  // For each barrier that it is inside, the moves along each axis, down and up, that clear it.
  std::vector<std::array<Interval, 3>> Exits(const Point& center);

 private:
  Bounds CoreAt(const Point& center) const;
  std::optional<Reach> Inside(const Barrier& barrier, int axis, const Point& center) const;
  // Makes sure that all the barriers in `region` are known.
  void Cover(const Bounds& region);

  const KinematicBody& body_;
  std::string_view tag_;
  BarrierSource source_;
  std::vector<Barrier>& barriers_;
  Point start_;
  Point half_;
  double skin_;
  Bounds known_;
  absl::Status status_;
};

}  // namespace flownav::world3d

// The space that a walker's body takes up over a patch of ground.
#pragma once

#include "nav/levels/world3d/ground.h"

namespace flownav::world3d {

class Prism {
 public:
  // `band` is of heights above the floor.
  Prism(const Patch& floor, Interval band);

  // The part of `outline` that is in it.
  Outline Cut(Outline outline) const;
  // Whether any of it is nearer to the core of `round` than its radius.
  bool Meets(const Round& round) const;

 private:
  Patch floor_;
  Interval band_;
};

}  // namespace flownav::world3d

// The bottom layer of a picture: walls, terrain, and bands of equal distance with their legend.
#pragma once

#include "flownav/flow_field.h"
#include "flownav/grid_profile.h"
#include "nav/service/picture/canvas.h"
#include "nav/service/picture/layout.h"

namespace flownav::service {

// Solves all of `field` that is in view. With an empty handle the ground is plain, and there is no
// legend.
void PaintGround(const Layout& layout, const GridProfile& profile, FlowField& field,
                 Canvas& canvas);

}  // namespace flownav::service

// The directions of a field: an arrow in each cell when cells are large, and otherwise streamlines.
#pragma once

#include "flownav/flow_field.h"
#include "nav/service/picture/canvas.h"
#include "nav/service/picture/layout.h"

namespace flownav::service {

void PaintFlowLines(const Layout& layout, FlowField& field, Canvas& canvas);

}  // namespace flownav::service

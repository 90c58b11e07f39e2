// Links, as a layer of a picture.
#pragma once

#include <cstdint>

#include "flownav/navigation_manager.h"
#include "nav/service/picture/painter.h"

namespace flownav::service {

// The links of one profile, each as an arrow. One with an end that is blocked is faint.
void DrawLinks(NavigationManager& world, uint8_t profile, Painter& painter);

}  // namespace flownav::service

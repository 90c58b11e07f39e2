// The whole core library, flownav::flownav.
//
// docs/compatibility.md says what later releases keep, and docs/glossary.md explains the terms.
// Whatever names the namespace `internal` is the library's own, and may change.
#pragma once

#include "flownav/agents.h"
#include "flownav/collision.h"
#include "flownav/edits.h"
#include "flownav/executor.h"
#include "flownav/fields.h"
#include "flownav/flow_field.h"
#include "flownav/geometry.h"
#include "flownav/goal.h"
#include "flownav/grid_profile.h"
#include "flownav/groups.h"
#include "flownav/ids.h"
#include "flownav/limits.h"
#include "flownav/links.h"
#include "flownav/navigation_manager.h"
#include "flownav/obstacle.h"
#include "flownav/physics_export.h"
#include "flownav/queries.h"
#include "flownav/reference.h"
#include "flownav/sensors.h"
#include "flownav/shape.h"
#include "flownav/tick_times.h"
#include "flownav/tile_streamer.h"
#include "flownav/version.h"
#include "flownav/vision.h"

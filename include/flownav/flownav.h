// The whole core library, flownav::flownav.
#pragma once

#include "flownav/agents.h"
#include "flownav/executor.h"
#include "flownav/fields.h"
#include "flownav/flow_field.h"
#include "flownav/geometry.h"
#include "flownav/goal.h"
#include "flownav/grid_profile.h"
#include "flownav/ids.h"
#include "flownav/limits.h"
#include "flownav/navigation_manager.h"
#include "flownav/obstacle.h"
#include "flownav/queries.h"
#include "flownav/reference.h"
#include "flownav/shape.h"
#include "flownav/version.h"

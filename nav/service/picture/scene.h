// The things that stand on a map, as layers of a picture.
#pragma once

#include <cstdint>
#include <vector>

#include "flownav/navigation_manager.h"
#include "nav/service/picture/painter.h"
#include "nav/service/picture/trails.h"

namespace flownav::service {

// The obstacles of one profile, but for terrain, which the ground shows. Those whose rim is part of
// `goal` stand out.
void DrawBuildings(const NavigationManager& world, uint8_t profile, const Goal& goal,
                   Painter& painter);
void DrawSensors(NavigationManager& world, Painter& painter);
// The ground shows goal cells, but a single one is too small to find.
void DrawGoalPoints(const Goal& goal, Painter& painter);

void DrawTrails(NavigationManager& world, const Trails& trails, Painter& painter);

// Agents are read apart from being drawn, so that one picture can show several moments.
std::vector<AgentInfo> ReadAgents(NavigationManager& world);
void DrawAgents(absl::Span<const AgentInfo> agents, Painter& painter);

}  // namespace flownav::service

// The colours of pictures.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "nav/service/picture/canvas.h"

namespace flownav::service::palette {

inline constexpr Color kBlack = {0, 0, 0};
inline constexpr Color kWhite = {255, 255, 255};
inline constexpr Color kBackground = {14, 16, 22};
inline constexpr Color kLabel = {190, 197, 210};

inline constexpr Color kWall = {23, 26, 35};
inline constexpr Color kWallEdge = {70, 77, 96};
inline constexpr Color kPlainGround = {92, 112, 104};  // Where no field is shown.
inline constexpr Color kUnreachable = {88, 88, 94};
inline constexpr Color kNoRoom = {52, 56, 68};
inline constexpr Color kDearTerrain = {62, 34, 22};
inline constexpr Color kCheapTerrain = {255, 246, 220};

inline constexpr Color kBuilding = {150, 160, 182};
inline constexpr Color kLowCover = {150, 164, 96};
inline constexpr Color kDeck = {222, 170, 104};
inline constexpr Color kSensor = {90, 235, 235};
inline constexpr Color kLink = {214, 140, 255};
inline constexpr Color kGoal = {255, 72, 72};
inline constexpr Color kRoute = {255, 255, 255};
inline constexpr Color kPreview = {255, 110, 230};
inline constexpr Color kStuck = {255, 40, 40};

inline Color TeamColor(size_t team) {
  constexpr std::array<Color, 6> kTeams = {
      {kWhite, {255, 150, 50}, {100, 210, 255}, {255, 130, 220}, {190, 255, 110}, {190, 160, 255}}};
  return kTeams[team % kTeams.size()];
}

// From the goal at 0 to the farthest ground at 1. It darkens all the way, so that it also reads
// in greyscale and without colour vision.
inline Color DistanceColor(float share) {
  constexpr std::array<Color, 7> kStops = {{{252, 214, 112},
                                            {176, 208, 104},
                                            {88, 186, 132},
                                            {44, 154, 156},
                                            {48, 116, 168},
                                            {74, 82, 160},
                                            {92, 54, 128}}};
  const float position = std::clamp(share, 0.0f, 1.0f) * (kStops.size() - 1);
  const size_t stop = std::min(static_cast<size_t>(position), kStops.size() - 2);
  return Blend(kStops[stop], kStops[stop + 1].Faded(position - static_cast<float>(stop)));
}

}  // namespace flownav::service::palette

// Numbers on a picture, drawn with strokes so that the program needs no font.
#pragma once

#include <string>
#include <string_view>

#include "nav/service/picture/canvas.h"

namespace flownav::service {

// A number of 0 or more in a few characters, such as "0.25", "640" or "1.5M".
std::string ShortNumber(float value);

// Draws text from ShortNumber, centred on `center`.
void DrawNumerals(Canvas& canvas, std::string_view text, Vec2 center, float height, Color color);

}  // namespace flownav::service

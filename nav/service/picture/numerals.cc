#include "nav/service/picture/numerals.h"

#include <vector>

#include "absl/strings/str_format.h"

namespace flownav::service {
namespace {

// One polyline for each character, as pairs of digits: x from 0 to 4, then y from 0 down to 8.
std::string_view GlyphOutline(char letter) {
  constexpr std::string_view kDigits[] = {
      "103041473818070110",         "1220283818", "0110304143070848",
      "01103041433424344547381807", "3830050646", "40000413334447381807",
      "30100107183847453404",       "00404118",   "14030110304143341405071838474534",
      "18384741301001031444",
  };
  if (letter >= '0' && letter <= '9') return kDigits[letter - '0'];
  switch (letter) {
    case '.':
      return "2828";
    case '-':
      return "1434";
    case '+':
      return "0444242226";
    case 'e':
      return "054544331304071838";
    case 'k':
      return "000806331548";
    case 'M':
      return "0800254048";
    default:
      return "";
  }
}

float GlyphAdvance(char letter) { return letter == '.' ? 3.5f : 6.5f; }

}  // namespace

std::string ShortNumber(float value) {
  if (value >= 1e6f && value < 1e9f) return absl::StrFormat("%.3gM", value / 1e6f);
  if (value >= 1e4f && value < 1e6f) return absl::StrFormat("%.4gk", value / 1e3f);
  return absl::StrFormat("%.4g", value);
}

void DrawNumerals(Canvas& canvas, std::string_view text, Vec2 center, float height, Color color) {
  const float unit = height / 8;
  float left = center.x;
  for (const char letter : text) left -= GlyphAdvance(letter) * unit / 2;

  std::vector<Vec2> points;
  for (const char letter : text) {
    const Vec2 corner = {left + (GlyphAdvance(letter) - 4) * unit / 2, center.y - height / 2};
    const std::string_view outline = GlyphOutline(letter);
    points.clear();
    for (size_t i = 0; i < outline.size(); i += 2) {
      const Vec2 point = {static_cast<float>(outline[i] - '0'),
                          static_cast<float>(outline[i + 1] - '0')};
      points.push_back(corner + point * unit);
    }
    canvas.Stroke(points, unit, color);
    left += GlyphAdvance(letter) * unit;
  }
}

}  // namespace flownav::service

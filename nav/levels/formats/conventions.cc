#include "nav/levels/formats/conventions.h"

#include <algorithm>
#include <initializer_list>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "flownav/limits.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

bool IsOneOf(std::string_view name, std::initializer_list<const char*> words) {
  name = Trim(name);
  return std::any_of(words.begin(), words.end(), [name](const char* word) {
    return absl::EqualsIgnoreCase({name.data(), name.size()}, word);
  });
}

// In lower case, with no spaces, digits, underscores or hyphens.
std::string Squeezed(std::string name) {
  std::erase_if(name,
                [](char c) { return c == ' ' || c == '_' || c == '-' || absl::ascii_isdigit(c); });
  return absl::AsciiStrToLower(name);
}

}  // namespace

bool IsBlockingName(std::string_view name) {
  return IsOneOf(name, {"collision", "walls", "obstacles", "solid", "blocked"});
}

bool MayBeBlockingName(std::string_view name) { return IsOneOf(name, {"collisions"}); }

bool IsSeeThroughName(std::string_view name) {
  const std::string squeezed = Squeezed(std::string(name));
  absl::string_view noun = squeezed;
  // Any other word may make something else of it, as in "water tower" and "sea wall".
  for (const char* word :
       {"collisions", "collision", "tiles", "tile", "layer", "deep", "shallow"}) {
    absl::ConsumePrefix(&noun, word);
    absl::ConsumeSuffix(&noun, word);
  }
  if (noun != "abyss") absl::ConsumeSuffix(&noun, "s");
  return IsOneOf({noun.data(), noun.size()}, {"water", "river", "lake", "pond", "sea", "ocean",
                                              "moat", "lava", "pit", "hole", "chasm", "abyss"});
}

Hints HintsIn(const Properties& properties) {
  Hints hints;
  for (const auto& [name, text] : properties) {
    std::string wanted;
    const bool of_sight = Squeezed(name) == "blockssight";
    const bool of_bullets = Squeezed(name) == "blocksbullets";
    if (of_sight || of_bullets || IsOneOf(name, {"collides", "solid", "blocked"})) {
      bool flag = false;
      if (!absl::SimpleAtob(std::string(Trim(text)), &flag)) {
        wanted = "true or false";
      } else if (of_sight || of_bullets) {
        (of_sight ? hints.blocks_sight : hints.blocks_bullets) = flag;
      } else if (!hints.blocks.value_or(false)) {
        hints.blocks = flag;
        hints.blocks_property = name;
      }
    } else if (IsOneOf(name, {"cost"})) {
      const double cost = ParseNumber(text).value_or(0);
      if (cost <= kMaxCost && cost >= std::numeric_limits<float>::min()) {
        hints.cost = static_cast<float>(cost);
      } else {
        wanted = absl::StrFormat("a number above 0 and at most %.0f", kMaxCost);
      }
    }
    if (!wanted.empty()) {
      hints.complaint = absl::StrFormat("the property %s is ignored, since %s is not %s",
                                        QuoteName(name), Quote(text), wanted);
    }
  }
  return hints;
}

}  // namespace flownav::formats

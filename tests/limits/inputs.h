// Files and commands that are each just past one limit.
#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "tests/limits/cap.h"

namespace flownav::test {

enum class InputKind { kMap, kScene, kSave, kCommand };

struct Oversized {
  std::string name;
  InputKind kind;
  std::function<std::string()> make;  // Null for a file that is one byte past kMaxFileBytes.
  std::string error;                  // The part that names the limit.
  Cap cap = {};

  friend void PrintTo(const Oversized& input, std::ostream* out) { *out << input.name; }
};

std::vector<Oversized> OversizedInputs();

}  // namespace flownav::test

#include "tests/fuzz/parts.h"

#include <cstdlib>
#include <fstream>
#include <string>

#include "tests/fuzz/checks.h"

namespace flownav::fuzz {

Parts SplitParts(std::string_view input) {
  const std::string mark(kPartMark);
  Parts parts = {.first = input.substr(0, input.find(mark))};
  input.remove_prefix(parts.first.size());
  while (!input.empty()) {
    input.remove_prefix(mark.size());
    const std::string_view part = input.substr(0, input.find(mark));
    input.remove_prefix(part.size());
    const size_t end = part.find('\n');
    if (end != std::string_view::npos) {
      parts.named.push_back({part.substr(0, end), part.substr(end + 1)});
    }
  }
  return parts;
}

PartFiles::PartFiles(const Parts& parts) {
  std::string name = std::filesystem::temp_directory_path() / "flownav-fuzz-XXXXXX";
  Require(mkdtemp(name.data()) != nullptr, "a temporary folder can be made");
  folder_ = name;
  std::ofstream(first(), std::ios::binary) << parts.first;
  for (const Part& part : parts.named) {
    if (part.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz_.") == std::string_view::npos) {
      std::ofstream(folder_ / part.name, std::ios::binary) << part.bytes;
    }
  }
}

PartFiles::~PartFiles() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

}  // namespace flownav::fuzz

// Changing bytes at random mostly breaks the syntax, and tries only the parser. So most mutations
// keep it, and change a number, a string, a member of a JSON object, or a line.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <random>
#include <string>
#include <string_view>
#include <vector>

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

namespace flownav::fuzz {
namespace {

using Random = std::minstd_rand;

// Where limits lie, and where ints and floats run out.
constexpr auto kEdgeNumbers = std::to_array<const char*>(
    {"0",         "0.5",        "0.999999",   "1.5707964",  "1e-3",       "1e-6",
     "1e-20",     "1e-45",      "31",         "32",         "33",         "255",
     "1000",      "16384",      "65536",      "1000000",    "16777216",   "499999999",
     "999999999", "2147483646", "2147483647", "2147483648", "4294967295", "9007199254740991",
     "1e12",      "9e17",       "2e19",       "1e24",       "1e30",       "3.4e38"});

template <class List>
auto Pick(const List& list, Random& random) {
  return list[random() % list.size()];
}

std::string AnyNumber(Random& random) {
  const std::string sign = random() % 4 == 0 ? "-" : "";
  if (random() % 2 == 0) return sign + Pick(kEdgeNumbers, random);
  return sign + std::to_string(random() % 10) + (random() % 4 == 0 ? ".5" : "");
}

// Each longest run of `letters` that follows one of `after`.
std::vector<std::string_view> Runs(std::string_view text, std::string_view letters,
                                   std::string_view after) {
  std::vector<std::string_view> runs;
  for (size_t at = text.find_first_of(letters); at < text.size();) {
    const size_t end = text.find_first_not_of(letters, at);
    if (at > 0 && after.find(text[at - 1]) != std::string_view::npos) {
      runs.push_back(text.substr(at, end - at));
    }
    at = text.find_first_of(letters, end);
  }
  return runs;
}

std::vector<std::string_view> Lines(std::string_view text) {
  std::vector<std::string_view> lines;
  do {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  } while (!text.empty());
  return lines;
}

// Each `,"key":value` of JSON, at any depth.
std::vector<std::string_view> Members(std::string_view text) {
  std::vector<std::string_view> members;
  for (size_t at = text.find(",\""); at < text.size(); at = text.find(",\"", at + 1)) {
    size_t end = at + 1;
    for (int depth = 0; end < text.size(); ++end) {
      depth += (text[end] == '[' || text[end] == '{') - (text[end] == ']' || text[end] == '}');
      if (depth < 0 || (depth == 0 && text[end] == ',')) break;
    }
    members.push_back(text.substr(at, end - at));
  }
  return members;
}

// `old` lies in `text`.
void Replace(std::string& text, std::string_view old, std::string_view with) {
  text.replace(old.data() - text.data(), old.size(), std::string(with));
}

void MutateText(std::string& text, Random& random) {
  const unsigned choice = random() % 10;
  if (choice < 2) {
    const std::vector<std::string_view> lines = Lines(text);
    const std::string_view line = Pick(lines, random);
    Replace(text, line, random() % 4 != 0 ? "" : std::string(Pick(lines, random)).append(line));
  } else if (choice == 2 && text.find(",\"") != std::string::npos) {
    Replace(text, Pick(Members(text), random), "");
  } else if (choice == 3) {
    const std::vector<std::string_view> words = Runs(text, "abcdefghijklmnopqrstuvwxyz_.", "\"");
    if (!words.empty()) Replace(text, Pick(words, random), Pick(words, random));
  } else {
    const std::vector<std::string_view> numbers = Runs(text, "-.0123456789e", "\"[:,; \t\n");
    if (!numbers.empty()) Replace(text, Pick(numbers, random), AnyNumber(random));
  }
}

// Overwrites a number, so that all that follows stays in place.
void MutateBinary(std::string& bytes, Random& random) {
  const auto number = static_cast<float>(std::stod(AnyNumber(random)));
  if (bytes.size() > sizeof(number) && random() % 2 == 0) {
    std::memcpy(&bytes[random() % (bytes.size() - sizeof(number))], &number, sizeof(number));
  } else {
    bytes[random() % bytes.size()] = static_cast<char>(random() % 8 - 2);
  }
}

// Gives `line` of `text` a member from a line of `other` that starts alike, which in a command is
// one of the same op. It takes the place of any that has its key.
bool GraftMember(std::string& text, std::string_view line, std::string_view other, Random& random) {
  const size_t start = other.find(line.substr(0, line.find(',') + 1));
  const size_t close = line.rfind('}');
  if (start == std::string_view::npos || close == std::string_view::npos) return false;
  const auto members = Members(other.substr(start, other.find('\n', start) - start));
  if (members.empty()) return false;
  const std::string_view member = Pick(members, random);
  std::string_view old = line.substr(close, 0);
  for (const std::string_view own : Members(line)) {
    if (own.starts_with(member.substr(0, member.find(':') + 1))) old = own;
  }
  if (old == member) return false;
  Replace(text, old, member);
  return true;
}

std::string_view AsText(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

size_t CopyOut(const std::string& input, uint8_t* out, size_t max_size) {
  return input.copy(reinterpret_cast<char*>(out), max_size);
}

}  // namespace

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned seed) {
  Random random(seed);
  if (size == 0 || random() % 6 == 0) return LLVMFuzzerMutate(data, size, max_size);
  std::string input(AsText(data, size));
  const bool is_binary = input.find('\0') != std::string::npos;
  (is_binary ? MutateBinary : MutateText)(input, random);
  return CopyOut(input, data, max_size);
}

// Puts a member or a line of one input into another.
extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* other,
                                            size_t other_size, uint8_t* out, size_t max_size,
                                            unsigned seed) {
  Random random(seed);
  std::string input(AsText(data, size));
  const std::string_view line = Pick(Lines(input), random);
  if (GraftMember(input, line, AsText(other, other_size), random)) {
    return CopyOut(input, out, max_size);
  }
  if (random() % 3 == 0) {
    Replace(input, line, std::string(line).append(Pick(Lines(AsText(other, other_size)), random)));
    return CopyOut(input, out, max_size);
  }
  // libFuzzer picks this half of the time, which is more than it is worth.
  return LLVMFuzzerCustomMutator(out, CopyOut(input, out, max_size), max_size, random());
}

}  // namespace flownav::fuzz

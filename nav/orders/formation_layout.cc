#include "nav/orders/formation_layout.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <utility>

#include "absl/functional/function_ref.h"
#include "nav/routes/vec.h"

namespace flownav::internal {
namespace {

// From centre to centre, in radii.
constexpr float kUsualPitch = 3;
constexpr float kLeastPitch = 2.4f;
constexpr float kAboutAsLarge = 0.8f;
constexpr float kLongestRank = 64;  // Of a line, unless it then stays this many times as wide
constexpr float kLongestFile = 32;  // as it is deep. Likewise for a column.
constexpr float kSlender = 12;

using Indices = std::vector<size_t>;

Indices AllOf(absl::Span<const Recruit> recruits) {
  Indices all(recruits.size());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

// Ties keep their order. Each kind of sort takes kilobytes of code, so all here share this one.
void SortBy(absl::Span<size_t> indices, absl::FunctionRef<float(size_t)> key_of) {
  std::ranges::stable_sort(indices, {}, key_of);
}

struct SizeClass {
  float pitch = 0;
  Indices members;
  float depth = 0;  // At which they stand, on average.
};

// In the order in which they stand, so that none has to pass through another.
std::vector<SizeClass> SortBySize(absl::Span<const Recruit> recruits,
                                  std::optional<float> spacing) {
  Indices all = AllOf(recruits);
  SortBy(absl::MakeSpan(all), [&](size_t i) { return -recruits[i].radius; });
  std::vector<SizeClass> classes;
  for (const size_t i : all) {
    const float radius = recruits[i].radius;
    const float pitch = std::max(spacing.value_or(kUsualPitch * radius), kLeastPitch * radius);
    if (classes.empty() || pitch < kAboutAsLarge * classes.back().pitch)
      classes.push_back({pitch, {}});
    SizeClass& own = classes.back();
    own.members.push_back(i);
    own.depth += (recruits[i].at.x - own.depth) / static_cast<float>(own.members.size());
  }
  std::ranges::stable_sort(classes, {}, &SizeClass::depth);
  return classes;
}

// For all but a wedge.
float WidthOf(FormationShape shape, absl::Span<const SizeClass> classes, float count) {
  float area = 0;
  float abreast = 0;
  for (const SizeClass& one : classes) {
    abreast += one.pitch * static_cast<float>(one.members.size());
    area += one.pitch * one.pitch * static_cast<float>(one.members.size());
  }
  const auto lines = [&](float longest) {
    return std::ceil(count / std::max(longest, std::sqrt(kSlender * count)));
  };
  if (shape == FormationShape::kLine) return abreast / lines(kLongestRank);
  if (shape == FormationShape::kColumn) return abreast / count * lines(kLongestFile);
  return std::sqrt(area);
}

// Two change places whenever that lowers the sum of the squares of their ways. In a great army each
// tries only those who are near it in `members`.
void Untangle(absl::Span<const Recruit> recruits, const Indices& members,
              std::vector<Vec2>& slots) {
  const size_t reach = std::max<size_t>(16, (size_t{1} << 18) / members.size());
  bool changed = true;
  for (int pass = 0; changed && pass < 16; ++pass) {
    changed = false;
    for (size_t i = 0; i < members.size(); ++i) {
      for (size_t j = i + 1; j < std::min(members.size(), i + reach); ++j) {
        const auto [a, b] = std::pair(members[i], members[j]);
        if (Dot(recruits[a].at - recruits[b].at, slots[a] - slots[b]) >= 0) continue;
        std::swap(slots[a], slots[b]);
        changed = true;
      }
    }
  }
}

std::vector<Vec2> KeptSlots(absl::Span<const Recruit> recruits) {
  Vec2 low = recruits.front().at;
  float right = low.y;
  for (const Recruit& one : recruits) {
    low = {std::min(low.x, one.at.x), std::min(low.y, one.at.y)};
    right = std::max(right, one.at.y);
  }
  std::vector<Vec2> slots(recruits.size());
  for (size_t i = 0; i < slots.size(); ++i)
    slots[i] = recruits[i].at - Vec2{low.x, (low.y + right) / 2};
  return slots;
}

}  // namespace

std::vector<Vec2> LayOutSlots(absl::Span<const Recruit> recruits, FormationShape shape,
                              std::optional<float> spacing) {
  if (shape == FormationShape::kKept) return KeptSlots(recruits);
  std::vector<SizeClass> classes = SortBySize(recruits, spacing);
  const float width = WidthOf(shape, classes, static_cast<float>(recruits.size()));
  std::vector<Vec2> slots(recruits.size());
  float depth = -classes.front().pitch / 2;  // Of the back of the last rank.
  for (auto& [pitch, members, unused] : classes) {
    SortBy(absl::MakeSpan(members), [&](size_t i) { return recruits[i].at.x; });
    for (auto first = members.begin(); first != members.end(); depth += pitch) {
      const float room = shape == FormationShape::kWedge ? depth + 1.5f * pitch : width;
      const float fit = std::max(1.f, std::ceil(room / pitch - 0.1f));
      const auto last = first + static_cast<std::ptrdiff_t>(
                                    std::min(fit, static_cast<float>(members.end() - first)));
      SortBy({&*first, static_cast<size_t>(last - first)},
             [&](size_t i) { return recruits[i].at.y; });
      for (float y = static_cast<float>(1 - (last - first)) / 2; first != last; ++first, ++y)
        slots[*first] = {depth + pitch / 2, y * pitch};
    }
    Untangle(recruits, members, slots);
  }
  return slots;
}

std::vector<Vec2> NarrowSlots(absl::Span<const Recruit> wide, float width) {
  Indices order = AllOf(wide);
  SortBy(absl::MakeSpan(order), [&](size_t i) { return std::abs(wide[i].at.y); });
  SortBy(absl::MakeSpan(order), [&](size_t i) { return wide[i].at.x; });
  float half = 0;
  for (const Recruit& one : wide) half = std::max(half, std::abs(one.at.y) + 1.5f * one.radius);
  // How deep the formation is so far, in strips from left to right.
  constexpr int kStrips = 512;
  std::vector<float> filled(kStrips, -kMaxGridSide);
  std::vector<Vec2> slots(wide.size());
  for (const size_t i : order) {
    const float pitch = kLeastPitch * wide[i].radius;
    const float files = std::clamp(std::floor(width / pitch), 1.f, kStrips / 2.f);
    // Files keep their order, so nobody crosses another's way.
    const float file = std::min(files - 1, std::floor((wide[i].at.y / half + 1) / 2 * files));
    const auto begin = filled.begin() + static_cast<int>(file / files * kStrips);
    const auto end = filled.begin() + static_cast<int>((file + 1) / files * kStrips);
    const float depth = std::max(wide[i].at.x, *std::max_element(begin, end) + pitch / 2);
    std::fill(begin, end, depth + pitch / 2);
    slots[i] = {depth, ((file + 0.5f) / files - 0.5f) * width};
  }
  return slots;
}

}  // namespace flownav::internal

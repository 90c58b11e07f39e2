#include "nav/levels/formats/ldtk_levels.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/str_format.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/utf8_path.h"

namespace flownav::formats {
namespace {

struct Candidate {
  PlacedLevel level;
  size_t world = 0;
};

void LayOutWorld(const Node& world, const std::vector<Node>& levels, size_t index,
                 const std::string& name, std::vector<Candidate>& all, MapInfo& info) {
  const std::string layout = world.Text("worldLayout");

  Point next;
  for (const Node& entry : levels) {
    const std::string level_name = entry.Text("identifier");
    const Node node = entry.Called("level " + QuoteName(level_name));
    const Point size = {1.0 * node.Positive("pxWid"), 1.0 * node.Positive("pxHei")};
    // The oldest projects have no layout, and their levels no position.
    const bool is_free =
        layout.empty() ? node.Number("worldX", -1) != -1 : !layout.starts_with("Linear");
    const Point corner = is_free ? Point{node.Number("worldX"), node.Number("worldY")} : next;
    next = next + (layout == "LinearVertical" ? Point{0, size.y} : Point{size.x, 0});
    all.push_back({{node, {corner, corner + size}}, index});
    info.levels.push_back({.name = level_name,
                           .world = name,
                           .bounds = {corner.ToVec2(), (corner + size).ToVec2()},
                           .depth = is_free ? node.Integer("worldDepth") : 0});
  }
}

std::string FullNameOf(const MapLevel& level) {
  return level.world.empty() ? level.name : level.world + "/" + level.name;
}

std::vector<PlacedLevel> PickDepth(const Node& project, const std::vector<Candidate>& all,
                                   size_t world, std::optional<int> wanted, MapDescription& map) {
  std::vector<MapLevel>& levels = map.info.levels;
  std::optional<int> depth = wanted;
  const auto rank = [](int value) { return std::pair(std::abs(value), value < 0); };
  for (size_t i = 0; i < all.size() && !wanted; ++i) {
    if (all[i].world == world && (!depth || rank(levels[i].depth) < rank(*depth))) {
      depth = levels[i].depth;
    }
  }
  std::vector<PlacedLevel> picked;
  std::vector<std::string> others;
  for (size_t i = 0; i < all.size(); ++i) {
    if (all[i].world != world) continue;
    levels[i].loaded = levels[i].depth == depth;
    if (levels[i].loaded) {
      picked.push_back(all[i].level);
    } else {
      others.push_back(absl::StrFormat("%s at %d", QuoteName(levels[i].name), levels[i].depth));
    }
  }
  if (picked.empty()) {
    project.Fail(absl::StrFormat("no level is at depth %d; there are %s", depth.value_or(0),
                                 JoinSome(others)));
  } else if (!wanted && !others.empty()) {
    map.warnings.push_back(absl::StrFormat("%s: only the levels at depth %d are loaded, and not %s",
                                           map.file, *depth, JoinSome(others)));
  }
  return picked;
}

bool ListsLevelFile(const Node& world, const std::filesystem::path& name) {
  const auto is_it = [&](const Node& level) {
    return PathOf(FileNamedBy("", level.Text("externalRelPath"))).filename() == name;
  };
  return std::ranges::any_of(world.Objects("levels"), is_it) ||
         std::ranges::any_of(world.Objects("worlds"),
                             [&](const Node& inner) { return ListsLevelFile(inner, name); });
}

}  // namespace

std::vector<PlacedLevel> PickLevels(const Node& project, const MapOptions& options,
                                    MapDescription& map) {
  std::vector<Candidate> all;
  const std::vector<Node> worlds = project.Objects("worlds");
  LayOutWorld(project, project.Has("pxWid") ? std::vector{project} : project.Objects("levels"), 0,
              "", all, map.info);
  for (size_t i = 0; i < worlds.size(); ++i) {
    LayOutWorld(worlds[i], worlds[i].Objects("levels"), i + 1, worlds[i].Text("identifier"), all,
                map.info);
  }
  if (all.empty()) project.Fail("the project has no levels");
  if (!project.ok()) return {};

  const std::string& wanted = options.level;
  std::vector<MapLevel>& levels = map.info.levels;
  if (wanted.empty()) {
    if (all.back().world != all.front().world) {
      map.warnings.push_back(
          absl::StrFormat("%s: only the first world, %s, is loaded; name another as the level",
                          map.file, QuoteName(levels[0].world)));
    }
    return PickDepth(project, all, all.front().world, options.depth, map);
  }
  for (size_t i = 0; i < all.size(); ++i) {
    if (levels[i].name != wanted && FullNameOf(levels[i]) != wanted &&
        all[i].level.node.Text("iid") != wanted) {
      continue;
    }
    levels[i].loaded = true;
    const Extent box = all[i].level.box;
    return {{all[i].level.node, {{}, box.high - box.low}}};
  }
  std::vector<std::string> names;
  for (size_t i = 0; i < all.size(); ++i) {
    if (levels[i].world == wanted) return PickDepth(project, all, all[i].world, options.depth, map);
    names.push_back(QuoteName(FullNameOf(levels[i])));
  }
  project.Fail(absl::StrFormat("there is no level %s; the levels are %s", QuoteName(wanted),
                               JoinSome(names)));
  return {};
}

absl::StatusOr<nlohmann::json> ReadProjectOfLevel(const std::string& file, SourceFiles& files) {
  std::filesystem::path path = PathOf(file).lexically_normal();
  if (std::error_code ignored; !path.has_parent_path() || path.parent_path().filename() == "..") {
    path = std::filesystem::absolute(path, ignored).lexically_normal();
  }
  for (const char* extension : {".ldtk", ".json"}) {
    absl::StatusOr<nlohmann::json> project =
        files.ReadDocument(NameOfPath(path.parent_path()) + extension);
    absl::Status status;
    if (project.ok() && ListsLevelFile(Node(*project, file, status), path.filename()))
      return project;
  }
  return absl::NotFoundError(absl::StrFormat(
      "%s: this is one level of an LDtk project, and only the project says what its values mean; "
      "open that .ldtk file, or keep it beside the level's folder",
      file));
}

}  // namespace flownav::formats

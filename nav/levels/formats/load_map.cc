// Tells the format by the content. The extension only says which reader should explain a file
// that looks like none of them.
#include "flownav/formats/load_map.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/build_world.h"
#include "nav/levels/formats/map_source.h"
#include "nav/levels/formats/node.h"
#include "nav/levels/formats/readers.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/utf8_path.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

enum class Syntax { kUnknown, kPng, kDocument, kMovingAi, kCsv };

Syntax SyntaxOf(std::string_view bytes, const std::string& extension) {
  if (bytes.starts_with("\x89PNG")) return Syntax::kPng;
  std::string_view text = Content(bytes).substr(0, 64);
  if (text.starts_with('<') || text.starts_with('{') || text.starts_with("//") ||
      text.starts_with("/*"))
    return Syntax::kDocument;
  const std::string word = absl::AsciiStrToLower(std::string(TakeWord(text)));
  if (word == "type" || word == "height" || word == "width" || word == "version") {
    return Syntax::kMovingAi;
  }
  if (LooksLikeCsv(bytes)) return Syntax::kCsv;

  if (extension == ".png") return Syntax::kPng;
  if (extension == ".map") return Syntax::kMovingAi;
  if (extension == ".csv" || extension == ".tsv") return Syntax::kCsv;
  if (extension == ".tmj" || extension == ".json" || extension == ".ldtk") return Syntax::kDocument;
  return Syntax::kUnknown;
}

absl::StatusOr<MapDescription> DescribeDocument(std::string text, const std::string& file,
                                                SourceFiles& files, const MapOptions& options) {
  FLOWNAV_ASSIGN_OR_RETURN(const nlohmann::json document, ParseDocument(text, file));
  std::string().swap(text);  // Building the map has a use for its memory.
  absl::Status ignored;
  const Node root(document, file, ignored);
  if (root.Has("levels") || root.Has("worlds") || root.Has("layerInstances")) {
    return DescribeLdtk(document, file, files, options);
  }
  const std::string type = root.Text("type");
  if (type == "map" || (root.Has("layers") && root.Has("tilewidth"))) {
    return DescribeTiled(document, file, files, options);
  }
  std::string cause = "this is neither a Tiled map nor an LDtk project";
  if (type == "tileset" || type == "template" || type == "world") {
    cause = absl::StrFormat("this is a Tiled %s, not a map", type);
  } else if (document.is_object() && !document.empty() && document.front().contains("components")) {
    cause = "this is a scene of entities, which has no size; load it as a scene, into a world";
  }
  return absl::InvalidArgumentError(absl::StrFormat("%s: %s", file, cause));
}

absl::StatusOr<MapDescription> Describe(const MapSource& source) {
  const std::filesystem::path& path = source.path;
  const MapOptions& options = source.options;
  const std::string file = NameOfPath(path);
  SourceFiles files(source);
  FLOWNAV_ASSIGN_OR_RETURN(std::string bytes, files.Read(file));
  const TextLines lines(bytes, file);
  if (Content(bytes).empty()) return lines.FileError("the file is empty");
  if (bytes.starts_with("\x1F\x8B") || bytes.starts_with("PK\x03\x04")) {
    return lines.FileError("this is a gzip or zip file; unpack the map first");
  }

  const Syntax syntax = SyntaxOf(bytes, absl::AsciiStrToLower(NameOfPath(path.extension())));
  if (syntax != Syntax::kPng && syntax != Syntax::kUnknown) {
    FLOWNAV_RETURN_IF_ERROR(lines.CheckEncoding());
  }
  switch (syntax) {
    case Syntax::kPng:
      return DescribePng(bytes, file);
    case Syntax::kCsv:
      return DescribeCsv(bytes, file);
    case Syntax::kDocument:
      return DescribeDocument(std::move(bytes), file, files, options);
    case Syntax::kMovingAi: {
      FLOWNAV_ASSIGN_OR_RETURN(const MovingAiMap map, ParseMovingAiMap(bytes, file));
      if (options.cell_size.value_or(1) == 1) return DescribeMovingAi(map, file);
      return lines.FileError(
          absl::StrFormat("a Moving AI map has a cell_size of 1, not %g", *options.cell_size));
    }
    case Syntax::kUnknown:
      break;
  }
  return lines.FileError(
      absl::StrFormat("it starts with %s, and so is none of Tiled, LDtk, Moving AI, CSV and PNG "
                      "(text must be UTF-8, not UTF-16)",
                      Quote(Content(bytes))));
}

}  // namespace

absl::StatusOr<LoadedMap> LoadMap(const std::filesystem::path& path, const MapOptions& options) {
  return MapSource{path, options}.Load();
}

absl::StatusOr<LoadedMap> LoadMapFromMemory(const std::string& name, MapFiles files,
                                            const MapOptions& options) {
  const auto normal = [](const std::string& file) {
    return GenericNameOfPath(PathOf(FileNamedBy("", file)).lexically_normal());
  };
  const auto picked = std::make_shared<PickedFiles>();
  while (!files.empty()) {
    auto file = files.extract(files.begin());
    if (!picked->emplace(normal(file.key()), std::move(file.mapped())).second) {
      return absl::InvalidArgumentError(normal(file.key()) + ": two of the files have this path");
    }
  }
  return MapSource{PathOf(normal(name)), options, picked}.Load();
}

absl::StatusOr<LoadedMap> MapSource::Load() const {
  FLOWNAV_ASSIGN_OR_RETURN(MapDescription map, Describe(*this));
  if (map.info.format != MapFormat::kLdtk && (!options.level.empty() || options.depth)) {
    return absl::InvalidArgumentError(
        map.file + ": a level or a depth is given, but only an LDtk project has those");
  }
  // These have no unit of their own. A size out of range is left for the world to refuse.
  const bool is_plain = map.info.format == MapFormat::kCsv || map.info.format == MapFormat::kPng;
  if (const float side = options.cell_size.value_or(1);
      is_plain && side >= kMinCellSize && side <= kMaxCellSize) {
    ScalePlainGrid(map, side);
  }
  return BuildWorld(std::move(map), options);
}

}  // namespace flownav::formats

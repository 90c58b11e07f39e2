#include "nav/levels/formats/source_files.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/json_document.h"
#include "nav/levels/formats/read_file.h"
#include "nav/levels/formats/text.h"
#include "nav/levels/formats/tiled_xml.h"
#include "nav/levels/formats/utf8_path.h"
#include "profiles/status_macros.h"

namespace flownav::formats {

absl::StatusOr<std::string> SourceFiles::ReadPicked(const std::string& file) {
  const std::filesystem::path path = PathOf(file).lexically_normal();
  const PickedFiles& picked = *source_.picked;
  auto found = picked.find(GenericNameOfPath(path));
  if (found == picked.end()) found = picked.find(NameOfPath(path.filename()));
  if (found == picked.end()) {
    return absl::NotFoundError(absl::StrFormat(
        "%s: it was not given; give it too, or a folder that holds all the files", file));
  }
  const std::string& first = taken_for_.try_emplace(found->first, NameOfPath(path)).first->second;
  if (first == NameOfPath(path)) return found->second;
  return absl::InvalidArgumentError(
      absl::StrFormat("%s: the given %s may be this or %s; give a folder that holds all the files",
                      file, found->first, first));
}

absl::StatusOr<std::string> SourceFiles::Read(const std::string& file) {
  FLOWNAV_ASSIGN_OR_RETURN(
      std::string bytes,
      source_.picked ? ReadPicked(file) : ReadPlainFile(PathOf(file), source_.options.root));
  read_ += bytes.size();
  if (read_ > kMaxFileBytes) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("%s: the map's files together are larger than the limit of %d GiB", file,
                        kMaxFileBytes >> 30));
  }
  return bytes;
}

absl::StatusOr<nlohmann::json> SourceFiles::ReadDocument(const std::string& file) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string text, Read(file));
  return ParseDocument(text, file);
}

bool SourceFiles::Reserve(uint64_t bytes) {
  expanded_ += bytes;
  return expanded_ <= kMaxFileBytes;
}

absl::StatusOr<nlohmann::json> ParseDocument(std::string_view text, const std::string& file) {
  if (Content(text).starts_with('<')) return ParseTiledXml(text, file);
  return ParseJsonFile(text, file);
}

std::string FileNamedBy(const std::string& from, std::string reference) {
  std::replace(reference.begin(), reference.end(), '\\', '/');
  // Windows takes a path with this prefix as it stands, and resolves neither "/" nor ".." in it.
  const std::string verbatim = R"(\\?\)";
  if (from.starts_with(verbatim)) {
    const std::filesystem::path folder = PathOf(from.substr(verbatim.size())).parent_path();
    return verbatim + NameOfPath((folder / PathOf(reference)).lexically_normal());
  }
  return NameOfPath(PathOf(from).parent_path() / PathOf(reference));
}

}  // namespace flownav::formats

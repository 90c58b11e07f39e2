#include "nav/levels/formats/confine.h"

#include <deque>
#include <system_error>

#include "absl/strings/str_format.h"
#include "nav/levels/formats/utf8_path.h"
#include "profiles/status_macros.h"

#ifdef _WIN32
#include <windows.h>
#endif

namespace flownav::formats {
namespace {

// weakly_canonical would not do: it leaves a link to a missing file as it is, and a write would go
// through that. Returns nothing for a loop of links.
std::optional<std::filesystem::path> ResolveLinks(const std::filesystem::path& path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(path, error);
  if (error) return std::nullopt;

  std::filesystem::path resolved;
  std::deque<std::filesystem::path> rest(whole.begin(), whole.end());
  for (int links = 0; !rest.empty();) {
    const std::filesystem::path part = std::move(rest.front());
    rest.pop_front();
    if (part.empty() || part == ".") continue;
    resolved = part == ".." ? resolved.parent_path() : resolved / part;
    if (!std::filesystem::is_symlink(resolved, error)) continue;

    const std::filesystem::path target = std::filesystem::read_symlink(resolved, error);
    if (error || ++links > kMostLinks) return std::nullopt;
    resolved = resolved.parent_path();
    rest.insert(rest.begin(), target.begin(), target.end());
  }
  return resolved;
}

// The standard library does not see the junctions of Windows, nor does MinGW's see its links.
bool IsUnseenLink([[maybe_unused]] const std::filesystem::path& path) {
#ifdef _WIN32
  WIN32_FIND_DATAW found;
  const HANDLE search = FindFirstFileW(path.c_str(), &found);
  if (search == INVALID_HANDLE_VALUE)
    return GetFileAttributesW(path.c_str()) != INVALID_FILE_ATTRIBUTES;
  FindClose(search);
  // Other tags mark files that are compressed or in the cloud. Wine gives none.
  const DWORD tag = found.dwReserved0;
  return (found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         (tag == 0 || IsReparseTagNameSurrogate(tag));
#else
  return false;
#endif
}

// Names are not compared, since Windows and macOS take one folder by its name in either case.
bool IsUnder(std::filesystem::path resolved, const std::filesystem::path& folder) {
  for (std::error_code ignored; !std::filesystem::equivalent(resolved, folder, ignored);
       resolved = resolved.parent_path()) {
    if (!resolved.has_relative_path() || IsUnseenLink(resolved)) return false;
  }
  return true;
}

}  // namespace

absl::StatusOr<std::filesystem::path> Confine(const std::filesystem::path& path,
                                              const std::optional<std::filesystem::path>& root) {
  if (path.empty()) return absl::InvalidArgumentError("the file name is empty");
  // The system would stop at the zero, and open another file than the one that was checked.
  if (path.native().find(std::filesystem::path::value_type{}) != std::string::npos) {
    return absl::InvalidArgumentError("the file name holds a zero byte");
  }
  if (!root) return path;

  std::error_code error;
  const std::filesystem::path folder = std::filesystem::canonical(*root, error);
  if (error) {
    return absl::NotFoundError(
        absl::StrFormat("%s: cannot use it as the root: %s", NameOfPath(*root), error.message()));
  }
  const std::optional<std::filesystem::path> file = ResolveLinks(path);
  if (!file || !IsUnder(*file, folder)) {
    return absl::PermissionDeniedError(
        absl::StrFormat("%s: the path leads outside the root folder", NameOfPath(path)));
  }
  FLOWNAV_RETURN_IF_ERROR(RefuseSpecialFile(*file));
  return *file;
}

absl::Status RefuseSpecialFile(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_other(path, ignored)) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrFormat("%s: this is a pipe or a device, not a file", NameOfPath(path)));
}

}  // namespace flownav::formats

#include "nav/levels/formats/read_file.h"

#include <array>
#include <cerrno>
#include <cstdint>
#include <system_error>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/confine.h"
#include "nav/levels/formats/utf8_path.h"
#include "profiles/status_macros.h"

namespace flownav::formats {
namespace {

absl::Status FileTooLarge(const std::filesystem::path& path) {
  return absl::ResourceExhaustedError(absl::StrFormat(
      "%s: the file is larger than the limit of %d GiB", NameOfPath(path), kMaxFileBytes >> 30));
}

}  // namespace

absl::StatusOr<std::ifstream> OpenFile(const std::filesystem::path& path) {
  if (path.empty()) return absl::InvalidArgumentError("the file name is empty");
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    return absl::InvalidArgumentError(
        absl::StrFormat("%s: this is a folder, not a file", NameOfPath(path)));
  }
  std::ifstream file(path, std::ios::binary);
  if (file) return file;

  const int cause = errno;
  return absl::Status(
      cause == EACCES ? absl::StatusCode::kPermissionDenied : absl::StatusCode::kNotFound,
      absl::StrFormat("%s: cannot open it: %s", NameOfPath(path),
                      std::generic_category().message(cause)));
}

absl::StatusOr<std::string> ReadFile(const std::filesystem::path& path) {
  FLOWNAV_ASSIGN_OR_RETURN(std::ifstream file, OpenFile(path));

  std::string bytes;
  std::error_code no_size;
  if (const uintmax_t size = std::filesystem::file_size(path, no_size); !no_size) {
    if (size > kMaxFileBytes) return FileTooLarge(path);
    bytes.reserve(size);
  }
  // A pipe has no size, so the limit is also checked on the way.
  std::array<char, 16384> block;
  while (file.read(block.data(), block.size()).gcount() > 0) {
    const auto count = static_cast<size_t>(file.gcount());
    if (bytes.size() + count > kMaxFileBytes) return FileTooLarge(path);
    bytes.append(block.data(), count);
  }
  if (file.bad()) {
    return absl::DataLossError(absl::StrFormat("%s: cannot read it to the end", NameOfPath(path)));
  }
  return bytes;
}

absl::StatusOr<std::string> ReadPlainFile(const std::filesystem::path& path,
                                          const std::optional<std::filesystem::path>& root) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::filesystem::path confined, Confine(path, root));
  FLOWNAV_RETURN_IF_ERROR(RefuseSpecialFile(confined));
  return ReadFile(confined);
}

}  // namespace flownav::formats

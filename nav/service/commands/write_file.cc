// The bytes go to a new file in the same folder, which is flushed to the disk and then renamed.
#include "nav/service/commands/write_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <system_error>

#include "absl/strings/str_format.h"

namespace flownav::service {
namespace {

// These return 0 or an errno.

int WriteAllBytes(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) bytes.remove_prefix(written);
  }
  return 0;
}

int WriteInPlace(const std::filesystem::path& path, std::string_view bytes) {
  const int file = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return errno;
  const int cause = WriteAllBytes(file, bytes);
  return close(file) != 0 && cause == 0 ? errno : cause;
}

int WriteAndRename(const std::filesystem::path& path, std::string_view bytes,
                   std::optional<mode_t> mode) {
  std::filesystem::path draft;
  int file = -1;
  for (int attempt = 0; file < 0; ++attempt) {
    draft = path.parent_path() / absl::StrFormat(".flownav-%d-%d.tmp", getpid(), attempt);
    file = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno != EEXIST) return errno;
  }
  // Some file systems have no permissions to keep, which is no reason to fail.
  if (mode) fchmod(file, *mode);
  int cause = WriteAllBytes(file, bytes);
  if (cause == 0 && fsync(file) != 0) cause = errno;
  if (close(file) != 0 && cause == 0) cause = errno;
  if (cause == 0 && rename(draft.c_str(), path.c_str()) != 0) cause = errno;
  if (cause != 0) unlink(draft.c_str());
  return cause;
}

int WriteAnyFile(const std::filesystem::path& path, std::string_view bytes) {
  struct stat existing = {};
  if (stat(path.c_str(), &existing) != 0) return WriteAndRename(path, bytes, std::nullopt);
  if (!S_ISREG(existing.st_mode)) return WriteInPlace(path, bytes);
  // Renaming needs only the folder's permission, and would replace a read-only file.
  if (access(path.c_str(), W_OK) != 0) return errno;
  std::error_code error;
  const std::filesystem::path target = std::filesystem::canonical(path, error);
  return error ? error.value() : WriteAndRename(target, bytes, existing.st_mode & 0777);
}

}  // namespace

absl::Status WriteFileAtomically(const std::filesystem::path& path, std::string_view bytes) {
  const int cause = WriteAnyFile(path, bytes);
  if (cause == 0) return absl::OkStatus();
  return absl::UnavailableError(absl::StrFormat("%s: cannot write it: %s", path.string(),
                                                std::generic_category().message(cause)));
}

}  // namespace flownav::service

// The bytes go to a new file in the same folder, which is flushed to the disk and then renamed.
// Where the file system allows, that draft has no name until it is whole, so a kill leaves nothing.
// Its writer holds a lock on it, so any later write can tell a draft that was left, and removes it.
#include "nav/service/commands/write_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <optional>
#include <string>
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

void RemoveAbandonedDrafts(const std::filesystem::path& folder) {
  std::error_code error;
  for (std::filesystem::directory_iterator next(folder, error), end; !error && next != end;
       next.increment(error)) {
    const std::string name = next->path().filename().string();
    if (!name.starts_with(".flownav-") || !name.ends_with(".tmp")) continue;
    const int file = open(next->path().c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) continue;
    if (flock(file, LOCK_EX | LOCK_NB) == 0) unlink(next->path().c_str());
    close(file);
  }
}

// Calls `make` with names for a draft until it has made one. That is then in `draft`.
template <class Make>
int NameDraft(const std::filesystem::path& folder, std::filesystem::path& draft, Make make) {
  for (int attempt = 0;; ++attempt) {
    std::filesystem::path name = folder / absl::StrFormat(".flownav-%d-%d.tmp", getpid(), attempt);
    if (make(name.c_str()) >= 0) {
      draft = std::move(name);
      return 0;
    }
    if (errno != EEXIST) return errno;
  }
}

// Returns -1 where there are no such files, or no /proc through which to name one later.
int OpenUnnamed([[maybe_unused]] const std::filesystem::path& folder) {
#ifdef O_TMPFILE
  if (access("/proc/self/fd", F_OK) == 0) {
    return open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  }
#endif
  return -1;
}

int WriteAndRename(const std::filesystem::path& path, std::string_view bytes,
                   std::optional<mode_t> mode) {
  const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
  RemoveAbandonedDrafts(folder);
  std::filesystem::path draft;
  int file = OpenUnnamed(folder);
  if (file < 0) {
    const int cause = NameDraft(folder, draft, [&](const char* name) {
      return file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    });
    if (cause != 0) return cause;
  }
  // Some file systems have no locks, or no permissions to keep, which is no reason to fail.
  flock(file, LOCK_EX);
  if (mode) fchmod(file, *mode);
  int cause = WriteAllBytes(file, bytes);
  if (cause == 0 && fsync(file) != 0) cause = errno;
  if (cause == 0 && draft.empty()) {
    const std::string unnamed = absl::StrFormat("/proc/self/fd/%d", file);
    cause = NameDraft(folder, draft, [&](const char* name) {
      return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    });
  }
  if (cause == 0 && rename(draft.c_str(), path.c_str()) != 0) cause = errno;
  if (cause != 0 && !draft.empty()) unlink(draft.c_str());
  close(file);  // Only now, since it lets the lock go. fsync has told of any error.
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

#include "nav/service/http/map_files.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "nav/levels/formats/confine.h"
#include "nav/levels/formats/text.h"
#include "nav/service/commands/reply.h"
#include "nav/service/commands/write_file.h"

namespace flownav::service {
namespace {

namespace fs = std::filesystem;

absl::StatusOr<fs::path> ReadUploadName(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string text, value.String());
  const fs::path name = fs::path(text).lexically_normal();
  if (!name.has_filename() || name.has_root_path() || name == "." || *name.begin() == ".." ||
      text.find('\0') != std::string::npos) {
    return value.Expected("the name of a file, inside the upload");
  }
  return name;
}

absl::Status WriteUploadedFile(const fs::path& folder, const Argument& file) {
  FLOWNAV_RETURN_IF_ERROR(file.AllowKeys({"name", "data"}));
  FLOWNAV_ASSIGN_OR_RETURN(const fs::path name, ReadUploadName(file["name"]));
  FLOWNAV_ASSIGN_OR_RETURN(const std::string bytes, file["data"].Base64());
  std::error_code ignored;  // The write then fails, and says why.
  fs::create_directories((folder / name).parent_path(), ignored);
  return WriteFileAtomically(folder / name, bytes);
}

absl::StatusOr<std::string> RunInFolder(Session& session, const fs::path& folder,
                                        const nlohmann::json& request) {
  const Argument files = Argument(request)["files"];
  if (!files.is_array()) return files.Expected("a list of files");
  FLOWNAV_ASSIGN_OR_RETURN(const fs::path name,
                           ReadUploadName(Argument(request)["command"]["path"]));
  for (size_t i = 0; i < files.size(); ++i) {
    FLOWNAV_RETURN_IF_ERROR(WriteUploadedFile(folder, files.At(i)));
  }
  nlohmann::json command = request["command"];
  command["path"] = (folder.filename() / name).string();
  return session.Run(command);
}

}  // namespace

absl::StatusOr<std::string> ListMapFiles(const fs::path& root, const Argument& request) {
  FLOWNAV_RETURN_IF_ERROR(request.AllowKeys({"folder"}));
  FLOWNAV_ASSIGN_OR_RETURN(const std::string relative, request["folder"].String());
  FLOWNAV_ASSIGN_OR_RETURN(const fs::path folder, formats::Confine(root / relative, root));

  std::set<std::string> folders;
  std::set<std::string> files;
  std::error_code error;
  for (fs::directory_iterator next(folder, error), end; !error && next != end;
       next.increment(error)) {
    const std::string name = next->path().filename().string();
    std::error_code ignored;
    if (name.starts_with('.')) continue;
    if (next->is_symlink(ignored) && !formats::Confine(next->path(), root).ok()) continue;
    if (next->is_directory(ignored)) folders.insert(name);
    if (next->is_regular_file(ignored)) files.insert(name);
  }
  if (error) {
    return absl::NotFoundError(
        absl::StrFormat("cannot list %s: %s", formats::Quote(relative), error.message()));
  }

  return ReplyText({{"ok", true}, {"folders", folders}, {"files", files}});
}

absl::StatusOr<std::string> RunOnUpload(Session& session, const fs::path& root,
                                        const nlohmann::json& request) {
  FLOWNAV_RETURN_IF_ERROR(Argument(request).AllowKeys({"files", "command"}));
  std::error_code ignored;
  std::string folder = (fs::canonical(root, ignored) / ".flownav-upload-XXXXXX").string();
  if (ignored || mkdtemp(folder.data()) == nullptr) {
    return absl::PermissionDeniedError(
        absl::StrFormat("an upload needs a --root that can be written to: %s",
                        ignored ? ignored.message() : std::generic_category().message(errno)));
  }
  const absl::Cleanup remove = [&] { fs::remove_all(folder, ignored); };

  // Errors and warnings should name the files as the user knows them.
  const std::string name = fs::path(folder).filename().string() + "/";
  const auto tidy = [&](absl::string_view text) {
    return absl::StrReplaceAll(text,
                               {{folder + "/", ""}, {(root / name).string(), ""}, {name, ""}});
  };
  const absl::StatusOr<std::string> reply = RunInFolder(session, folder, request);
  if (reply.ok()) return tidy(*reply);
  return absl::Status(reply.status().code(), tidy(reply.status().message()));
}

}  // namespace flownav::service

#include "nav/service/http/map_files.h"

#include <memory>
#include <nlohmann/json.hpp>
#include <set>
#include <system_error>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "nav/levels/formats/confine.h"
#include "nav/levels/formats/readers.h"
#include "nav/levels/formats/text.h"
#include "nav/service/commands/map_values.h"
#include "nav/service/commands/reply.h"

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

absl::StatusOr<std::shared_ptr<const formats::PickedFiles>> ReadPickedFiles(const Argument& files) {
  if (!files.is_array()) return files.Expected("a list of files");
  auto picked = std::make_shared<formats::PickedFiles>();
  for (size_t i = 0; i < files.size(); ++i) {
    const Argument file = files.At(i);
    FLOWNAV_RETURN_IF_ERROR(file.AllowKeys({"name", "data"}));
    FLOWNAV_ASSIGN_OR_RETURN(const fs::path name, ReadUploadName(file["name"]));
    if (picked->contains(name.generic_string())) {
      return absl::InvalidArgumentError(absl::StrFormat(
          "two of the picked files are called %s; pick a folder that holds them", name.string()));
    }
    FLOWNAV_ASSIGN_OR_RETURN((*picked)[name.generic_string()], file["data"].Base64());
  }
  return picked;
}

// False for a file that cannot be read, since the load will say why.
bool HasColours(const Context& context, const fs::path& name) {
  if (!absl::EqualsIgnoreCase(name.extension().string(), ".png")) return false;
  const formats::MapSource source = {.options = {.root = context.root}, .picked = context.picked};
  const absl::StatusOr<std::string> bytes =
      formats::SourceFiles(source).Read(context.picked ? name : context.folder / name);
  if (!bytes.ok()) return false;
  const absl::StatusOr<formats::MapDescription> picture = formats::DescribePng(*bytes, "");
  return picture.ok() && !picture->warnings.empty();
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

absl::StatusOr<std::string> RunOnUpload(Session& session, const nlohmann::json& body) {
  const Argument request(body);
  FLOWNAV_RETURN_IF_ERROR(request.AllowKeys({"files", "command", "colours"}));
  FLOWNAV_ASSIGN_OR_RETURN(const fs::path name, ReadUploadName(request["command"]["path"]));
  FLOWNAV_ASSIGN_OR_RETURN(const bool colours, request["colours"].BoolOr(false));
  Context& context = session.context();
  const absl::Cleanup forget = [&] { context.picked = nullptr; };
  if (request["files"].present()) {
    FLOWNAV_ASSIGN_OR_RETURN(context.picked, ReadPickedFiles(request["files"]));
  }
  if (!colours && HasColours(context, name)) {
    return absl::FailedPreconditionError(absl::StrFormat(
        "%s has colours, so it is probably a tileset's picture and not a map", name.string()));
  }
  return session.Run(body["command"]);
}

absl::StatusOr<std::string> DescribeOpenMap(Session& session, const Argument& request) {
  FLOWNAV_RETURN_IF_ERROR(request.AllowKeys({"rules", "level"}));
  if (request["rules"].present()) {
    FLOWNAV_RETURN_IF_ERROR(
        request["rules"].AllowKeys({"blocked", "costs", "see_through", "conventions"}));
    FLOWNAV_ASSIGN_OR_RETURN(formats::MapRules rules, ReadMapRuleKeys(request["rules"], true));
    FLOWNAV_ASSIGN_OR_RETURN(std::string level, request["level"].StringOr(""));
    FLOWNAV_RETURN_IF_ERROR(session.ReloadMap(std::move(rules), std::move(level)));
  }
  const Context& context = session.context();
  if (!context.map_info) return ReplyText({{"ok", true}, {"map", nullptr}});
  const formats::MapOptions& options = context.map_source.options;
  const formats::MapRules& rules =
      options.profiles.contains(0) ? options.profiles.at(0) : options.rules;
  const Reply map = {{"file", context.map_source.path.filename().string()},
                     {"info", *context.map_info},
                     {"warnings", context.map_warnings},
                     {"level", options.level},
                     {"rules",
                      {{"blocked", rules.blocked},
                       {"costs", rules.costs},
                       {"see_through", rules.see_through},
                       {"conventions", rules.conventions}}}};
  return ReplyText({{"ok", true}, {"map", map}});
}

}  // namespace flownav::service

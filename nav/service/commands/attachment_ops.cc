// The ops on the named bytes that a world carries.
#include <memory>
#include <string>
#include <utility>
#include "absl/strings/escaping.h"
#include "nav/service/commands/op.h"
#include "profiles/formats/text.h"

namespace flownav::service {
namespace {

absl::StatusOr<std::string> ReadKeyToChange(const Argument& value) {
  FLOWNAV_ASSIGN_OR_RETURN(std::string key, value.String());
  if (key.starts_with("flownav."))
    return value.Error(R"(keys that start with "flownav." are the library's own)");
  return key;
}

// JSON strings hold only UTF-8, so any other bytes travel as base64.
absl::StatusOr<std::string> ReadAttachedBytes(const Argument& command) {
  if (command["text"].present() == command["base64"].present()) {
    return command.Error(R"(give one of "text" and "base64")");
  }
  return command["text"].present() ? command["text"].String() : command["base64"].Base64();
}

absl::Status NoSuchAttachment(std::string_view key) {
  return absl::NotFoundError("no attachment has the key " + formats::Quote(key));
}

absl::Status SetAttachmentOp(Context& context, const Argument& command, JsonWriter& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string key, ReadKeyToChange(command["key"]));
  FLOWNAV_ASSIGN_OR_RETURN(std::string bytes, ReadAttachedBytes(command));
  context.world->attachments().Set(key, std::move(bytes));
  return absl::OkStatus();
}

absl::Status RemoveAttachmentOp(Context& context, const Argument& command, JsonWriter& /*reply*/) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string key, ReadKeyToChange(command["key"]));
  return context.world->attachments().Erase(key) ? absl::OkStatus() : NoSuchAttachment(key);
}

absl::Status AttachmentOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string key, command["key"].String());
  const std::shared_ptr<const std::string> bytes = context.world->attachments().Find(key);
  if (bytes == nullptr) return NoSuchAttachment(key);
  reply.Key("text").String(*bytes).Key("base64").String(absl::Base64Escape(*bytes));
  return absl::OkStatus();
}

absl::Status AttachmentsOp(Context& context, const Argument& command, JsonWriter& reply) {
  FLOWNAV_ASSIGN_OR_RETURN(const std::string prefix, command["prefix"].StringOr(""));
  const Attachments& attachments = context.world->attachments();
  reply.Key("keys").Strings(attachments.List(prefix));
  reply.Key("revision").Unsigned(attachments.revision());
  return absl::OkStatus();
}

}  // namespace

std::vector<Op> AttachmentOps() {
  return {
      {"set_attachment", {"key", "text", "base64"}, SetAttachmentOp},
      {"remove_attachment", {"key"}, RemoveAttachmentOp},
      {"attachment", {"key"}, AttachmentOp},
      {"attachments", {"prefix"}, AttachmentsOp},
  };
}

}  // namespace flownav::service

#include "nav/levels/formats/json_tree.h"

#include "flownav/limits.h"
#include "nav/levels/formats/format.h"

namespace flownav::formats {

void Prune(nlohmann::json& value) {
  if (!value.is_structured()) return;
  for (nlohmann::json& child : value) Prune(child);
  value.clear();
}

nlohmann::json& Graft(nlohmann::json& slot, nlohmann::json leaf) {
  Prune(slot);
  return slot = std::move(leaf);
}

absl::StatusOr<JsonTree> JsonBuilder::Build(std::string_view text, bool allow_comments) && {
  if (!Json::sax_parse(text.data(), text.data() + text.size(), this, Json::input_format_t::json,
                       /*strict=*/true, allow_comments)) {
    return error_;
  }
  return std::move(tree_);
}

bool JsonBuilder::key(std::string& name) {
  key_ = std::move(name);
  return true;
}

bool JsonBuilder::Fail(absl::Status error) {
  error_ = std::move(error);
  return false;
}

nlohmann::json& JsonBuilder::Add(Json leaf) {
  if (open_.empty()) return Graft(tree_.root(), std::move(leaf));
  Json& parent = innermost();
  return Graft(parent.is_array() ? parent.emplace_back() : parent[key_], std::move(leaf));
}

bool JsonBuilder::AddScalar(Json scalar) {
  Add(std::move(scalar));
  return true;
}

bool JsonBuilder::Open(Json container) {
  if (depth() == kMaxNesting) {
    return Fail(NestingError(Format("the nesting is deeper than the limit of %d", kMaxNesting)));
  }
  open_.push_back(&Add(std::move(container)));
  return true;
}

bool JsonBuilder::Close() {
  open_.pop_back();
  return true;
}

}  // namespace flownav::formats

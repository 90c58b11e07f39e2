// JSON documents that are safe to drop when memory has run out.
//
// A nlohmann::json with children allocates in its destructor, where a failure ends the process. So
// a document lives in a JsonTree, and grows there a leaf at a time: no temporary has children.
#pragma once

#include <cstddef>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace flownav::formats {

// Empties an array or an object, with no need of memory.
void Prune(nlohmann::json& value);

// Puts `leaf`, which has no children, in the place of whatever `slot` held. Returns `slot`.
nlohmann::json& Graft(nlohmann::json& slot, nlohmann::json leaf);

// NOLINTBEGIN(bugprone-exception-escape): a json with no children throws nothing.
class JsonTree {
 public:
  JsonTree() = default;
  JsonTree(JsonTree&&) = default;
  JsonTree& operator=(JsonTree&& other) noexcept {
    root_.swap(other.root_);
    return *this;
  }
  ~JsonTree() { Prune(root_); }

  nlohmann::json& root() { return root_; }
  const nlohmann::json& root() const { return root_; }

 private:
  nlohmann::json root_;
};
// NOLINTEND(bugprone-exception-escape)

// Makes a tree from the parser's events, so that nesting past kMaxNesting stops it at once. Files
// and commands each add their own rules, and their own words for an error.
class JsonBuilder : public nlohmann::json_sax<nlohmann::json> {
 public:
  using Json = nlohmann::json;

  absl::StatusOr<JsonTree> Build(std::string_view text, bool allow_comments) &&;

  bool null() override { return AddScalar(nullptr); }
  bool boolean(bool flag) override { return AddScalar(flag); }
  bool number_integer(int64_t number) override { return AddScalar(number); }
  bool number_unsigned(uint64_t number) override { return AddScalar(number); }
  bool number_float(double number, const std::string&) override { return AddScalar(number); }
  bool string(std::string& text) override { return AddScalar(std::move(text)); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }  // No text holds one.
  bool key(std::string& name) override;
  bool start_object(size_t /*size*/) override { return Open(Json::object()); }
  bool start_array(size_t /*size*/) override { return Open(Json::array()); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

 protected:
  // Returns false, which stops the parser.
  bool Fail(absl::Status error);
  virtual absl::Status NestingError(const std::string& cause) const = 0;
  virtual Json& Add(Json leaf);

  size_t depth() const { return open_.size(); }
  Json& innermost() { return *open_.back(); }
  const std::string& last_key() const { return key_; }

 private:
  bool AddScalar(Json scalar);
  bool Open(Json container);
  bool Close();

  JsonTree tree_;
  std::vector<Json*> open_;  // Only the innermost grows, so the others stay where they are.
  std::string key_;
  absl::Status error_;
};

}  // namespace flownav::formats

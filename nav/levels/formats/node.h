// Reading the members of a parsed document without a check after each one.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"

namespace flownav::formats {

// An object in a document, and the words that say where it is. A member that is missing or null
// gives the fallback. So does a bad one, and the first such error is kept in the shared status.
//
// Numbers and flags may be written as text, as all of XML's are.
class Node {
 public:
  // No number may be further from zero, so that sums of a few stay in range.
  static constexpr int kLargest = 500'000'000;

  // `value` and `status` must outlive this, and the nodes that come from it.
  Node(const nlohmann::json& value, std::string place, absl::Status& status);

  const nlohmann::json& json() const { return *value_; }
  const std::string& place() const { return *place_; }
  bool ok() const { return status_->ok(); }

  // The same object, or one inside it, at "<this place>: <what>".
  Node Called(std::string_view what) const;
  Node Inner(const nlohmann::json& value) const;

  // Null if it is missing or null.
  const nlohmann::json* Find(std::string_view key) const;
  bool Has(std::string_view key) const { return Find(key) != nullptr; }
  void Require(std::string_view key) const;

  double Number(std::string_view key, double fallback = 0) const;
  int Integer(std::string_view key, int fallback = 0) const;
  int Positive(std::string_view key) const;  // It must be there.
  bool Flag(std::string_view key, bool fallback = false) const;
  std::string Text(std::string_view key) const;

  Node Member(std::string_view key) const;  // An empty object if it is missing.
  std::vector<Node> Objects(std::string_view key) const;
  size_t SizeOf(std::string_view key) const;  // Of a list; 0 for anything else.
  // An array of numbers, which has `count` of them if it is there and `count` is not 0.
  std::vector<double> Numbers(std::string_view key, size_t count = 0) const;

  void Fail(std::string_view cause,
            absl::StatusCode code = absl::StatusCode::kInvalidArgument) const;
  // The same, as a sentence with the place as its subject.
  void FailAsSubject(std::string_view predicate) const;
  // Keeps another file's error, as met from here.
  void Fail(const absl::Status& cause) const;

 private:
  double AsNumber(std::string_view key, const nlohmann::json& value) const;
  void Expected(std::string_view key, std::string_view wanted, const nlohmann::json& found) const;

  const nlohmann::json* value_;
  std::shared_ptr<const std::string> place_;  // A list may have millions of items.
  absl::Status* status_;
};

// A property's value: text as it is, and all else as JSON.
std::string TextOf(const nlohmann::json& value);

// Fails `owner` if `count`, which includes its own, is past kMaxObstacles.
void CheckObstacleCount(const Node& owner, size_t count);

}  // namespace flownav::formats

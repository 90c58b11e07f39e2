#include "nav/levels/formats/node.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "flownav/limits.h"
#include "nav/levels/formats/text.h"

namespace flownav::formats {
namespace {

std::string Shown(const nlohmann::json& value) {
  if (value.is_object()) return "an object";
  if (value.is_array()) return absl::StrFormat("a list of %d", value.size());
  if (value.is_binary()) return "a list";
  return value.is_string() ? Quote(TextOf(value)) : TextOf(value);
}

}  // namespace

Node::Node(const nlohmann::json& value, std::string place, absl::Status& status)
    : value_(&value), place_(std::make_shared<std::string>(std::move(place))), status_(&status) {}

Node Node::Called(std::string_view what) const {
  return {*value_, absl::StrFormat("%s: %s", *place_, what), *status_};
}

Node Node::Inner(const nlohmann::json& value) const {
  Node inner = *this;
  inner.value_ = &value;
  return inner;
}

const nlohmann::json* Node::Find(std::string_view key) const {
  const auto found = value_->find(key);
  return found == value_->end() || found->is_null() ? nullptr : &*found;
}

void Node::Require(std::string_view key) const {
  if (!Has(key)) Fail(absl::StrFormat("\"%s\" is missing", key));
}

double Node::AsNumber(std::string_view key, const nlohmann::json& value) const {
  std::optional<double> number;
  if (value.is_number()) number = value.get<double>();
  if (value.is_string()) number = ParseNumber(value.get_ref<const std::string&>());
  if (number && std::abs(*number) <= kLargest) return *number;
  Expected(key, number ? absl::StrFormat("within the limit of %d from 0", kLargest) : "a number",
           value);
  return 0;
}

double Node::Number(std::string_view key, double fallback) const {
  const nlohmann::json* value = Find(key);
  return value != nullptr ? AsNumber(key, *value) : fallback;
}

int Node::Integer(std::string_view key, int fallback) const {
  const double number = Number(key, fallback);
  if (number != std::floor(number)) Expected(key, "a whole number", *Find(key));
  return static_cast<int>(number);
}

int Node::Positive(std::string_view key) const {
  Require(key);
  const int number = Integer(key, 1);
  if (number > 0) return number;
  Expected(key, "above 0", *Find(key));
  return 1;
}

bool Node::Flag(std::string_view key, bool fallback) const {
  const nlohmann::json* value = Find(key);
  if (value == nullptr) return fallback;
  const std::string text = TextOf(*value);
  if (text == "true" || text == "1") return true;
  if (text != "false" && text != "0") Expected(key, "true or false", *value);
  return false;
}

std::string Node::Text(std::string_view key) const {
  const nlohmann::json* value = Find(key);
  if (value == nullptr) return "";
  if (value->is_structured()) Expected(key, "text", *value);
  return TextOf(*value);
}

Node Node::Member(std::string_view key) const {
  static const nlohmann::json kNothing;
  const nlohmann::json* value = Find(key);
  if (value != nullptr && value->is_object()) return Inner(*value);
  if (value != nullptr) Expected(key, "an object", *value);
  return Inner(kNothing);
}

std::vector<Node> Node::Objects(std::string_view key) const {
  std::vector<Node> nodes;
  const nlohmann::json* list = Find(key);
  if (list == nullptr) return nodes;
  if (!list->is_array()) {
    Expected(key, "a list", *list);
    return nodes;
  }
  for (const nlohmann::json& item : *list) {
    if (!item.is_object()) Expected(key, "a list of objects", item);
    nodes.push_back(Inner(item));
  }
  return nodes;
}

size_t Node::SizeOf(std::string_view key) const {
  const nlohmann::json* list = Find(key);
  return list != nullptr && list->is_array() ? list->size() : 0;
}

std::vector<double> Node::Numbers(std::string_view key, size_t count) const {
  std::vector<double> numbers;
  if (const nlohmann::json* list = Find(key)) {
    if (list->is_array() && (count == 0 || list->size() == count)) {
      for (const nlohmann::json& item : *list) numbers.push_back(AsNumber(key, item));
    } else {
      Expected(key, count == 0 ? "a list" : absl::StrFormat("a list of %d numbers", count), *list);
    }
  }
  if (count != 0) numbers.resize(count);
  return numbers;
}

void Node::Fail(std::string_view cause, absl::StatusCode code) const {
  if (ok()) *status_ = absl::Status(code, absl::StrFormat("%s: %s", *place_, cause));
}

void Node::FailAsSubject(std::string_view predicate) const {
  status_->Update(absl::InvalidArgumentError(absl::StrFormat("%s %s", *place_, predicate)));
}

void Node::Fail(const absl::Status& cause) const {
  Fail(std::string(cause.message()), cause.code());
}

void Node::Expected(std::string_view key, std::string_view wanted,
                    const nlohmann::json& found) const {
  if (ok()) Fail(absl::StrFormat("\"%s\" must be %s, not %s", key, wanted, Shown(found)));
}

std::string TextOf(const nlohmann::json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void CheckObstacleCount(const Node& owner, size_t count) {
  if (count <= kMaxObstacles) return;
  owner.Fail(
      absl::StrFormat("with it there are more obstacles than the limit of %d", kMaxObstacles),
      absl::StatusCode::kResourceExhausted);
}

}  // namespace flownav::formats

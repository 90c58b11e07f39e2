// Assertions on statuses, and readable failure messages for flownav's types.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <ostream>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "flownav/flownav.h"

#define ASSERT_OK(result) ASSERT_EQ(::flownav::test::StatusOf(result), ::absl::OkStatus())
#define EXPECT_OK(result) EXPECT_EQ(::flownav::test::StatusOf(result), ::absl::OkStatus())

namespace flownav {

inline std::ostream& operator<<(std::ostream& out, Cell cell) {
  return out << "(" << cell.x << ", " << cell.y << ")";
}
inline std::ostream& operator<<(std::ostream& out, Vec2 point) {
  return out << "(" << point.x << ", " << point.y << ")";
}
inline std::ostream& operator<<(std::ostream& out, const GoalCell& goal) {
  return out << goal.cell << " at " << goal.distance;
}
inline std::ostream& operator<<(std::ostream& out, SampleState state) {
  constexpr const char* kNames[] = {"moving",  "arrived", "unreachable",
                                    "blocked", "outside", "unavailable"};
  return out << kNames[static_cast<int>(state)];
}
inline std::ostream& operator<<(std::ostream& out, const FlowSample& sample) {
  return out << sample.state << " toward " << sample.direction << " at cost " << sample.cost;
}

namespace test {

inline absl::Status StatusOf(const absl::Status& status) { return status; }
template <class T>
absl::Status StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

// The call failed with `code`, and its message names `cause`.
template <class Result>
testing::AssertionResult Fails(const Result& result, absl::StatusCode code,
                               std::string_view cause = "") {
  const absl::Status status = StatusOf(result);
  if (status.code() == code && !status.message().empty() &&
      status.ToString().find(cause) != std::string::npos) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "got " << status << ", expected " << code << " naming \"" << cause << "\"";
}

template <class Result>
testing::AssertionResult IsInvalid(const Result& result, std::string_view cause = "") {
  return Fails(result, absl::StatusCode::kInvalidArgument, cause);
}

}  // namespace test
}  // namespace flownav

// Lists the members of a record of simulation state, once, for the hash, the writer and the reader.
//
// FLOWNAV_MEMBERS(Record, a, b) defines VisitMembers(record, visit), which calls visit(a, b). The
// same list is also a structured binding of the record, so it stops compiling when the record gains
// a member that is not listed. The names bind by position, and must be in the order of declaration.
#pragma once

#include <concepts>
#include <type_traits>

namespace flownav::internal {

// Writers pass a const record, and the reader one to fill.
template <class T, class Record>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Record>;

// Calls `visit` with the members, putting the members of each `Inner` among them in its place.
template <class Inner>
void VisitFlattened(auto&& visit) {
  visit();
}

template <class Inner, class First>
void VisitFlattened(auto&& visit, First& first, auto&... rest) {
  const auto go_on = [&](auto&... head) {
    VisitFlattened<Inner>([&](auto&... tail) { visit(head..., tail...); }, rest...);
  };
  if constexpr (MaybeConst<First, Inner>) {
    VisitMembers(first, go_on);
  } else {
    go_on(first);
  }
}

}  // namespace flownav::internal

#define FLOWNAV_MEMBERS(Record, ...)                                 \
  void VisitMembers(MaybeConst<Record> auto& record, auto&& visit) { \
    auto& [__VA_ARGS__] = record;                                    \
    visit(__VA_ARGS__);                                              \
  }

// The same, for a record whose saved form holds the members of each `Inner` as its own.
#define FLOWNAV_FLATTENED_MEMBERS(Record, Inner, ...)                \
  void VisitMembers(MaybeConst<Record> auto& record, auto&& visit) { \
    auto& [__VA_ARGS__] = record;                                    \
    VisitFlattened<Inner>(visit, __VA_ARGS__);                       \
  }

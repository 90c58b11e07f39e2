// Lists the members of a record of simulation state, once, for the hash, the writer and the reader.
//
// FLOWNAV_MEMBERS(Record, a, b) defines VisitMembers(record, visit), which calls visit(a, b). The
// same list is also a structured binding of the record, so it stops compiling when the record gains
// a member that is not listed. The names bind by position, and must be in the order of declaration.
#pragma once

#include <algorithm>
#include <concepts>
#include <string_view>
#include <type_traits>

namespace flownav::internal {

// Writers pass a const record, and the reader one to fill.
template <class T, class Record>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Record>;

// Takes the first name off a list such as "a, b, c".
constexpr std::string_view TakeName(std::string_view& names) {
  const std::string_view name = names.substr(0, names.find(','));
  names.remove_prefix(std::min(names.size(), name.size() + 2));
  return name;
}

}  // namespace flownav::internal

#define FLOWNAV_MEMBERS(Record, ...)                                 \
  void VisitMembers(MaybeConst<Record> auto& record, auto&& visit) { \
    auto& [__VA_ARGS__] = record;                                    \
    visit(__VA_ARGS__);                                              \
  }

// The same, and ForEachNamedMember(record, visit), which calls visit("a", a) and then visit("b",
// b).
#define FLOWNAV_NAMED_MEMBERS(Record, ...)                                                   \
  FLOWNAV_MEMBERS(Record, __VA_ARGS__)                                                       \
  void ForEachNamedMember(MaybeConst<Record> auto& record, auto&& visit) {                   \
    std::string_view names = #__VA_ARGS__;                                                   \
    VisitMembers(record, [&](auto&... members) { (visit(TakeName(names), members), ...); }); \
  }

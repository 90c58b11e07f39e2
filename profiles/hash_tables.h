// Abseil's hash tables, made safe to destroy after running out of memory.
//
// One of Abseil's that fails to grow is left with a new capacity over its old memory, and its
// destructor then frees the wrong address. These give up their contents instead, so that
// std::bad_alloc can reach a caller that handles it, as the C API does.
#pragma once

#include <cstddef>
#include <new>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace flownav::internal {

template <class Table>
class GuardedTable : public Table {
 public:
  using Key = typename Table::key_type;
  using Table::Table;

  auto& operator[](const Key& key) { return try_emplace(key).first->second; }
  template <class... Arguments>
  auto try_emplace(const Key& key, Arguments&&... arguments) {
    return Grow([&] { return Table::try_emplace(key, std::forward<Arguments>(arguments)...); });
  }
  template <class... Arguments>
  auto emplace(Arguments&&... arguments) {
    return Grow([&] { return Table::emplace(std::forward<Arguments>(arguments)...); });
  }
  auto insert(const typename Table::value_type& value) { return emplace(value); }
  void reserve(size_t count) {
    Grow([&] {
      Table::reserve(count);
      return count;
    });
  }

  // The other ways to grow, which have no guard.
  void insert_or_assign() = delete;
  void merge() = delete;
  void rehash() = delete;

 private:
  template <class Change>
  auto Grow(Change change) {
    absl::Cleanup give_up = [this] { new (static_cast<Table*>(this)) Table(); };
    auto result = change();
    std::move(give_up).Cancel();
    return result;
  }
};

template <class Key, class Value>
using HashMap = GuardedTable<absl::flat_hash_map<Key, Value>>;
template <class Key>
using HashSet = GuardedTable<absl::flat_hash_set<Key>>;

}  // namespace flownav::internal

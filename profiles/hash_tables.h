// The project's hash tables. Their order differs from run to run, so no result may depend on it.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"

namespace flownav::internal {

template <class Key, class Value>
using HashMap = absl::flat_hash_map<Key, Value>;
template <class Key>
using HashSet = absl::flat_hash_set<Key>;

}  // namespace flownav::internal

#include "nav/state/attachment_set.h"

#include <utility>

#include "nav/state/hasher.h"

namespace flownav::internal {

AttachmentSet::Contents& AttachmentSet::Edit() {
  if (state_.use_count() > 1) state_ = std::make_shared<Contents>(*state_);
  return *state_;
}

void AttachmentSet::Set(std::string_view key, std::string bytes) {
  const std::string name(key);
  Hasher hash;
  hash.Put(name);
  hash.Put(bytes);
  Contents& contents = Edit();
  Entry& entry = contents.entries[name];
  contents.digest += hash.Finish() - entry.hash;
  entry = {std::make_shared<const std::string>(std::move(bytes)), hash.Finish()};
}

bool AttachmentSet::Erase(std::string_view key) {
  if (!state_->entries.contains(key)) return false;
  Contents& contents = Edit();
  const auto entry = contents.entries.find(key);
  contents.digest -= entry->second.hash;
  contents.entries.erase(entry);
  return true;
}

std::shared_ptr<const std::string> AttachmentSet::Find(std::string_view key) const {
  const auto& entries = state_->entries;
  const auto found = entries.find(key);
  return found == entries.end() ? nullptr : found->second.bytes;
}

std::vector<std::string> AttachmentSet::List(std::string_view prefix) const {
  const auto& entries = state_->entries;
  std::vector<std::string> keys;
  for (auto next = entries.lower_bound(prefix);
       next != entries.end() && next->first.starts_with(prefix); ++next) {
    keys.push_back(next->first);
  }
  return keys;
}

}  // namespace flownav::internal

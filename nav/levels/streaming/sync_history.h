// What a streamer had written at each of its recent Syncs, so that a rollback costs only the chunks
// that it undid.
//
// Each Sync sets an attachment. Its bytes are always the same, so hashes and saves do not tell one
// Sync from another, but its address does, and a Restore brings the address back.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "nav/levels/streaming/tiling.h"
#include "nav/state/attachment_set.h"

namespace flownav::internal {

class SyncHistory {
 public:
  using Chunks = std::vector<LoadedChunk>;

  explicit SyncHistory(std::string key) : key_(std::move(key)) {}

  void Record(AttachmentSet& attachments, Chunks loaded) {
    attachments.Set(key_, "");
    std::erase_if(entries_, [](const Entry& entry) { return entry.mark.expired(); });
    if (entries_.size() == kMaxEntries) entries_.erase(entries_.begin());
    entries_.push_back({attachments.Find(key_), std::move(loaded)});
  }

  // Those of the last Sync, or null.
  const Chunks* Latest() const { return entries_.empty() ? nullptr : &entries_.back().loaded; }

  // Those that the world has now, or null if it is not as any remembered Sync left it.
  const Chunks* InWorld(const AttachmentSet& attachments) const {
    const std::shared_ptr<const std::string> mark = attachments.Find(key_);
    for (const Entry& entry : entries_) {
      if (mark != nullptr && entry.mark.lock() == mark) return &entry.loaded;
    }
    return nullptr;
  }

  void Forget() { entries_.clear(); }
  void RemoveFrom(AttachmentSet& attachments) const { attachments.Erase(key_); }

 private:
  // A game may keep snapshots by the thousand, but rolls back often only to the last few.
  static constexpr size_t kMaxEntries = 64;

  struct Entry {
    std::weak_ptr<const std::string> mark;  // It expires with the last snapshot that has it.
    Chunks loaded;
  };

  std::string key_;
  std::vector<Entry> entries_;
};

}  // namespace flownav::internal

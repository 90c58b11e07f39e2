#include "nav/crowd/agent_index.h"

#include <utility>

namespace flownav::internal {

void AgentIndex::Clear() {
  links_.clear();
  std::fill(heads_.begin(), heads_.end(), kEnd);
  counts_ = {};
  levels_ = 0;
}

void AgentIndex::Place(uint32_t slot, Disc disc) {
  Remove(slot);
  if (heads_.size() < links_.size()) {
    heads_.assign(2 * std::bit_ceil(links_.size()), kEnd);
    bucket_shift_ = 32 - std::countr_zero(heads_.size());
    for (uint32_t other = 0; other < links_.size(); ++other) {
      if (links_[other].block != kEnd) Chain(other);
    }
  }
  const int level = LevelOf(disc.radius);
  ++counts_[level];
  levels_ |= uint32_t{1} << level;
  links_[slot].block = BlockKey(level, BlockAt(level, disc.center));
  Chain(slot);
}

void AgentIndex::Remove(uint32_t slot) {
  if (slot >= links_.size()) links_.resize(slot + 1);
  const Link link = std::exchange(links_[slot], {});
  if (link.block == kEnd) return;
  (link.previous == kEnd ? heads_[BucketOf(link.block)] : links_[link.previous].next) = link.next;
  if (link.next != kEnd) links_[link.next].previous = link.previous;
  const uint32_t level = link.block >> kLevelShift;
  if (--counts_[level] == 0) levels_ &= ~(uint32_t{1} << level);
}

void AgentIndex::Chain(uint32_t slot) {
  Link& link = links_[slot];
  link.previous = kEnd;
  link.next = std::exchange(heads_[BucketOf(link.block)], slot);
  if (link.next != kEnd) links_[link.next].previous = slot;
}

}  // namespace flownav::internal

// Finds a manager wherever it is moved to, for the parts that work on one and may outlive it.
#pragma once

#include <cstdint>
#include <memory>

#include "nav/state/attachment_set.h"

namespace flownav {
class NavigationManager;
}

namespace flownav::internal {

class WorldLink {
 public:
  // The world keeps this up to date.
  struct Target {
    NavigationManager* manager = nullptr;
    uint64_t restores = 0;
  };

  explicit WorldLink(NavigationManager& world);

  // Null once the world is gone.
  NavigationManager* get() const { return target_->manager; }
  // Rises with each Restore, after which whatever was written to the world may have been undone.
  uint64_t restores() const { return target_->restores; }

 private:
  std::shared_ptr<const Target> target_;
};

AttachmentSet& AttachmentsOf(NavigationManager& world);

}  // namespace flownav::internal

// Named bytes that are saved, hashed and rolled back with a world. A layer that is built on the
// core, such as flownav::world3d, keeps its state here, and so may a game.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace flownav {
namespace internal {
class AttachmentSet;
}

// Keys that start with "flownav." are the library's own.
class Attachments {
 public:
  explicit Attachments(internal::AttachmentSet& set) : set_(set) {}
  Attachments(const Attachments&) = delete;
  Attachments& operator=(const Attachments&) = delete;

  void Set(std::string_view key, std::string bytes);
  // Returns whether it was there.
  bool Erase(std::string_view key);

  // Null if there is none. The pointer stays the same until the key is set again, also across a
  // Restore, so comparing pointers tells what a rollback changed.
  std::shared_ptr<const std::string> Find(std::string_view key) const;
  // The keys that start with `prefix`, in byte order.
  std::vector<std::string> List(std::string_view prefix = {}) const;

  // Rises with every change, also one that a Restore makes.
  uint64_t revision() const;

 private:
  internal::AttachmentSet& set_;
};

}  // namespace flownav

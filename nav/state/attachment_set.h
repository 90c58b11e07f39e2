// Named bytes that are saved, hashed and rolled back with a world. The parts that are built on the
// core, such as the 3D layer, keep their state here, so the core need not know its form.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace flownav::internal {

class AttachmentSet {
 public:
  struct Entry {
    std::shared_ptr<const std::string> bytes;
    uint64_t hash = 0;  // Of the key and the bytes.
  };
  struct Contents {
    std::map<std::string, Entry, std::less<>> entries;
    uint64_t digest = 0;  // The sum of their hashes.
  };
  // Everything that a snapshot keeps. It is copied before it is changed while one does.
  using State = std::shared_ptr<Contents>;

  void Set(std::string_view key, std::string bytes);
  // Returns whether it was there.
  bool Erase(std::string_view key);

  // Null if there is none. The pointer stays the same until the key is set again, also across a
  // Restore, so comparing pointers tells what a rollback changed.
  std::shared_ptr<const std::string> Find(std::string_view key) const;
  // The keys that start with `prefix`, in byte order.
  std::vector<std::string> List(std::string_view prefix = {}) const;

  const Contents& contents() const { return *state_; }
  const State& state() const { return state_; }
  void Restore(const State& state) { state_ = state; }

 private:
  Contents& Edit();

  State state_ = std::make_shared<Contents>();
};

// This key is set while a scene has 3D colliders, which the core cannot remove.
inline std::string SceneWithCollidersKey(std::string_view scene) {
  return std::string("flownav.scene/").append(scene);
}

}  // namespace flownav::internal

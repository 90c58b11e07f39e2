// The attachments of a world.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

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
  bool Erase(std::string_view key);

  const Contents& contents() const { return *state_; }
  const State& state() const { return state_; }
  void Restore(const State& state);
  uint64_t revision() const { return revision_; }

 private:
  Contents& Edit();

  State state_ = std::make_shared<Contents>();
  uint64_t revision_ = 0;
};

}  // namespace flownav::internal

// The target for saves. A checksum would turn away nearly every mutation, so the input is the
// sections alone, and is sealed here. A part with a longer name than a tag is an attachment.
#include <string>

#include "nav/state/envelope.h"
#include "nav/world_link.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/targets.h"

namespace flownav::fuzz {

bool FuzzSave(std::string_view input) {
  constexpr size_t kTagSize = 4;
  const Parts parts = SplitParts(input);
  // The first part tries the envelope itself.
  Accepted(NavigationManager::Load(parts.first).status());

  internal::Envelope envelope;
  for (const auto& [name, bytes] : parts.named) {
    if (name.size() == kTagSize) envelope.sections.push_back({name, bytes});
  }
  absl::StatusOr<NavigationManager> world = NavigationManager::Load(internal::Seal(envelope));
  if (!Accepted(world.status())) {
    Require(absl::IsDataLoss(world.status()), "a bad save is DataLoss", world.status().ToString());
    return false;
  }
  for (const auto& [name, bytes] : parts.named) {
    if (name.size() > kTagSize) internal::AttachmentsOf(*world).Set(name, std::string(bytes));
  }
  CheckPlay(*world);
  return true;
}

std::string SaveAsParts(std::string_view save) {
  std::string input = internal::Seal({});
  const auto add = [&](std::string_view name, std::string_view bytes) {
    input.append(kPartMark).append(name).append("\n").append(bytes);
  };

  // World3d's records become parts, so that they can change in length.
  NavigationManager world = Must(NavigationManager::Load(save), "a seed's save loads");
  for (const std::string& key : internal::AttachmentsOf(world).List("flownav.")) {
    add(key, *internal::AttachmentsOf(world).Find(key));
    internal::AttachmentsOf(world).Erase(key);
  }
  const std::string rest = world.Save();
  const internal::Envelope envelope = Must(internal::Unseal(rest), "a save can be unsealed");
  for (const auto& [tag, bytes] : envelope.sections) add(tag, bytes);
  return input;
}

}  // namespace flownav::fuzz

// The target for saves. A checksum would turn away nearly every mutation, so the input is the
// sections alone, and is sealed here. A part with a longer name than a tag is an attachment.
// The first part is an empty save, which gives the format version.
#include <string>

#include "nav/state/envelope.h"
#include "nav/world_link.h"
#include "tests/fuzz/checks.h"
#include "tests/fuzz/parts.h"
#include "tests/fuzz/targets.h"

namespace flownav::fuzz {
namespace {

constexpr size_t kTagSize = 4;

std::string AsPart(std::string_view name, std::string_view bytes) {
  return std::string(kPartMark).append(name).append("\n").append(bytes);
}

}  // namespace

std::string PartsAsSave(std::string_view input) {
  const Parts parts = SplitParts(input);
  internal::Envelope envelope = {
      internal::Unseal(parts.first).value_or(internal::Envelope{}).version};
  for (const auto& [name, bytes] : parts.named) {
    if (name.size() == kTagSize) envelope.sections.push_back({name, bytes});
  }
  return internal::Seal(envelope);
}

bool FuzzSave(std::string_view input) {
  const Parts parts = SplitParts(input);
  // The first part tries the envelope itself.
  Accepted(NavigationManager::Load(parts.first).status());

  absl::StatusOr<NavigationManager> world = NavigationManager::Load(PartsAsSave(input));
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

std::string SectionsAsParts(std::string_view save) {
  const internal::Envelope envelope = Must(internal::Unseal(save), "a save can be unsealed");
  std::string input = internal::Seal({envelope.version});
  for (const auto& [tag, bytes] : envelope.sections) input += AsPart(tag, bytes);
  return input;
}

std::string SaveAsParts(std::string_view save) {
  // World3d's records become parts, so that they can change in length.
  std::string records;
  NavigationManager world = Must(NavigationManager::Load(save), "a seed's save loads");
  for (const std::string& key : internal::AttachmentsOf(world).List("flownav.")) {
    records += AsPart(key, *internal::AttachmentsOf(world).Find(key));
    internal::AttachmentsOf(world).Erase(key);
  }
  return SectionsAsParts(world.Save()) + records;
}

}  // namespace flownav::fuzz

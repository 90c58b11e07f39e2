// What lets a layer above the core keep its state in a world, and keep track of that world.
#include <optional>
#include <utility>

#include "gmock/gmock.h"
#include "nav/state/attachment_set.h"
#include "nav/world_link.h"
#include "tests/nav/state/worlds.h"

namespace flownav::test {
namespace {

using testing::ElementsAre;

TEST(AttachmentsTest, TheyAreListedByPrefixInByteOrder) {
  NavigationManager world = OpenWorld(8, 8);
  for (const char* key : {"b/2", "c", "b/10", "a", "b"})
    internal::AttachmentsOf(world).Set(key, key);
  EXPECT_THAT(internal::AttachmentsOf(world).List("b/"), ElementsAre("b/10", "b/2"));
  EXPECT_TRUE(internal::AttachmentsOf(world).Erase("b"));
  EXPECT_FALSE(internal::AttachmentsOf(world).Erase("b"));
  EXPECT_EQ(internal::AttachmentsOf(world).Find("b"), nullptr);
  EXPECT_THAT(internal::AttachmentsOf(world).List(), ElementsAre("a", "b/10", "b/2", "c"));
}

TEST(AttachmentsTest, PointersTellWhatARollbackChanged) {
  NavigationManager world = OpenWorld(8, 8);
  internal::AttachmentSet& attachments = internal::AttachmentsOf(world);
  attachments.Set("kept", "1");
  attachments.Set("changed", "2");
  const auto kept = attachments.Find("kept");
  const auto changed = attachments.Find("changed");
  const WorldSnapshot snapshot = world.Snapshot();
  attachments.Set("changed", "2");
  attachments.Set("new", "3");
  EXPECT_NE(attachments.Find("changed"), changed);

  ASSERT_OK(world.Restore(snapshot));
  EXPECT_EQ(attachments.Find("kept"), kept);
  EXPECT_EQ(attachments.Find("changed"), changed);
  EXPECT_EQ(attachments.Find("new"), nullptr);
}

TEST(WorldLinkTest, ItFollowsItsWorldUntilThatIsGone) {
  NavigationManager first = OpenWorld(8, 8);
  const internal::WorldLink link(first);
  EXPECT_EQ(link.get(), &first);
  std::optional<NavigationManager> second(std::move(first));
  EXPECT_EQ(link.get(), &*second);
  ASSERT_OK(second->Restore(second->Snapshot()));
  EXPECT_EQ(link.restores(), 1u);

  *second = OpenWorld(4, 4);
  EXPECT_EQ(link.get(), nullptr);
  const internal::WorldLink next(*second);
  second.reset();
  EXPECT_EQ(next.get(), nullptr);
}

}  // namespace
}  // namespace flownav::test

#include "nav/service/commands/write_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/nav/levels/formats/scratch_folder.h"
#include "tests/support/expect.h"

namespace flownav::test {
namespace {

using service::WriteFileAtomically;

TEST(WriteFileTest, ReplacingAFileKeepsLinksAndPermissions) {
  const ScratchFolder folder;
  const std::string real = folder.Write("real", "old");
  const auto mode = std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;
  std::filesystem::permissions(real, mode);
  std::filesystem::create_symlink(real, folder.PathOf("link"));

  ASSERT_OK(WriteFileAtomically(folder.PathOf("link"), "new"));
  EXPECT_EQ(folder.Read("real"), "new");
  EXPECT_EQ(std::filesystem::status(real).permissions(), mode);
  EXPECT_EQ(folder.CountFiles(), 2);
}

TEST(WriteFileTest, AWriteThatFailsHalfwayKeepsTheOldFileAndLeavesNoDraft) {
  const ScratchFolder folder;
  const std::string path = folder.Write("a", "old");
  // A limit on the size of files stands in for a full disk.
  rlimit before = {};
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &before), 0);
  const rlimit small = {.rlim_cur = 8, .rlim_max = before.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &small), 0);
  const absl::Status status = WriteFileAtomically(path, std::string(100, 'x'));
  setrlimit(RLIMIT_FSIZE, &before);
  std::signal(SIGXFSZ, handler);

  EXPECT_TRUE(Fails(status, absl::StatusCode::kUnavailable, path));
  EXPECT_EQ(folder.Read("a"), "old");
  EXPECT_EQ(folder.CountFiles(), 1);
}

TEST(WriteFileTest, AKillHalfwayKeepsTheOldFileAndLeavesNoDraftForGood) {
  const ScratchFolder folder;
  const std::string path = folder.Write("a", "old");
  const std::string bytes(100, 'x');
  const pid_t writer = fork();
  if (writer == 0) {
    const rlimit small = {.rlim_cur = 8, .rlim_max = 8};
    setrlimit(RLIMIT_FSIZE, &small);
    std::signal(SIGXFSZ, [](int /*number*/) { raise(SIGKILL); });
    _exit(WriteFileAtomically(path, bytes).ok() ? 0 : 1);
  }
  int status = 0;
  waitpid(writer, &status, 0);
  ASSERT_TRUE(WIFSIGNALED(status));
  EXPECT_EQ(folder.Read("a"), "old");
  ASSERT_OK(WriteFileAtomically(folder.PathOf("b"), "new"));
  EXPECT_EQ(folder.CountFiles(), 2);
}

TEST(WriteFileTest, ADraftIsRemovedOnlyOnceItsWriterIsGone) {
  const ScratchFolder folder;
  const std::string draft = folder.Write(".flownav-7-0.tmp", "half");
  folder.Write("notes.tmp", "mine");
  const int writer = open(draft.c_str(), O_WRONLY);
  ASSERT_EQ(flock(writer, LOCK_EX), 0);
  ASSERT_OK(WriteFileAtomically(folder.PathOf("a"), "new"));
  EXPECT_EQ(folder.CountFiles(), 3);
  close(writer);
  ASSERT_OK(WriteFileAtomically(folder.PathOf("a"), "newer"));
  EXPECT_FALSE(std::filesystem::exists(draft));
  EXPECT_EQ(folder.Read("notes.tmp"), "mine");
}

TEST(WriteFileTest, APipeIsWrittenToAndNotReplaced) {
  const ScratchFolder folder;
  const std::string path = folder.PathOf("pipe");
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  const int reader = open(path.c_str(), O_RDONLY | O_NONBLOCK);
  ASSERT_GE(reader, 0);
  EXPECT_OK(WriteFileAtomically(path, "abc"));
  char bytes[8] = {};
  EXPECT_EQ(read(reader, bytes, sizeof bytes), 3);
  close(reader);
  EXPECT_TRUE(std::filesystem::is_fifo(path));
}

TEST(WriteFileTest, AMissingFolderIsNamed) {
  const ScratchFolder folder;
  EXPECT_TRUE(Fails(WriteFileAtomically(folder.PathOf("gone/a.png"), "x"),
                    absl::StatusCode::kUnavailable, "gone/a.png: cannot write it: No such file"));
}

}  // namespace
}  // namespace flownav::test

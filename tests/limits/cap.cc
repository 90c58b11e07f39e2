#include "tests/limits/cap.h"

#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <fstream>

namespace flownav::test {
namespace {

// An exception must end the child, and not go back to the test that it is a copy of.
[[noreturn]] void RunChild(Cap cap, const std::function<std::string()>& call, int out) noexcept {
  close(STDERR_FILENO);  // Its last words would look like a failure of the test.
  Impose(cap, getpid());
  const std::string text = call();
  _exit(write(out, text.data(), text.size()) < 0 ? 1 : 0);
}

}  // namespace

void Impose(Cap cap, pid_t process) {
  rlim_t pages = 0;
  std::ifstream("/proc/" + std::to_string(process) + "/statm") >> pages;
  const rlim_t bytes = pages * sysconf(_SC_PAGESIZE) + (static_cast<rlim_t>(cap.mebibytes) << 20);
  const auto seconds = static_cast<rlim_t>(cap.seconds);
  const rlimit memory = {bytes, bytes};
  const rlimit time = {seconds, seconds + 1};
  const rlimit no_core_file = {0, 0};
  if (pages == 0 || prlimit(process, RLIMIT_AS, &memory, nullptr) != 0 ||
      prlimit(process, RLIMIT_CPU, &time, nullptr) != 0 ||
      prlimit(process, RLIMIT_CORE, &no_core_file, nullptr) != 0) {
    std::abort();
  }
}

std::string Capped(Cap cap, const std::function<std::string()>& call) {
  std::array<int, 2> ends = {};
  EXPECT_EQ(pipe(ends.data()), 0);
  const pid_t child = fork();
  if (child == 0) RunChild(cap, call, ends[1]);
  close(ends[1]);
  std::string text;
  for (char next = 0; read(ends[0], &next, 1) == 1;) text += next;
  close(ends[0]);
  int status = 0;
  waitpid(child, &status, 0);
  return WIFSIGNALED(status) ? std::string("died: ") + strsignal(WTERMSIG(status)) : text;
}

}  // namespace flownav::test

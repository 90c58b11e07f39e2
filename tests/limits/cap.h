// Caps on memory and processor time that the kernel enforces. A refusal that comes under them did
// not do the work first.
#pragma once

#include <sys/types.h>

#include <functional>
#include <string>

namespace flownav::test {

struct Cap {
  int mebibytes = 16;  // Of address space, beyond what the process already has.
  int seconds = 2;
};

void Impose(Cap cap, pid_t process);

// Runs `call` in a child process under `cap`. Returns what it returned, or how the child died.
std::string Capped(Cap cap, const std::function<std::string()>& call);

}  // namespace flownav::test

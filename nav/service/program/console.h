#pragma once

#include <iosfwd>

namespace flownav::service {

// The program's streams. They are passed in so that tests can run it without a process.
struct Console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  bool err_is_terminal = false;
};

}  // namespace flownav::service

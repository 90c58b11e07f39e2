#include <unistd.h>

#include <exception>
#include <iostream>

#include "nav/service/program/program.h"

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);  // Or standard input is read a byte at a time.
  try {
    return flownav::service::RunProgram({argv + 1, argv + argc},
                                        {.in = std::cin,
                                         .out = std::cout,
                                         .err = std::cerr,
                                         .err_is_terminal = isatty(STDERR_FILENO) != 0});
  } catch (const std::bad_alloc&) {
    std::cerr << "flownav: out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << "flownav: " << error.what() << '\n';
  }
  return flownav::service::kExitFailure;
}

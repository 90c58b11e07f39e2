#include <unistd.h>

#include <iostream>

#include "bench/program/program.h"

int main(int argc, char** argv) {
  return flownav::bench::RunBench({argv + 1, argv + argc},
                                  {std::cin, std::cout, std::cerr, isatty(STDERR_FILENO) == 1});
}

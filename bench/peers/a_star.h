// The yardstick for a first sample: A* on a binary heap, which finds one route and no field.
#pragma once

#include <cstdint>
#include <vector>

#include "bench/peers/step_table.h"

namespace flownav::bench {

class AStar {
 public:
  // `table` must outlive this.
  explicit AStar(const StepTable& table);

  // What a field to `goal` holds at `from`. Call Reset, which need not be timed, before the next.
  uint32_t Distance(Cell from, Cell goal);
  void Reset();

 private:
  const StepTable& table_;
  std::vector<uint32_t> distances_;
  std::vector<uint32_t> touched_;
};

}  // namespace flownav::bench

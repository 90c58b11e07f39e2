// Where the time of a tick went.
#pragma once

namespace flownav {

// Seconds on the wall clock, over all the substeps of one Step. They differ from run to run, so
// never feed them to a simulation.
struct TickTimes {
  double orders = 0;    // Noticing edits, and reviewing orders and those at rest.
  double routes = 0;    // Finding the way on for each agent. All searching and solving is here.
  double aims = 0;      // Turning each way into a wanted velocity.
  double steering = 0;  // Finding neighbours, and avoiding them and the walls.
  double contact = 0;   // Parting agents that overlap.
  double arrival = 0;   // Making the moves, and deciding who has arrived or is stuck.
  double sensors = 0;
  double total = 0;    // The sum of those, and of `vision`.
  double traffic = 0;  // The part of `routes` that went on new prices, and on the fields for them.
  double vision = 0;
};

}  // namespace flownav

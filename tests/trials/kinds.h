// The kinds of scene. To add one, write its generator in a file of its own and give it a row here.
#pragma once

#include <string_view>

#include "tests/support/random.h"
#include "tests/trials/maps.h"
#include "tests/trials/stage.h"

namespace flownav::trials {

Scene DrawLoneScene(test::Random& random, Stage& stage);
Scene DrawEditsScene(test::Random& random, Stage& stage);
Scene DrawGroupScene(test::Random& random, Stage& stage);
Scene DrawCrowdScene(test::Random& random, Stage& stage);
Scene DrawFormationScene(test::Random& random, Stage& stage);
Scene DrawFarScene(test::Random& random, Stage& stage);
Scene DrawFloodScene(test::Random& random, Stage& stage);
Scene DrawRangeScene(test::Random& random, Stage& stage);
Scene DrawVolleyScene(test::Random& random, Stage& stage);
Scene DrawChaseScene(test::Random& random, Stage& stage);
Scene DrawSiegeScene(test::Random& random, Stage& stage);

struct Kind {
  std::string_view name;
  Scene (*draw)(test::Random&, Stage&);
  MapChoice maps;
  int scenes_per_map;
  int per_thousand;  // Its scenes for each thousand lone trips, when all kinds are played.
  int percent_played_twice;
};

// A kind's place in the table is part of its scenes' seeds, so new kinds go at the end.
inline constexpr Kind kKinds[] = {
    {"lone", DrawLoneScene, MapChoice::kAny, 40, 1000, 1},
    {"edits", DrawEditsScene, MapChoice::kSmall, 10, 100, 10},
    {"group", DrawGroupScene, MapChoice::kOrdinary, 2, 10, 25},
    {"far", DrawFarScene, MapChoice::kWide, 10, 20, 25},
    {"far_group", DrawGroupScene, MapChoice::kWide, 2, 1, 50},
    {"flood", DrawFloodScene, MapChoice::kWide, 1, 1, 50},
    {"crowd", DrawCrowdScene, MapChoice::kSmall, 2, 2, 5},
    {"formation", DrawFormationScene, MapChoice::kSmall, 2, 5, 25},
    {"range", DrawRangeScene, MapChoice::kSmall, 10, 100, 10},
    {"volley", DrawVolleyScene, MapChoice::kOrdinary, 2, 5, 25},
    {"chase", DrawChaseScene, MapChoice::kOrdinary, 5, 20, 25},
    {"siege", DrawSiegeScene, MapChoice::kSmall, 10, 50, 25},
};

}  // namespace flownav::trials

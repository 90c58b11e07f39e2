flownav_add_test(footprints_test
  SOURCES collision_test.cc coverage_test.cc decks_test.cc obstacles_test.cc shapes_test.cc
          views_test.cc
  LIBRARIES flownav_test_support)

flownav_add_test(rays_test
  SOURCES cell_rays_test.cc listing_test.cc movement_rays_test.cc sight_test.cc
  LIBRARIES flownav_test_support)

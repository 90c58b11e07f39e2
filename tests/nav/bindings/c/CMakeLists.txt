set(header ${flownav_SOURCE_DIR}/include/flownav/flownav_c.h)

flownav_add_test(c_api_test LIBRARIES flownav::c flownav::formats flownav::world3d Threads::Threads
                 SOURCES agent_calls_test.cc agents_test.cc colliders_test.cc fields_test.cc
                         geometry_test.cc layout_test.cc links_test.cc maps_test.cc misuse_test.cc
                         obstacles_test.cc physics_export_test.cc profiles_test.cc threads_test.cc
                         tile_layers_test.cc vision_test.cc worlds_test.cc)

# The C API on the core alone. Without optimisation, no use of a missing part can be dropped.
get_target_property(c_api_sources flownav_c SOURCES)
get_target_property(c_api_options flownav_c COMPILE_OPTIONS)
flownav_add_test(c_api_bare_test SOURCES bare_test.cc ${c_api_sources} LIBRARIES flownav::flownav)
target_compile_definitions(c_api_bare_test PRIVATE FLOWNAV_HAS_FORMATS=0 FLOWNAV_HAS_WORLD3D=0)
target_compile_options(c_api_bare_test PRIVATE ${c_api_options} -O0)

# It replaces operator new, which sanitizers need for themselves.
flownav_add_test(c_api_memory_test SOURCES memory_test.cc LIBRARIES flownav::c LABELS slow)

if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
  add_test(NAME c_api_exports
           COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.sh $<TARGET_FILE:flownav_c> ${header})
endif()

if(FLOWNAV_BUILD_PROGRAM)
  add_executable(scene_cpp one_scene/scene.cc)
  flownav_configure_test(scene_cpp -O0)
  target_link_libraries(scene_cpp PRIVATE flownav::flownav)
  flownav_add_c_program(scene_c one_scene/scene.c)
  add_test(NAME one_hash
           COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/one_scene/one_hash_test.py
                   $<TARGET_FILE:scene_cpp> $<TARGET_FILE:scene_c> $<TARGET_FILE:flownav>)
endif()

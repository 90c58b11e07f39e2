if(NOT FLOWNAV_BUILD_PROGRAM)
  return()
endif()

# Labelled because .NET cannot load a library that was built with sanitizers.
add_test(NAME csharp_package
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run.sh test $<TARGET_FILE:flownav_c>
                 $<TARGET_FILE:game_loop> $<TARGET_FILE:scene_cpp>)
set_tests_properties(csharp_package PROPERTIES LABELS slow SKIP_RETURN_CODE 77)

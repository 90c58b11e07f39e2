if(Python3_VERSION VERSION_LESS 3.11)
  message(STATUS "The Python package is not tested, for lack of Python 3.11")
  return()
endif()

# Labelled because Python cannot load a library that was built with sanitizers.
add_test(NAME python_package
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/unpacked.sh ${Python3_EXECUTABLE}
                 $<TARGET_FILE:flownav_c> $<TARGET_FILE:game_loop>)
set_tests_properties(python_package PROPERTIES LABELS slow)

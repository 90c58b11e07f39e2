# What ./dev adds for those who work on flownav: ccache and the mold linker, where they are installed.
option(FLOWNAV_QUICK_REBUILDS "Compile through ccache and link with mold, if they are there" OFF)
if(NOT FLOWNAV_QUICK_REBUILDS)
  return()
endif()

find_program(FLOWNAV_CCACHE ccache)
if(FLOWNAV_CCACHE)
  # Checkouts in different folders share their objects, so no object may depend on the folder.
  # ccache takes it out of the command line, and the compiler out of __FILE__ and debug information.
  # A test that needs the folder gets it from tests/support/paths.h.
  foreach(language C CXX)
    set(CMAKE_${language}_COMPILER_LAUNCHER
        env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${FLOWNAV_CCACHE})
  endforeach()
  add_compile_options(-ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold FLOWNAV_HAS_MOLD)
if(FLOWNAV_HAS_MOLD)
  add_link_options(-fuse-ld=mold)
endif()

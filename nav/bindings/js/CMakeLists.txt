# The C API as a WebAssembly module with no script of Emscripten's: src/instance.ts runs it.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/src/generated/exports.txt)
file(CONFIGURE OUTPUT empty.c CONTENT "")
add_executable(flownav_wasm ${CMAKE_CURRENT_BINARY_DIR}/empty.c)
target_link_libraries(flownav_wasm PRIVATE flownav::c)
set_target_properties(flownav_wasm PROPERTIES SUFFIX .wasm LINKER_LANGUAGE CXX
                      OUTPUT_NAME $<IF:$<BOOL:${FLOWNAV_BUILD_FORMATS}>,maps,flownav>
                      LINK_DEPENDS ${exports})
# The stack comes first in memory, so that overflowing it traps and overwrites nothing. Addresses
# stay below 2 GiB, where JavaScript takes them for positive.
target_link_options(flownav_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0
                    -sEXPORTED_FUNCTIONS=@${exports} -sMAXIMUM_MEMORY=2GB LINKER:--stack-first)
# package.sh optimises the module, for which it needs the names of the functions.
target_link_options(flownav_wasm PRIVATE --profiling-funcs LINKER:--no-demangle)

# All else is compiled for size.
get_target_property(kernels flownav_core SOURCES)
list(FILTER kernels INCLUDE REGEX "_kernel\\.cc$")
set_property(SOURCE ${kernels} TARGET_DIRECTORY flownav_core APPEND PROPERTY COMPILE_OPTIONS -Os)

# Where nothing is caught, clean-ups would serve only a world that has run out of memory, which is
# never used again. Boost.Geometry must still be able to throw.
target_compile_options(flownav_core PRIVATE -fno-exceptions)
if(FLOWNAV_BUILD_WORLD3D)
  target_compile_options(flownav_world3d PRIVATE -fignore-exceptions)
endif()
# Without the readers, only errors.cc has a catch that can be reached. It is compiled here instead.
if(NOT FLOWNAV_BUILD_FORMATS)
  target_compile_options(flownav_c PRIVATE -fignore-exceptions)
  set_property(SOURCE ../c/errors.cc TARGET_DIRECTORY flownav_c PROPERTY HEADER_FILE_ONLY ON)
  target_sources(flownav_wasm PRIVATE ../c/errors.cc)
  target_link_libraries(flownav_wasm PRIVATE flownav::flownav)
  flownav_configure(flownav_wasm)
endif()
# After -fno-exceptions, Emscripten turns to a kind of longjmp that -fwasm-exceptions refuses.
foreach(target flownav_core hwy)
  target_compile_options(${target} PRIVATE -sSUPPORT_LONGJMP=wasm)
endforeach()

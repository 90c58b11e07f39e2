file(GLOB c_api_sources CONFIGURE_DEPENDS *.cc)
if(EMSCRIPTEN)
  flownav_add_library(flownav_c c ${c_api_sources})  # It is linked into the module.
else()
  flownav_add_library(flownav_c c SHARED ${c_api_sources})
endif()
# The SONAME changes only with a break of the ABI. Its users need no C++ compiler.
set_target_properties(flownav_c PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 SOVERSION 1
                      DEFINE_SYMBOL FLOWNAV_BUILDING_C_API INTERFACE_COMPILE_FEATURES "")
target_link_libraries(flownav_c PRIVATE flownav::flownav)
foreach(part formats world3d)
  string(TOUPPER ${part} name)
  if(FLOWNAV_BUILD_${name})
    target_link_libraries(flownav_c PRIVATE flownav::${part})
  endif()
  target_compile_definitions(flownav_c PRIVATE FLOWNAV_HAS_${name}=$<BOOL:${FLOWNAV_BUILD_${name}}>)
endforeach()
# Without a part, the helpers of its calls are left with no caller.
target_compile_options(flownav_c PRIVATE
                       $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-unneeded-internal-declaration>)
# It must catch exceptions even in a game that is built without them.
if(NOT EMSCRIPTEN)
  target_compile_options(flownav_c PRIVATE $<IF:$<BOOL:${MSVC}>,/EHs,-fexceptions>)
endif()

# Hidden visibility alone would still export the standard library's templates.
if(APPLE)
  target_link_options(flownav_c PRIVATE "LINKER:-exported_symbol,_flownav_*")
elseif(WIN32)
  # The names are MSVC's from any compiler, so that a binding or a project has one to look for.
  set_target_properties(flownav_c PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib)
elseif(NOT EMSCRIPTEN)
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(flownav_c PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(flownav_c PROPERTIES LINK_DEPENDS ${exports})
endif()

# flownav_embed(<output> <file>...)
#
# Writes the definition of FindAsset in assets.h. It does so while configuring, so that tools which
# read compile_commands.json find the source without a build.
function(flownav_embed output)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(cases "")
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    file(SIZE ${file} size)
    file(READ ${file} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND cases "  if (name == \"${name}\") return std::string_view(\"${bytes}\", ${size});\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} @ONLY CONTENT [[
#include "nav/service/http/assets.h"

std::optional<std::string_view> flownav::service::FindAsset(std::string_view name) {
@cases@  return std::nullopt;
}
]])
endfunction()

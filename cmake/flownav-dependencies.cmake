# The packages that each static library needs of whoever links it, as arguments to find_package.
# Both the build and the installed package read this.
set(flownav_core_packages "absl" "hwy 1.0 CONFIG" "spdlog" "ZLIB")
set(flownav_formats_packages "EXPAT 2.4" "PNG" "zstd CONFIG")
set(flownav_tbb_packages "TBB")

# Looks for the packages that follow `result`, and sets it to the names of those not found.
function(flownav_find_packages result)
  set(missing "")
  foreach(package IN LISTS ARGN)
    separate_arguments(package)
    find_package(${package} QUIET)
    list(GET package 0 name)
    if(NOT ${name}_FOUND)
      list(APPEND missing ${name})
    endif()
  endforeach()
  list(JOIN missing ", " missing)
  set(${result} "${missing}" PARENT_SCOPE)
endfunction()

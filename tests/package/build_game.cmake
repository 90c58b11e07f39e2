function(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${SCRATCH})
set(configure ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR}/game -B ${SCRATCH}/game -G ${GENERATOR}
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})

if(WAY STREQUAL "installed")
  run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${SCRATCH}/first)
  # Moved, so that a path written into the package would show.
  file(RENAME ${SCRATCH}/first ${SCRATCH}/prefix)
  if(HAS_PROGRAM)
    run(${SCRATCH}/prefix/bin/flownav --version)
  endif()
  run(${configure} -DCMAKE_PREFIX_PATH=${SCRATCH}/prefix)
else()
  # As on a machine that has only what the libraries need.
  foreach(package CLI11 GTest benchmark)
    list(APPEND configure -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
  endforeach()
  # One translation unit for each library takes a fraction of the time.
  run(${configure} --no-warn-unused-cli -DFLOWNAV_SOURCE=${SOURCE} -DCMAKE_UNITY_BUILD=ON
      -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)
endif()

run(${CMAKE_COMMAND} --build ${SCRATCH}/game)
run(${CMAKE_COMMAND} --build ${SCRATCH}/game --target play)
file(REMOVE_RECURSE ${SCRATCH})

set(generator ${flownav_SOURCE_DIR}/nav/bindings/generate)

add_test(NAME bindings_are_current COMMAND Python3::Interpreter -B ${generator}/generate.py --check)

add_test(NAME bindings_generator
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/generator_test.py)
set_tests_properties(bindings_generator PROPERTIES
                     ENVIRONMENT "PYTHONPATH=${generator};CC=${CMAKE_C_COMPILER}")

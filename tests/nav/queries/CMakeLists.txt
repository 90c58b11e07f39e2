# It replaces operator new, so it is a program of its own.
flownav_add_test(filling_test SOURCES filling_test.cc LIBRARIES flownav::world3d)

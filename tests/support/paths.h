// Where the checkout and the built program are. CMake writes the definitions to a source of their
// own, so that every other object is the same in any checkout and a compiler cache can share it.
#pragma once

namespace flownav::test {

// Absolute, without a slash at its end.
const char* SourceFolder();

// The flownav program, or an empty string in a build without it.
const char* ProgramPath();

}  // namespace flownav::test

#!/usr/bin/env bash
# Builds the C# binding and its tests, and runs them on an ordinary build of the shared library.
#
# Usage: run.sh test LIBRARY GAME_LOOP SCENE   Those two programs give C++'s hashes.
#        run.sh read_agents LIBRARY            The benchmark.
#        run.sh lint                           The compiler's analysers, and the formatter.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=packaging/tools.sh
source "$here/../../../../packaging/tools.sh"
# shellcheck source=tests/nav/bindings/csharp/build.sh
source "$here/build.sh"

if [[ $1 == test ]] && ! has dotnet && ! has micromamba; then
  echo "Skipped: this needs the .NET 8 SDK, or micromamba to install it"
  exit 77
fi
install_dotnet
build_tests "$root/build/csharp/tests"

if (($# > 1)); then
  LD_LIBRARY_PATH=$(dirname "$2")
  export LD_LIBRARY_PATH
fi
case $1 in
  test)
    dotnet "$tests"
    diff <("$3") <(dotnet "$tests" game_loop)
    diff <("$4") <(dotnet "$tests" scene)
    ;;
  lint)
    cd "$root"
    dotnet format whitespace --folder --verify-no-changes \
      --include nav/bindings/csharp tests/nav/bindings/csharp docs/examples bench
    ;;
  *) dotnet "$tests" "$1" ;;
esac

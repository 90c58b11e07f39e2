# shellcheck shell=bash
# Finds or installs the .NET SDK, for the scripts that build C#. It is sourced after tools.sh.

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_ROLL_FORWARD=Major

install_dotnet() {
  if has dotnet; then return; fi
  # shellcheck disable=SC2154
  local prefix=$root/build/tools/dotnet
  install_conda "$prefix" dotnet-sdk=8
  export DOTNET_ROOT=$prefix/lib/dotnet PATH=$prefix/lib/dotnet:$PATH
}

# dotnet_make build|pack PROJECT OUTPUT_FOLDER [OPTION]...
#
# Warnings are errors, nothing is written beside the sources, and no server is left running. The
# commit is not stamped on the assembly, or each new one would compile it again.
dotnet_make() {
  local verb=$1 project=$2 output=$3
  shift 3
  # The compiler ends too soon to gain from profiling itself.
  DOTNET_TieredPGO=0 dotnet "$verb" "$project" --configuration Release --artifacts-path "$output" --verbosity quiet \
    --disable-build-servers -warnaserror -maxcpucount:1 -p:EnableSourceControlManagerQueries=false \
    "$@" >&2
}

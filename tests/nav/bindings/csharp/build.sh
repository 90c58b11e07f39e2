# shellcheck shell=bash
# Builds the test program, with the example, the benchmark and the manual's snippets. It is sourced
# after tools.sh.

# shellcheck source=nav/bindings/csharp/dotnet.sh disable=SC2154
source "$root/nav/bindings/csharp/dotnet.sh"

# build_tests OUTPUT_FOLDER [OPTION]...
#
# Leaves the path of the program in $tests.
build_tests() {
  local output=$1 manual
  shift
  manual="using System; using Flownav;
public static class Manual { public static void SnippetsTest() {
$(awk '/^```/ { inside = $0 == "```csharp"; next } inside' "$root/docs/csharp.md")
} }"
  # It is written only when it differs, or every build would compile.
  mkdir -p "$output"
  cmp -s "$output/Manual.cs" - <<<"$manual" || echo "$manual" >"$output/Manual.cs"
  dotnet_make build "$root/tests/nav/bindings/csharp/Tests.csproj" "$output" \
    -p:Manual="$output/Manual.cs" "$@"
  # shellcheck disable=SC2034
  tests=$output/bin/Tests/release/Tests.dll
}

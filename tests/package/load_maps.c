// Reads lines of "FILE" or "FILE|ROOT", and prints for each the hash of that map, or the error. The
// names are not arguments, since Windows would pass those in its code page.
#include <flownav/flownav_c.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  char line[4096];
  while (fgets(line, sizeof line, stdin) != NULL) {
    flownav_map_options options;
    flownav_map_options_init(&options, sizeof options);
    const char* file = strtok(line, "|\n");
    options.root = strtok(NULL, "\n");

    flownav_world world;
    uint64_t hash = 0;
    const flownav_result result = flownav_world_load_map(file, &options, NULL, &world);
    if (result == FLOWNAV_OK) {
      flownav_world_hash(world, &hash);
      flownav_world_destroy(world);
      printf("hash %016" PRIx64 "\n", hash);
    } else {
      printf("%s %s\n", flownav_result_name(result), flownav_last_error());
    }
  }
  return 0;
}

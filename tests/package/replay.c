// Usage: replay IN OUT TICKS
//
// Loads the save IN, plays on, writes the save OUT and prints the hash. Each package's tests have
// the same program in their own language.
#include <flownav/flownav_c.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static char bytes[1 << 24];

static void Require(int holds, const char* fault) {
  if (holds) return;
  fprintf(stderr, "replay: %s\n", fault);
  exit(EXIT_FAILURE);
}

static void Check(flownav_result result) { Require(result == FLOWNAV_OK, flownav_last_error()); }

int main(int argc, char** argv) {
  Require(argc == 4, "it takes IN, OUT and TICKS");
  FILE* file = fopen(argv[1], "rb");
  Require(file != NULL, "IN cannot be opened");
  uint64_t size = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  flownav_world world;
  Check(flownav_world_load(bytes, size, NULL, &world));
  for (long ticks = strtol(argv[3], NULL, 10); ticks > 0; --ticks)
    Check(flownav_world_step(world, 0.05f));
  Check(flownav_world_save(world, bytes, sizeof bytes, &size));

  file = fopen(argv[2], "wb");
  Require(file != NULL, "OUT cannot be opened");
  Require(fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "OUT cannot be written");

  uint64_t hash;
  Check(flownav_world_hash(world, &hash));
  printf("hash %016" PRIx64 "\n", hash);
  Check(flownav_world_destroy(world));
  return EXIT_SUCCESS;
}

/* The cooked format: what is written reads back, and nothing else gets through. */
#include "cooked/writer.h"
#include "suites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

enum {
  MESH = 1,
  IMAGE,
  ASSEMBLY,
  SECTION_COUNT,
  /* LLUNA_MUTATIONS asks for a longer run. */
  USUAL_MUTATIONS = 20000,
};

static const ll_vertex VERTICES[] = {{.position = {0, 0, 0}, .normal = {0, 0, 1}},
                                     {.position = {1, 0, 0}, .normal = {0, 0, 1}},
                                     {.position = {0, 1, 0}, .normal = {0, 0, 1}}};
static const uint32_t INDICES[] = {0, 1, 2, 2, 1, 0};
static const ll_mesh_part PARTS[] = {{0, 3, 7}, {3, 3, 4}};
static const char PIXELS[] = "abcdefgh";

static char path[] = "/tmp/lluna-cooked-XXXXXX";
static unsigned char sound[1024];
static size_t sound_size;

static void write_sample(void) {
  close(mkstemp(path));

  cooked_writer writer = {0};
  cooked_add_mesh(&writer, &(ll_mesh_desc){VERTICES, INDICES, PARTS, 3, 6, 2});
  cooked_add(&writer, LL_COOKED_IMAGE, PIXELS, sizeof PIXELS);
  cooked_placement placements[] = {
      {MESH, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1}},
      {MESH, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, 0, 0, 0, 0, 1}},
  };
  cooked_add(&writer, COOKED_ASSEMBLY, placements, sizeof placements);
  ck_assert_int_eq(cooked_save(&writer, "{}", path), LL_OK);

  FILE *file = fopen(path, "rb");
  sound_size = fread(sound, 1, sizeof sound, file);
  fclose(file);
}

static void remove_sample(void) {
  unlink(path);
}

static void overwrite(const unsigned char *bytes, size_t size) {
  FILE *file = fopen(path, "r+b");
  fwrite(bytes, 1, size, file);
  fclose(file);
  ck_assert_int_eq(truncate(path, (off_t)size), 0);
}

/* How many sections read. Each is handed on as the engine would, for the sanitizers to watch. */
static int read_all(void) {
  int count = 0;
  for (uint32_t section = 0; section < SECTION_COUNT; section++) {
    ll_cooked *cooked = ll_cooked_read(path, section);
    if (cooked && cooked->type == LL_COOKED_MESH) {
      ll_mesh_destroy(ll_mesh_create(&cooked->mesh));
    }
    count += cooked != NULL;
    ll_cooked_free(cooked);
  }
  return count;
}

START_TEST(reads_back_what_was_written) {
  ll_cooked *text = ll_cooked_read(path, 0);
  ck_assert_uint_eq(text->size, 2);
  ck_assert_mem_eq(text->bytes, "{}", 2);
  ll_cooked_free(text);

  ll_cooked *mesh = ll_cooked_read(path, MESH);
  ck_assert_mem_eq(mesh->mesh.vertices, VERTICES, sizeof VERTICES);
  ck_assert_mem_eq(mesh->mesh.indices, INDICES, sizeof INDICES);
  ck_assert_mem_eq(mesh->mesh.parts, PARTS, sizeof PARTS);
  ll_cooked_free(mesh);

  ll_cooked *image = ll_cooked_read(path, IMAGE);
  ck_assert_uint_eq(image->size, sizeof PIXELS);
  ck_assert_mem_eq(image->bytes, PIXELS, sizeof PIXELS);
  ll_cooked_free(image);

  ck_assert_ptr_null(ll_cooked_read(path, SECTION_COUNT));
  ck_assert_str_eq(ll_last_error(), "the cooked file is damaged: a section is missing");
}
END_TEST

START_TEST(joins_placed_meshes_by_material) {
  ll_cooked *whole = ll_cooked_read(path, ASSEMBLY);
  const ll_mesh_part parts[] = {{0, 6, 4}, {6, 6, 7}};
  const uint32_t indices[] = {2, 1, 0, 5, 3, 4, 0, 1, 2, 3, 5, 4};

  ck_assert_uint_eq(whole->mesh.part_count, 2);
  ck_assert_mem_eq(whole->mesh.parts, parts, sizeof parts);
  ck_assert_mem_eq(whole->mesh.indices, indices, sizeof indices);
  ck_assert_float_eq(whole->mesh.vertices[1].position[0], 6);
  ck_assert_float_eq_tol(whole->mesh.vertices[4].normal[2], -1, 1e-6);
  ll_cooked_free(whole);
}
END_TEST

START_TEST(notices_any_changed_byte_and_any_cut) {
  for (size_t index = 0; index < sound_size; index++) {
    sound[index] ^= 1;
    overwrite(sound, sound_size);
    ck_assert_int_lt(read_all(), SECTION_COUNT);
    sound[index] ^= 1;

    overwrite(sound, index);
    ck_assert_int_eq(read_all(), 0);
  }
}
END_TEST

static void mend_checksums(unsigned char *bytes) {
  for (size_t section = 0; section < SECTION_COUNT; section++) {
    cooked_entry entry;
    unsigned char *stored = bytes + sound_size - (SECTION_COUNT - section) * sizeof entry;
    memcpy(&entry, stored, sizeof entry);
    if (entry.offset <= sound_size && entry.size <= sound_size - entry.offset) {
      entry.checksum = XXH3_64bits_withSeed(bytes + entry.offset, entry.size, entry.type);
      memcpy(stored, &entry, sizeof entry);
    }
  }
}

START_TEST(survives_damage_behind_right_checksums) {
  static const uint32_t extremes[] = {0, 1, 2, 3, 100, 1 << 14, 1U << 31, 0x7fc00000, UINT32_MAX};
  const char *asked = getenv("LLUNA_MUTATIONS");
  long rounds = asked ? strtol(asked, NULL, 10) : USUAL_MUTATIONS;
  unsigned seed = 1;
  long refusals = 0;

  for (long round = 0; round < rounds; round++) {
    unsigned char bytes[sizeof sound];
    memcpy(bytes, sound, sizeof bytes);
    for (int edits = 1 + rand_r(&seed) % 4; edits > 0; edits--) {
      uint32_t word = rand_r(&seed) % 2 ? extremes[rand_r(&seed) % 9] : (uint32_t)rand_r(&seed);
      memcpy(bytes + rand_r(&seed) % sound_size, &word, 1 + rand_r(&seed) % sizeof word);
    }
    mend_checksums(bytes);
    overwrite(bytes, sound_size);
    refusals += read_all() < SECTION_COUNT;
  }
  ck_assert(refusals > 0 && refusals < rounds);
}
END_TEST

START_TEST(hashes_a_file_as_its_bytes) {
  uint64_t hash;
  ck_assert_int_eq(ll_hash_file(path, &hash), LL_OK);
  ck_assert_uint_eq(hash, ll_hash((const char *)sound, sound_size));
  /* Ids are made from hashes, so the function may never change. */
  ck_assert_uint_eq(ll_hash("", 0), 0x2d06800538d394c2);
}
END_TEST

SUITE(cooked) {
  tcase_add_checked_fixture(tests, write_sample, remove_sample);
  tcase_add_test(tests, reads_back_what_was_written);
  tcase_add_test(tests, joins_placed_meshes_by_material);
  tcase_add_test(tests, notices_any_changed_byte_and_any_cut);
  tcase_add_test(tests, survives_damage_behind_right_checksums);
  tcase_add_test(tests, hashes_a_file_as_its_bytes);
}

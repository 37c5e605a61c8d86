/* Reading what the importer cooked, and the content hashes that say when to cook again.
   A cooked file is a numbered list of sections, each read and checked on its own. */

enum {
  LL_COOKED_TEXT,   /* section 0 is always text: JSON that describes the others */
  LL_COOKED_MESH,   /* a part's `material` is an index that the description explains */
  LL_COOKED_IMAGE,  /* it sets the size, the pixels, and a format of SRGB or FLOAT */
  LL_COOKED_MOTION, /* a clip or a deformation, checked by the call that takes its bytes */
};

typedef struct ll_cooked {
  int32_t type;
  const char *bytes; /* the section as stored */
  size_t size;
  ll_mesh_desc mesh;
  ll_texture_desc image;
} ll_cooked;

/* Reads one section. Whatever the file holds, the result is NULL or safe to use in full. */
ll_cooked *ll_cooked_read(const char *path, uint32_t section);
void ll_cooked_free(ll_cooked *cooked);

/* Its `bytes` are a whole cooked file's, with another description. NULL if it is damaged. */
ll_cooked *ll_cooked_copy(const char *path, const char *description);

/* XXH3 of some bytes, and of a whole file. */
uint64_t ll_hash(const char *bytes, size_t size);
ll_status ll_hash_file(const char *path, uint64_t *hash);

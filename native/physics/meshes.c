/* The triangles that the colliders of one mesh share, in every world, and preparing them ahead. */
#include "physics/meshes.h"

#include "jobs/jobs.h"
#include "resource/mesh.h"

#include <stdlib.h>

struct shared_mesh {
  ll_mesh mesh;
  uint32_t version, users;
  bool kept; /* it was prepared for colliders to come, so it lasts as long as its mesh */
  bullet_mesh *triangles;
};

/* By the mesh's slot. One whose mesh has changed drops out, and lasts while it has users. */
static shared_mesh **latest;

static bool is_current(const shared_mesh *shared) {
  const mesh_data *mesh = mesh_find(shared->mesh);
  return mesh && mesh->version == shared->version;
}

static void free_if_unused(shared_mesh *shared) {
  if (!shared || shared->users || (shared->kept && is_current(shared))) {
    return;
  }
  shared_mesh **slot = &latest[handle_index(shared->mesh)];
  *slot = *slot == shared ? NULL : *slot;
  bullet_mesh_release(shared->triangles);
  free(shared);
}

/* Frees what was kept for meshes that have since changed or gone. */
static void free_outdated(void) {
  static uint64_t revision;
  for (ptrdiff_t slot = 0; revision != mesh_revision() && slot < arrlen(latest); slot++) {
    free_if_unused(latest[slot]);
  }
  revision = mesh_revision();
}

/* NULL if the mesh is gone, or has no area. */
static shared_mesh *share(ll_mesh handle) {
  const mesh_data *mesh = mesh_find(handle);
  if (!mesh) {
    return NULL;
  }
  while (arrlenu(latest) <= handle_index(handle)) {
    arrput(latest, NULL); /* NOLINT(bugprone-sizeof-expression) */
  }
  shared_mesh **slot = &latest[handle_index(handle)];
  if (!*slot || !is_current(*slot)) {
    free_if_unused(*slot);
    shared_mesh made = {handle, mesh->version, .triangles = bullet_mesh_create(&mesh->desc)};
    *slot = made.triangles ? duplicate(&made, 1, sizeof made) : NULL;
  }
  return *slot;
}

void collider_use_mesh(collider_data *self, ll_mesh mesh) {
  shared_mesh *shared = share(mesh);
  if (shared == self->shared) {
    return;
  }
  if (shared) {
    shared->users++;
  }
  if (self->shared) {
    arrput(self->link->world->released, self->shared); /* NOLINT(bugprone-sizeof-expression) */
  }
  self->shared = shared;
  self->part.mesh = shared ? shared->triangles : NULL;
  if (self->body) {
    body_mark_stale(self->body);
  }
}

void meshes_refresh(world_data *world) {
  if (world->mesh_revision == mesh_revision()) {
    return;
  }
  world->mesh_revision = mesh_revision();
  POOL_EACH (collider_data, each, &collider_pool) {
    const mesh_data *mesh = mesh_find(each->desc.mesh);
    bool changed = mesh ? mesh->version != each->mesh_version : each->part.mesh != NULL;
    if (changed && each->link->world == world) {
      each->mesh_version = mesh ? mesh->version : 0;
      collider_use_mesh(each, each->desc.mesh);
    }
  }
}

void meshes_sweep(world_data *world) {
  for (ptrdiff_t index = 0; index < arrlen(world->released); index++) {
    world->released[index]->users--;
    free_if_unused(world->released[index]);
  }
  list_truncate(world->released, 0);
  free_outdated();
}

typedef struct preparation {
  bullet_mesh *triangles;
  int32_t kind;
} preparation;

static ll_status prepare(void *work) {
  const preparation *self = work;
  bullet_mesh_prepare(self->triangles, self->kind);
  return LL_OK;
}

static void free_preparation(void *work) {
  bullet_mesh_release(((preparation *)work)->triangles);
  free(work);
}

static const job_type PREPARATION = {prepare, free_preparation};

ll_job ll_collider_prepare(ll_mesh mesh, int32_t kind) {
  free_outdated();
  shared_mesh *shared = kind == LL_SHAPE_HULL || kind == LL_SHAPE_MESH ? share(mesh) : NULL;
  if (!shared) {
    return 0;
  }
  shared->kept = true;
  if (bullet_mesh_is_prepared(shared->triangles, kind)) {
    return 0;
  }
  preparation work = {bullet_mesh_hold(shared->triangles), kind};
  return job_submit(&PREPARATION, duplicate(&work, 1, sizeof work));
}

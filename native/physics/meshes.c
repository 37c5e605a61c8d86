/* The triangles that the colliders of one mesh share. */
#include "physics/meshes.h"

#include "resource/mesh.h"

static bool is_current(const shared_mesh *shared) {
  const mesh_data *mesh = mesh_find(shared->mesh);
  return mesh && mesh->version == shared->version;
}

static bullet_mesh *hold_mesh(world_data *world, ll_mesh handle) {
  for (ptrdiff_t index = 0; index < arrlen(world->meshes); index++) {
    shared_mesh *each = &world->meshes[index];
    if (each->mesh == handle && is_current(each)) {
      each->users++;
      return each->triangles;
    }
  }
  const mesh_data *mesh = mesh_find(handle);
  bullet_mesh *triangles = mesh ? bullet_mesh_create(&mesh->desc) : NULL;
  if (triangles) {
    arrput(world->meshes, ((shared_mesh){handle, mesh->version, 1, triangles}));
  }
  return triangles;
}

void collider_use_mesh(collider_data *self, ll_mesh mesh) {
  world_data *world = self->link->world;
  const bullet_mesh *before = self->part.mesh;
  self->part.mesh = mesh ? hold_mesh(world, mesh) : NULL;
  for (ptrdiff_t index = 0; before && index < arrlen(world->meshes); index++) {
    world->meshes[index].users -= world->meshes[index].triangles == before;
    world->meshes_released = true;
  }
  if (self->body && self->part.mesh != before) {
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
  for (ptrdiff_t index = arrlen(world->meshes) - 1; world->meshes_released && index >= 0; index--) {
    if (!world->meshes[index].users) {
      bullet_mesh_destroy(world->meshes[index].triangles);
      arrdelswap(world->meshes, index);
    }
  }
  world->meshes_released = false;
}

/* Which of an FBX file's nodes are hidden. A hidden node of a scene takes all below it along, so
   bones, and whatever is above something that shows, must not be. */
#include "base/error.h"
#include "import/base/options.h"
#include "import/base/report.h"
#include "import/fbx/model.h"

#include <stb/stb_ds.h>
#include <stdlib.h>

typedef struct visibility {
  bool is_off;      /* by its own properties */
  bool hides_below; /* by those, or by its parent's */
  bool is_unseen;
  bool has_mesh, is_needed; /* it or any below it */
  bool is_gone;             /* from the scene, with a node above it or by itself */
} visibility;

static bool is_in_hidden_layer(const fbx_object *model) {
  const fbx_object *layer = fbx_target(model, "CollectionExclusive", "DisplayLayer");
  return layer && !fbx_get(layer, "Show", 1);
}

/* The levels of a group are its children, finest first. */
static bool is_coarser_level(const fbx_node *node) {
  const fbx_object *group = node->parent->model;
  if (!fbx_is(group, "Model", "LodGroup") || node == node->parent + 1) {
    return false;
  }
  report_warning("the LOD group '%s' shows its first level, and the others are hidden",
                 group->name);
  return true;
}

static bool is_bone(const fbx_object *model) {
  return fbx_is(model, "Model", "LimbNode") || fbx_target(model, "Deformer", "Cluster");
}

static visibility visibility_of(const fbx_model *self, const fbx_node *node, visibility above) {
  const fbx_object *model = node->model;
  visibility own = {.has_mesh = node->read->mNumMeshes > 0};
  own.is_off =
      is_coarser_level(node) || fbx_get(model, "Visibility", 1) <= 0 || is_in_hidden_layer(model);

  /* Blender shows what is below a hidden object, whatever it writes. */
  bool inherits = !self->document.blender_version && fbx_get(model, "Visibility Inheritance", 1);
  own.hides_below = own.is_off || (above.hides_below && inherits);
  own.is_unseen = own.hides_below || !fbx_get(model, "Show", 1);
  own.is_needed = is_bone(model) || (own.has_mesh && !own.is_unseen);
  return own;
}

void fbx_choose_hidden(const fbx_model *self) {
  if (!option_boolean("visibility", true)) {
    return;
  }
  fbx_node *nodes = self->nodes;
  visibility *all = allocate(self->node_count, sizeof *all);
  for (uint32_t index = 1; index < self->node_count; index++) {
    all[index] = visibility_of(self, &nodes[index], all[nodes[index].parent - nodes]);
  }
  for (uint32_t index = self->node_count; index-- > 1;) {
    visibility *above = &all[nodes[index].parent - nodes];
    above->has_mesh = above->has_mesh || all[index].has_mesh;
    above->is_needed = above->is_needed || all[index].is_needed;
  }

  for (uint32_t index = 1; index < self->node_count; index++) {
    fbx_node *node = &nodes[index];
    visibility *own = &all[index];
    bool is_gone_already = all[node->parent - nodes].is_gone;
    own->is_gone = own->is_unseen && own->has_mesh && !own->is_needed;
    node->is_hidden = own->is_gone && (own->is_off || !is_gone_already);
    node->hides_mesh = own->is_unseen && own->is_needed && node->read->mNumMeshes > 0;
  }
  free(all);
}

/* Compiling the shaders that a scene will need, before any frame does. */
#pragma once

#include "render/frame.h"

enum {
  WARM_UP_SCENES = 2 /* the real one, then samples of what may join it */
};

typedef struct warm_up_desc {
  const draw_list *draws[WARM_UP_SCENES];
  const light_list *lights[WARM_UP_SCENES];
  bool any_shadows; /* the view's quality of shadows may change */
} warm_up_desc;

/* Takes a frame that has been measured. Gives what ll_view's `needs` takes. */
ll_status warm_up(frame_state frame, const warm_up_desc *desc, uint32_t *needs);

/* Hearing when chosen objects move, without looking at every one. */
#pragma once

#include "lluna.h"

/* Has `watcher` called whenever the object's world matrix is rebuilt, and as it is destroyed. There
   is one watcher for all objects, and it must not change the scene. */
void object_watch(ll_object object, void (*watcher)(ll_object));

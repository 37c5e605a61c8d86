/* Each step's contacts against the last's, as enters, stays and exits. */
#pragma once

#include "physics/storage.h"

void contact_events_add(const bullet_contact *contact);
void contact_events_report(world_data *world);

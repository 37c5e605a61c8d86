/* Turns SDL's events into ll_events. */
#pragma once

/* Call it once video has started, and before there is a window. */
void events_start(void);

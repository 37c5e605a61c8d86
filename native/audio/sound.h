/* What the output needs from loaded sounds. */
#pragma once

/* Takes every sound's buffer back from an output that is closing. */
void sounds_leave_output(void);

/* Keeping a thread's locale while another thread changes the process's. */
#include "platform/locale.h"

#include "base/error.h"

#include <locale.h>
#include <stddef.h>

static locale_t held;

void locale_hold(void) {
  held = checked_memory(duplocale(LC_GLOBAL_LOCALE));
  uselocale(held);
}

void locale_release(void) {
  if (held) {
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(held);
    held = NULL;
  }
}

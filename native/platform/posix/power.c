/* Makes `x ^ 2` one number, however it is worked out. LuaJIT's compiler turns it into `x * x`, and
   its interpreter calls pow, which now and then rounds the other way. Which of the two runs a line
   depends on timing, so no game that squares could be replayed. This pow takes the place of the C
   library's in the whole program. */
#include <dlfcn.h>
#include <math.h>

static double (*library_pow)(double, double);

__attribute__((visibility("default"))) double pow(double x, double y) {
  if (y == 2) {
    return x * x;
  }
  /* A library's constructor may call this before any of the program's has run. */
  if (!library_pow) {
    library_pow = (double (*)(double, double))dlsym(RTLD_NEXT, "pow");
  }
  return library_pow(x, y);
}

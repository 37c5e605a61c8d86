/* A library that is loaded late and has a small thread-local block, as Mesa's driver does. */

__attribute__((visibility("default"))) char *thread_block(void) {
  static _Thread_local char block[32];
  return block;
}

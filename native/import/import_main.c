/* The importer: a program of its own, so that a bad file can only bring down this process. */
int main(void) {
  return 1;
}

/* lluna-import: cooks a source file, or several in turn, and prints a report on each as JSON. */
#include "base/error.h"
#include "import/base/nesting.h"
#include "import/base/options.h"
#include "import/base/report.h"
#include "import/base/source.h"
#include "import/blender.h"
#include "import/image.h"
#include "import/model.h"
#include "platform/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "usage: lluna-import SOURCE OUTPUT image|model [NAME=VALUE...]\n"
                            "       lluna-import --each\n"
                            "OUTPUT is an absolute path. --each reads such arguments from standard "
                            "input: a zero byte ends each, and an empty one ends a file's.\n";

enum {
  EXIT_USAGE = 2,
  FIRST_OPTION = 3,
  MAX_ARGUMENTS = 32,
  MAX_REQUEST_BYTES = 1 << 14,
};

static bool cook_image(const char *path, json *description) {
  source file;
  if (!source_read(path, &file)) {
    return false;
  }
  const char *dot = strrchr(path, '.');
  image_source image = {.bytes = file.bytes,
                        .size = file.size,
                        .extension = dot ? dot + 1 : "",
                        .settings = image_settings_of_options()};
  json_open(description, "images", '[');
  bool cooked = image_cook(&image, description);
  json_close(description, ']');
  free(file.bytes);
  return cooked;
}

/* Works from the model's folder, so that the files it names are reported relative to that. */
static bool cook_model(const char *path, float unit, cooked_writer *writer, json *description) {
  const char *slash = strrchr(path, '/');
  const char *name = slash ? slash + 1 : path;
  if (!process_enter_folder_of(path)) {
    fail(LL_FAILED, "%s", strerror(errno));
    return false;
  }

  return model_cook(name, unit, writer, description);
}

static bool cook_any_model(const char *path, cooked_writer *writer, json *description) {
  if (!source_has_extension(path, "blend")) {
    return cook_model(path, 1, writer, description);
  }
  blender_export glb;
  if (!blender_convert(path, &glb)) {
    return false;
  }
  bool cooked = cook_model(glb.path, glb.unit, writer, description);
  scratch_close(&glb.place);
  return cooked;
}

/* Returns the program's exit status. */
static int cook(int count, char **arguments, FILE *report) {
  bool is_image = count >= FIRST_OPTION && strcmp(arguments[2], "image") == 0;
  bool is_model = count >= FIRST_OPTION && strcmp(arguments[2], "model") == 0;
  if (!(is_image || is_model) || arguments[1][0] != '/') {
    fputs(USAGE, stderr);
    return EXIT_USAGE;
  }

  options_set(arguments + FIRST_OPTION, count - FIRST_OPTION);
  image_set_output(arguments[1]);

  static bool guarded;
  if (is_model && !guarded) {
    guarded = true;
    nesting_report_overflow(report);
  }

  cooked_writer writer = {0};
  json description;
  json_start(&description);
  json_open(&description, NULL, '{');
  bool cooked = is_image ? cook_image(arguments[0], &description)
                         : cook_any_model(arguments[0], &writer, &description);
  report_write_warnings(&description);
  json_close(&description, '}');
  json_finish(&description);

  cooked = cooked && cooked_save(&writer, description.text, arguments[1]) == LL_OK;
  free(description.text);
  report_print(report, cooked ? NULL : ll_last_error());
  fflush(report);
  return cooked ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Starting takes longer than cooking a small file. It stops at the first that fails, which may have
   left the libraries in any state. */
static int cook_each(FILE *report) {
  static char request[MAX_REQUEST_BYTES];
  char *arguments[MAX_ARGUMENTS];
  int count = 0;
  int status = EXIT_SUCCESS;
  size_t start = 0;
  size_t size = 0;
  for (int byte; status == EXIT_SUCCESS && (byte = getchar()) != EOF;) {
    request[size++] = (char)byte;
    if (byte == '\0' && size == start + 1) {
      status = cook(count, arguments, report);
      report_clear();
      count = 0;
      start = size = 0;
    } else if (size == sizeof request || count == MAX_ARGUMENTS) {
      status = EXIT_USAGE;
    } else if (byte == '\0') {
      arguments[count++] = request + start;
      start = size;
    }
  }
  return status;
}

int main(int count, char **arguments) {
  /* Whatever the libraries print stays out of the report. */
  FILE *report = process_take_output();
  if (!report) {
    return EXIT_FAILURE;
  }
  bool is_each = count == 2 && strcmp(arguments[1], "--each") == 0;
  int status = is_each ? cook_each(report) : cook(count - 1, arguments + 1, report);
  fclose(report);
  return status;
}

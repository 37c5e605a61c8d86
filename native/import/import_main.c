/* lluna-import: cooks one source file, and prints a report as JSON. */
#include "base/error.h"
#include "import/image.h"
#include "import/model.h"
#include "import/nesting.h"
#include "import/report.h"
#include "import/source.h"
#include "platform/process.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char USAGE[] = "usage: lluna-import SOURCE OUTPUT image\n"
                            "       lluna-import SOURCE OUTPUT model SCALE file|z\n"
                            "OUTPUT is an absolute path.\n";

enum {
  EXIT_USAGE = 2
};

static bool cook_image(const char *path, cooked_writer *writer) {
  source file;
  if (!source_read(path, &file)) {
    return false;
  }
  const char *dot = strrchr(path, '.');
  uint32_t section = image_cook(writer, file.bytes, file.size, dot ? dot + 1 : "");
  free(file.bytes);
  return section != 0;
}

/* Works from the model's folder, so that the files it names are reported relative to that. */
static bool cook_model(char *path, char **options, cooked_writer *writer, json *description) {
  const char *slash = strrchr(path, '/');
  const char *name = slash ? slash + 1 : path;
  if (!process_enter_folder_of(path)) {
    fail(LL_FAILED, "%s", strerror(errno));
    return false;
  }

  model_settings settings = {strtof(options[0], NULL), strcmp(options[1], "z") == 0};
  return model_cook(name, settings, writer, description);
}

int main(int count, char **arguments) {
  bool is_image = count == 4 && strcmp(arguments[3], "image") == 0;
  bool is_model = count == 6 && strcmp(arguments[3], "model") == 0;
  if (!(is_image || is_model) || arguments[2][0] != '/') {
    fputs(USAGE, stderr);
    return EXIT_USAGE;
  }

  /* Whatever the libraries print stays out of the report. */
  FILE *report = process_take_output();
  if (!report) {
    return EXIT_FAILURE;
  }

  if (is_model) {
    nesting_report_overflow(report);
  }

  cooked_writer writer = {0};
  json description;
  json_start(&description);
  json_open(&description, NULL, '{');
  bool cooked = is_image ? cook_image(arguments[1], &writer)
                         : cook_model(arguments[1], arguments + 4, &writer, &description);
  report_write_warnings(&description);
  json_close(&description, '}');
  json_finish(&description);

  cooked = cooked && cooked_save(&writer, description.text, arguments[2]) == LL_OK;
  free(description.text);
  report_print(report, cooked ? NULL : ll_last_error());
  fclose(report);
  return cooked ? EXIT_SUCCESS : EXIT_FAILURE;
}

/*
 * A SPANK plugin with the options --greeting=TEXT and --loudly. Each task learns from its
 * environment what reached the node's side, and by which way:
 *   GREETING_NODE     the plugin's first argument in the node's plugstack.conf, always
 *   GREETING          the text of --greeting
 *   GREETING_LOUDLY   1 with --loudly
 *   GREETING_COMMAND  what the plugin put into the environment of sbatch, salloc or srun
 * The job's prolog gets SPANK_GREETING_CONTROL, which is the text again.
 */
#include <sys/types.h>

#include <slurm/spank.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

SPANK_PLUGIN(greeting, 1)

enum { TEXT, LOUDLY };

static char *text;
static int is_loud;

static int take(int option, const char *argument, int is_remote) {
  if (option == LOUDLY) {
    is_loud = 1;
  } else {
    text = strdup(argument);
  }
  return 0;
}

static struct spank_option options[] = {
    {"greeting", "TEXT", "Greet each task.", 1, TEXT, take},
    {"loudly", NULL, "Greet loudly.", 0, LOUDLY, take},
};

int slurm_spank_init(spank_t spank, int count, char **arguments) {
  spank_option_register(spank, &options[TEXT]);
  spank_option_register(spank, &options[LOUDLY]);
  return 0;
}

int slurm_spank_init_post_opt(spank_t spank, int count, char **arguments) {
  if (!spank_remote(spank) && text) {
    setenv("GREETING_COMMAND", text, 1);
    spank_job_control_setenv(spank, "GREETING_CONTROL", text, 1);
  }
  return 0;
}

int slurm_spank_task_init(spank_t spank, int count, char **arguments) {
  spank_setenv(spank, "GREETING_NODE", count ? arguments[0] : "", 1);
  if (text) spank_setenv(spank, "GREETING", text, 1);
  if (is_loud) spank_setenv(spank, "GREETING_LOUDLY", "1", 1);
  return 0;
}

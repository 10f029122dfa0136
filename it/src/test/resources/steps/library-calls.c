/* Usage: library-calls LIBSLURM RELEASE JOB STEP
 * Calls what libslurm offers and no command uses: looks a job up, lists a step's pids and ends it. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNSET 0xfffffffe

struct step { uint32_t job, component, step; };
struct step_with_sluid { uint64_t sluid; struct step ids; };

static const char *release;

static int since(const char *first) { return strcmp(release, first) >= 0; }

int main(int argc, char **argv)
{
	void *slurm = argc == 5 ? dlopen(argv[1], RTLD_LAZY | RTLD_GLOBAL) : NULL;
	if (!slurm)
		return 2;
	release = argv[2];
	uint32_t job = atoi(argv[3]), step = atoi(argv[4]);
	struct step_with_sluid id = { 0, { job, UNSET, step } }, whole_job = { 0, { job, UNSET, UNSET } };
	void *pointer = since("24.11") ? (void *) &id : &id.ids, *reply = NULL;
	void (*init)(char *) = dlsym(slurm, "slurm_init");
	int (*look_up)() = dlsym(slurm, "slurm_allocation_lookup");
	int (*list_pids)() = dlsym(slurm, "slurm_job_step_get_pids");
	int (*terminate)() = dlsym(slurm, "slurm_terminate_job_step");

	if (init)
		init(NULL);
	printf("lookup %d\n", since("26.05") ? look_up(whole_job, &reply) : look_up(job, &reply));
	reply = NULL;
	printf("pids %d\n", since("20.11") ? list_pids(pointer, NULL, &reply) : list_pids(job, step, NULL, &reply));
	printf("terminate %d\n", since("25.11") ? terminate(pointer) : terminate(job, step));
}

/* Ranks that pass two barriers of PMI-1 through the libslurm that is named, and count the keys. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct space { char *name; uint32_t count; char **keys, **values; uint16_t *sent; };
struct spaces { uint16_t host_count; void *hosts; uint16_t count; struct space **spaces; };

int main(int argc, char **argv)
{
	void *slurm = dlopen(argv[argc - 1], RTLD_LAZY | RTLD_GLOBAL);
	if (!slurm) {
		puts(dlerror());
		return 1;
	}
	void (*init)(char *) = dlsym(slurm, "slurm_init");
	int (*put)(struct spaces *, int, int) = dlsym(slurm, "slurm_pmi_send_kvs_comm_set");
	int (*get)(struct spaces **, int, int) = dlsym(slurm, "slurm_pmi_get_kvs_comm_set");
	if (!put) {
		put = dlsym(slurm, "slurm_send_kvs_comm_set");
		get = dlsym(slurm, "slurm_get_kvs_comm_set");
	}
	int rank = atoi(getenv("SLURM_PROCID")), size = atoi(getenv("SLURM_NTASKS"));

	if (init)
		init(NULL);
	for (int round = 0; round < 2; round++) {
		char text[32], *key = text;
		snprintf(text, sizeof(text), "%d-%d", round, rank);
		struct space own = { "space", 1, &key, &key, NULL }, *list = &own;
		struct spaces sent = { 0, NULL, 1, &list }, *all;
		if (put(&sent, rank, size) || get(&all, rank, size))
			return 1;
		printf("rank %d has %u keys of round %c\n", rank, all->spaces[0]->count, all->spaces[0]->keys[0][0]);
	}
}

/* Ranks that sum their numbers through Open MPI, which is loaded at run time. */
#include <dlfcn.h>
#include <stdio.h>

#define CALL(name, ...) ((int (*)()) dlsym(mpi, name))(__VA_ARGS__)

int main(int argc, char **argv)
{
	void *mpi = dlopen("libmpi.so.40", RTLD_NOW | RTLD_GLOBAL);
	if (!mpi) {
		puts(dlerror());
		return 1;
	}
	void *world = dlsym(mpi, "ompi_mpi_comm_world");
	int rank, size, sum;

	CALL("MPI_Init", &argc, &argv);
	CALL("MPI_Comm_rank", world, &rank);
	CALL("MPI_Comm_size", world, &size);
	CALL("MPI_Allreduce", &rank, &sum, 1, dlsym(mpi, "ompi_mpi_int"), dlsym(mpi, "ompi_mpi_op_sum"), world);
	printf("rank %d of %d, sum %d\n", rank, size, sum);
	return ((int (*)(void)) dlsym(mpi, "MPI_Finalize"))();
}

// Stands in for an nccl-tests program: a real MPI job, with a table of real MPI_Allreduce times in that layout.
// Each rank prints TEST_NOTE. With FAULT=hang or FAULT=crash, the last rank does so after the first row.
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char** argv)
{
    static float data[1024];
    const char* fault = getenv("FAULT") ? getenv("FAULT") : "";
    int rank = 0;
    int ranks = 1;
    setlinebuf(stdout);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    printf("rank %d of %d has TEST_NOTE=<%s>\n", rank, ranks, getenv("TEST_NOTE") ? getenv("TEST_NOTE") : "");
    if (rank == 0)
        printf("# nThread 1 nGpus 1 minBytes 8 maxBytes 4096\n"
               "#  size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n");
    for (int count = 2; count <= 1024; count *= 8) {
        const double start = MPI_Wtime();
        MPI_Allreduce(MPI_IN_PLACE, data, count, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
        const double us = (MPI_Wtime() - start) * 1e6 + 0.01;
        const double rate = count * 4 / us / 1e3;
        if (rank == 0)
            printf("%d %d float sum -1 %.2f %.4f %.4f 0 %.2f %.4f %.4f 0\n", count * 4, count, us, rate, rate, us, rate,
                   rate);
        MPI_Barrier(MPI_COMM_WORLD);
        if (rank == ranks - 1 && *fault)
            raise(strcmp(fault, "hang") == 0 ? SIGSTOP : SIGKILL);
    }
    MPI_Finalize();
    return 0;
}

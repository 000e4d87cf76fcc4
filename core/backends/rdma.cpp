#include "core/backends/backend.h"

namespace ringside {

namespace {

// The default collective stands for "whatever it does".
Status checkRdmaSweep(const Sweep& sweep)
{
    for (const Collective collective : sweep.collectives)
        if (collective != Collective::AllReduce && collective != Collective::SendRecv)
            return fail("the RDMA back end measures writes between two ports; %1 needs NCCL and a GPU",
                        nameOf(collective));
    if (sweep.graphLaunches > 0 || sweep.registration != Registration::None || sweep.perIteration)
        return fail("the RDMA back end has no CUDA graphs (-G), buffer registration (-R) or per-iteration times");
    return success;
}

} // namespace

Backend describeRdma()
{
    Backend backend = describeTcp();
    backend.kind = BackendKind::Rdma;
    backend.testsPorts = true;
    backend.endpointPerRank = false;
    backend.band = BandModel::None;
    backend.checkSweep = checkRdmaSweep;
    return backend;
}

} // namespace ringside

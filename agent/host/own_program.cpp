#include "agent/host/own_program.h"

#include "core/base/files.h"
#include "core/base/posix.h"

#include <sys/mman.h>
#include <unistd.h>

namespace ringside {

std::string ownProgram()
{
    // Its own path reads well in ps; /proc's link still works when the file has been replaced or is in memory.
    return pathExists(executablePath()) ? executablePath().string() : compose("/proc/%1/exe", getpid());
}

Error runFromMemory(const std::string& file, const std::string& hash, const std::string& role)
{
    if (executablePath().filename().native().starts_with("memfd:")) {
        // Only now, because the first process ran from the file's own pages.
        if (truncate(file.c_str(), 0) == 0)
            execl("/proc/self/exe", agentName, role.c_str(), nullptr);
        return fail("cannot empty %1: %2", file, systemError());
    }
    const std::string bytes = readFile(file, gibibyte).valueOr("");
    if (contentHash(bytes) != hash)
        return fail("its copy is damaged");
    if (const Fd memory(memfd_create(agentName, MFD_CLOEXEC)); memory && writeAll(memory.get(), bytes))
        execl(compose("/proc/self/fd/%1", memory.get()).c_str(), agentName, "from-memory", file.c_str(), hash.c_str(),
              role.c_str(), nullptr);
    return fail("cannot run from memory: %1", systemError());
}

} // namespace ringside

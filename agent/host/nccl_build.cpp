#include "agent/host/nccl_build.h"

#include "core/base/posix.h"
#include "core/base/units.h"

#include <cstring>
#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

namespace ringside {
namespace {

std::string bytesAt(const Fd& file, std::uint64_t offset, std::uint64_t count)
{
    std::string bytes(std::min(count, 64 * mebibyte), '\0');
    const ssize_t got = pread(file.get(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    bytes.resize(static_cast<std::size_t>(std::max<ssize_t>(got, 0)));
    return bytes;
}

// Zeros where the file ends too soon.
template <class Record>
Record recordAt(const Fd& file, std::uint64_t offset)
{
    Record record{};
    if (const std::string bytes = bytesAt(file, offset, sizeof record); bytes.size() == sizeof record)
        std::memcpy(&record, bytes.data(), sizeof record);
    return record;
}

// From the banner, "NCCL version 2.28.3+cuda13.0".
int cudaVersionIn(std::string_view constants)
{
    const std::size_t mark = constants.find("+cuda");
    const std::string_view text = mark == std::string_view::npos ? "" : constants.substr(mark + 5, 8);
    const auto parts = split(text.substr(0, text.find_first_not_of("0123456789.")), '.');
    return parts.size() < 2
               ? 0
               : static_cast<int>(parseInteger(parts[0]).value_or(0) * 1000 + parseInteger(parts[1]).value_or(0) * 10);
}

// The section is a row of containers, each with one image for each architecture.
void listImages(const Fd& file, const Elf64_Shdr& section, NcclBuild& build)
{
    struct Container {
        std::uint32_t magic;
        std::uint16_t version, headerBytes;
        std::uint64_t bytes;
    };
    struct Image {
        std::uint16_t kind, version;
        std::uint32_t headerBytes;
        std::uint64_t bytes;
        std::array<std::uint32_t, 3> other;
        std::uint32_t architecture;
    };
    constexpr std::uint32_t containerMagic = 0xba55ed50;
    constexpr int ptx = 1;
    const std::uint64_t sectionEnd = section.sh_offset + section.sh_size;
    int budget = 4096; // bounds the work on a damaged file
    for (std::uint64_t at = section.sh_offset; at < sectionEnd && --budget > 0; at = (at + 7) / 8 * 8) {
        const auto container = recordAt<Container>(file, at);
        if (container.magic != containerMagic)
            return;
        at += container.headerBytes;
        for (const std::uint64_t end = at + container.bytes; at < end && --budget > 0;) {
            const auto image = recordAt<Image>(file, at);
            if (image.architecture < 30 || image.architecture > 999)
                return;
            addOnce(image.kind == ptx ? build.ptxArchitectures : build.architectures,
                    static_cast<int>(image.architecture));
            at += image.headerBytes + image.bytes;
        }
    }
}

} // namespace

NcclBuild readNcclBuild(const Path& library)
{
    NcclBuild build;
    const Fd file(open(library.c_str(), O_RDONLY | O_CLOEXEC));
    const auto header = recordAt<Elf64_Ehdr>(file, 0);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return build;
    const auto sectionAt = [&](unsigned index) {
        return recordAt<Elf64_Shdr>(file, header.e_shoff + index * sizeof(Elf64_Shdr));
    };
    const std::uint64_t names = sectionAt(header.e_shstrndx).sh_offset;
    for (unsigned index = 0; index < header.e_shnum; ++index) {
        const Elf64_Shdr section = sectionAt(index);
        std::string name = bytesAt(file, names + section.sh_name, 16);
        name.resize(std::strlen(name.c_str()));
        if (name == ".rodata")
            build.cudaVersion = cudaVersionIn(bytesAt(file, section.sh_offset, section.sh_size));
        else if (name == ".nv_fatbin")
            listImages(file, section, build);
    }
    std::ranges::sort(build.architectures);
    return build;
}

} // namespace ringside

# Writes OUTPUT, a source file that defines allResources() for the FILES (separated by |) under ROOT.
string(REPLACE "|" ";" FILES "${FILES}")
set(entries "")
foreach(name IN LISTS FILES)
    file(READ "${ROOT}/${name}" content)
    string(APPEND entries "    Resource{\"${name}\", R\"resource(${content})resource\"sv},\n")
endforeach()
list(LENGTH FILES count)
file(WRITE "${OUTPUT}" "#include \"core/base/resources.h\"\n\n#include <array>\n\n"
    "using namespace std::literals;\n\n"
    "std::span<const ringside::Resource> ringside::allResources()\n{\n"
    "    static constexpr std::array<Resource, ${count}> all{\n${entries}    };\n    return all;\n}\n")

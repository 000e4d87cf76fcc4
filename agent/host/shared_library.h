#pragma once

#include "core/base/files.h"
#include "core/base/text.h"

#include <dlfcn.h>
#include <link.h>

namespace ringside {

// A library of the node, loaded for the life of the process: CUDA and NCCL do not survive being unloaded.
class SharedLibrary {
public:
    static Result<SharedLibrary> load(const std::string& name)
    {
        void* handle = dlopen(name.c_str(), RTLD_LAZY | RTLD_GLOBAL);
        if (handle == nullptr)
            return fail("%1", dlerror());
        return SharedLibrary(handle);
    }

    // Null when the library lacks it.
    template <class Function>
    Function* find(const char* symbol) const
    {
        return reinterpret_cast<Function*>(dlsym(m_handle, symbol));
    }

    template <class Function>
    void bindIfPresent(Function*& slot, const char* symbol) const
    {
        slot = find<Function>(symbol);
    }

    template <class Function>
    void bind(Function*& slot, const char* symbol)
    {
        bindIfPresent(slot, symbol);
        if (slot == nullptr)
            m_missing.emplace_back(symbol);
    }

    // For a name that the library also exports with an older layout.
    template <class Function>
    void bindVersion(Function*& slot, const char* symbol, const char* version)
    {
        slot = reinterpret_cast<Function*>(dlvsym(m_handle, symbol, version));
        if (slot == nullptr)
            m_missing.emplace_back(symbol);
    }

    // Calls a function that returns 0 for success; -1 when it is absent. Its parameter types are those of the
    // arguments.
    template <class... Arguments>
    int call(const char* symbol,
             Arguments... arguments) const // NOLINT(modernize-use-nodiscard): a failed query leaves zeros
    {
        auto* function = find<int(Arguments...)>(symbol);
        return function != nullptr ? function(arguments...) : -1;
    }

    // Whether every bind() found its symbol.
    [[nodiscard]] Status complete() const
    {
        return m_missing.empty() ? Status(success) : fail("%1 lacks %2", path(), join(m_missing, ", "));
    }

    [[nodiscard]] std::string path() const
    {
        link_map* map = nullptr;
        return dlinfo(m_handle, RTLD_DI_LINKMAP, &map) == 0 ? absolutePath(map->l_name).string() : "";
    }

private:
    explicit SharedLibrary(void* handle) : m_handle(handle) {}

    void* m_handle;
    Strings m_missing;
};

} // namespace ringside

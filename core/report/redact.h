#pragma once

#include "core/run/run_state.h"

namespace ringside {

// Makes runs fit to leave the machine. One redactor gives a host the same alias in every run.
class Redactor {
public:
    // Secrets always go. With `anonymous`, host names, addresses and user names are replaced too.
    explicit Redactor(bool anonymous = false) : m_anonymous(anonymous) {}

    void learn(const RunState& run);
    RunState clean(RunState run);
    // Uses what the runs so far have taught it.
    std::string clean(std::string_view text);

private:
    void learnHost(const std::string& name, const Strings& otherNames);
    void learnSecrets(const Variables& variables);
    std::string aliasOf(std::string_view word);
    std::string withoutSecrets(std::string text) const;
    std::string withoutIpv6(std::string_view text);
    std::string withoutNames(std::string_view text);
    // By its type; see core/base/fields.h.
    template <class T>
    void cleanField(T& field);
    std::string cleanProfile(const std::string& yaml);

    bool m_anonymous;
    Strings m_secrets;
    std::map<std::string, std::string> m_aliases; // by lower-case name or address
    int m_hosts = 0;
    int m_addresses = 0;
};

} // namespace ringside

#pragma once

#include "core/base/text.h"
#include "core/base/units.h"

#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <stop_token>

namespace ringside {

struct UnknownHostKey {
    std::string host;
    std::string type;
    std::string fingerprint;
};

struct Question {
    std::string text;
    bool echo = false;
};

// How a front end asks its user. Calls come from any thread, one at a time, and must return once `stop` is set.
class Prompter {
public:
    virtual ~Prompter() = default;
    virtual bool trust(const std::vector<UnknownHostKey>& keys, const std::stop_token& stop) = 0;
    // Nothing when the user declines or there is no one to ask.
    virtual std::optional<std::string> ask(const Question& question, const std::stop_token& stop) = 0;
};

// Stands between many hosts and one user, so that 64 hosts cost one question. Secrets stay in memory.
class PromptBroker {
public:
    explicit PromptBroker(Prompter& prompter) : m_prompter(prompter) {}

    // Waits a moment for other hosts' keys and asks about all of them.
    bool trust(const UnknownHostKey& key, const std::stop_token& stop);
    // For one-time codes, which are never kept.
    std::optional<std::string> askOnce(const Question& question, const std::stop_token& stop);
    // Gives `works` the secret that last worked under this key, else the user's answers. A new answer is tried on one
    // host while the rest wait, so a typing error cannot lock an account.
    bool withSecret(const std::string& key, const Question& question, const std::stop_token& stop,
                    const std::function<bool(const std::string&)>& works);
    // Before a new run: ask again what the user declined.
    void forgetRefusals();

private:
    struct KeyBatch {
        std::vector<UnknownHostKey> keys;
        std::optional<bool> trusted;
    };

    Prompter& m_prompter;
    std::recursive_mutex m_asking;
    std::map<std::string, std::optional<std::string>> m_secrets; // nothing: the user gave up
    std::mutex m_batchLock;
    std::condition_variable_any m_batchChanged;
    std::shared_ptr<KeyBatch> m_batch;
};

} // namespace ringside

#include "core/cluster/prompts.h"

namespace ringside {

bool PromptBroker::trust(const UnknownHostKey& key, const std::stop_token& stop)
{
    std::unique_lock lock(m_batchLock);
    const bool first = !m_batch;
    if (first)
        m_batch = std::make_shared<KeyBatch>();
    const std::shared_ptr<KeyBatch> batch = m_batch;
    batch->keys.push_back(key);
    if (!first)
        return m_batchChanged.wait(lock, stop, [&] { return batch->trusted.has_value(); }) && batch->trusted == true;

    for (std::size_t seen = 0; std::exchange(seen, batch->keys.size()) != batch->keys.size();)
        m_batchChanged.wait_for(lock, stop, Milliseconds(250), [] { return false; });
    m_batch.reset();
    lock.unlock();
    std::ranges::sort(batch->keys, naturalLess, &UnknownHostKey::host);
    const std::scoped_lock asking(m_asking);
    const bool trusted = !stop.stop_requested() && m_prompter.trust(batch->keys, stop);
    lock.lock();
    batch->trusted = trusted;
    m_batchChanged.notify_all();
    return trusted;
}

std::optional<std::string> PromptBroker::askOnce(const Question& question, const std::stop_token& stop)
{
    const std::scoped_lock asking(m_asking);
    return stop.stop_requested() ? std::nullopt : m_prompter.ask(question, stop);
}

bool PromptBroker::withSecret(const std::string& key, const Question& question, const std::stop_token& stop,
                              const std::function<bool(const std::string&)>& works)
{
    constexpr int tries = 3;
    std::unique_lock asking(m_asking);
    if (const auto known = m_secrets.find(key); known != m_secrets.end()) {
        const std::optional<std::string> secret = known->second;
        if (!secret)
            return false;
        asking.unlock();
        if (works(*secret))
            return true;
        asking.lock();
    }
    for (int i = 0; i < tries; ++i) {
        const auto answer = askOnce({i == 0 ? question.text : localText("That was refused. %1", question.text)}, stop);
        if (!answer)
            break;
        if (works(*answer)) {
            m_secrets[key] = answer;
            return true;
        }
    }
    m_secrets.emplace(key, std::nullopt);
    return false;
}

void PromptBroker::forgetRefusals()
{
    const std::scoped_lock asking(m_asking);
    std::erase_if(m_secrets, [](const auto& entry) { return !entry.second; });
}

} // namespace ringside

#include "core/cluster/ssh_session.h"

#include <sys/socket.h>

namespace ringside {
namespace {

class Login {
public:
    Login(SshSession& session, std::string label, PromptBroker& prompts, Attempt& attempt,
          std::function<std::vector<CertifiedKey>()> certifiedKeys)
        : m_session(session),
          m_ssh(session.get()),
          m_label(std::move(label)),
          m_user(session.option(SSH_OPTIONS_USER)),
          m_prompts(prompts),
          m_attempt(attempt),
          m_certifiedKeys(std::move(certifiedKeys))
    {
        session.callbacks().userdata = this;
        session.callbacks().auth_function = [](const char*, char* buffer, std::size_t size, int, int, void* self) {
            return static_cast<Login*>(self)->givePassphrase(buffer, size);
        };
    }

    ~Login() { m_session.callbacks().auth_function = nullptr; }
    Login(const Login&) = delete;
    Login& operator=(const Login&) = delete;

    Status run()
    {
        using Method = std::tuple<int, const char*, int (Login::*)()>;
        const std::array<Method, 3> methods{
            {{SSH_AUTH_METHOD_PUBLICKEY, "publickey", &Login::withKeys},
             {SSH_AUTH_METHOD_INTERACTIVE, "keyboard-interactive", &Login::withDialogue},
             {SSH_AUTH_METHOD_PASSWORD, "password", &Login::withPassword}}};
        int result = call([&] { return ssh_userauth_none(m_ssh, nullptr); });
        Strings tried;
        while (result != SSH_AUTH_SUCCESS && result != SSH_AUTH_ERROR) {
            const int offered = ssh_userauth_list(m_ssh, nullptr);
            const auto* method = std::ranges::find_if(methods, [&](const Method& candidate) {
                return (offered & std::get<0>(candidate)) != 0 && !has(tried, std::get<1>(candidate));
            });
            if (method == methods.end())
                return fail("permission denied for user %1 (tried %2)%3", m_user, join(tried, ", "), m_remark);
            tried.emplace_back(std::get<1>(*method));
            result = (this->*std::get<2>(*method))();
        }
        return result == SSH_AUTH_SUCCESS ? Status(success) : m_failure;
    }

private:
    int call(const auto& step)
    {
        m_attempt.renewDeadline();
        const auto result = m_session.finish(m_attempt, SSH_AUTH_AGAIN, step);
        if (result.valueOr(SSH_AUTH_ERROR) == SSH_AUTH_ERROR)
            m_failure = result ? m_session.lastError() : result.error();
        return result.valueOr(SSH_AUTH_ERROR);
    }

    int withKeys()
    {
        int last = SSH_AUTH_ERROR;
        int result = call([&] { return last = ssh_userauth_publickey_auto(m_ssh, nullptr, nullptr); });
        // libssh frees the private key that it holds only when this call ends, so an abandoned one is made to fail.
        if (last == SSH_AUTH_AGAIN && shutdown(ssh_get_fd(m_ssh), SHUT_RDWR) == 0)
            ssh_userauth_publickey_auto(m_ssh, nullptr, ""); // with a passphrase it asks for none
        // libssh 0.10 uses the certificates that ssh-agent holds, and none from a file.
        if (result == SSH_AUTH_DENIED)
            for (const CertifiedKey& files : m_certifiedKeys())
                result = result == SSH_AUTH_DENIED ? withCertificate(files) : result;
        return result;
    }

    int withCertificate(const CertifiedKey& files)
    {
        ssh_key key = nullptr;
        ssh_key certificate = nullptr;
        const auto load = [&](const std::string& passphrase) {
            return ssh_pki_import_privkey_file(files.key.c_str(), passphrase.c_str(), nullptr, nullptr, &key) == SSH_OK;
        };
        const bool usable = (load("") || load(passphraseOf(files.key).value_or(""))) &&
                            ssh_pki_import_cert_file(files.certificate.c_str(), &certificate) == SSH_OK &&
                            ssh_pki_copy_cert_to_privkey(certificate, key) == SSH_OK;
        const int result = usable ? call([&] { return ssh_userauth_publickey(m_ssh, nullptr, key); }) : SSH_AUTH_DENIED;
        ssh_key_free(key);
        ssh_key_free(certificate);
        return result;
    }

    std::optional<std::string> passphraseOf(const std::string& path)
    {
        std::optional<std::string> working;
        m_prompts.withSecret(
            "key " + path, {localText("Passphrase for %1:", path)}, m_attempt.stop(),
            [&](const std::string& passphrase) {
                ssh_key key = nullptr;
                if (ssh_pki_import_privkey_file(path.c_str(), passphrase.c_str(), nullptr, nullptr, &key) == SSH_OK)
                    working = passphrase;
                ssh_key_free(key);
                return working.has_value();
            });
        m_attempt.renewDeadline();
        if (!working)
            m_remark = compose("; the key %1 needs its passphrase", path);
        return working;
    }

    int givePassphrase(char* buffer, std::size_t size)
    {
        char* identity = nullptr;
        if (ssh_userauth_publickey_auto_get_current_identity(m_ssh, &identity) != SSH_OK)
            return SSH_ERROR;
        const std::optional<std::string> passphrase = passphraseOf(identity);
        ssh_string_free_char(identity);
        if (!passphrase || passphrase->size() >= size)
            return SSH_ERROR;
        buffer[passphrase->copy(buffer, size)] = '\0';
        return SSH_OK;
    }

    // Offers the account's password through `send` until the server takes it or the user gives up.
    int offerPassword(const std::function<int(const std::string&)>& send)
    {
        int result = SSH_AUTH_DENIED;
        bool asked = false;
        m_prompts.withSecret("password " + m_user, {localText("Password for %1@%2:", m_user, m_label)},
                             m_attempt.stop(), [&](const std::string& password) {
                                 asked = true;
                                 result = result == SSH_AUTH_ERROR ? result : send(password);
                                 return result == SSH_AUTH_SUCCESS || result == SSH_AUTH_PARTIAL;
                             });
        if (!asked && m_remark.empty())
            m_remark = "; no password was given";
        return result;
    }

    int withPassword()
    {
        return offerPassword([&](const std::string& password) {
            return call([&] { return ssh_userauth_password(m_ssh, nullptr, password.c_str()); });
        });
    }

    int nextRound()
    {
        return call([&] { return ssh_userauth_kbdint(m_ssh, nullptr, nullptr); });
    }

    [[nodiscard]] std::vector<Question> questions() const
    {
        std::vector<Question> asked;
        for (int i = 0; i < ssh_userauth_kbdint_getnprompts(m_ssh); ++i) {
            char echo = 0;
            const char* text = ssh_userauth_kbdint_getprompt(m_ssh, static_cast<unsigned>(i), &echo);
            asked.push_back({printable(trim(text != nullptr ? text : "")), echo != 0});
        }
        return asked;
    }

    static bool asksForPassword(const Question& question)
    {
        const std::string text = lower(question.text);
        return !question.echo && contains(text, "password") && !contains(text, "one") && !contains(text, "otp") &&
               !contains(text, "new");
    }

    // Answers rounds of questions. The first request for a password gets `password`, if there is one.
    int converse(int result, std::optional<std::string> password)
    {
        for (int round = 0; result == SSH_AUTH_INFO && round < 16; ++round, result = nextRound()) {
            unsigned index = 0;
            const char* instruction = ssh_userauth_kbdint_getinstruction(m_ssh);
            const std::string preface = printable(trim(instruction != nullptr ? instruction : ""));
            for (const Question& question : questions()) {
                const std::string text = compose("(%1@%2) %3 %4", m_user, m_label, preface, question.text);
                const auto answer = password && asksForPassword(question)
                                        ? std::exchange(password, std::nullopt)
                                        : m_prompts.askOnce({text, question.echo}, m_attempt.stop());
                if (!answer)
                    return SSH_AUTH_DENIED;
                ssh_userauth_kbdint_setanswer(m_ssh, index++, answer->c_str());
            }
        }
        return result;
    }

    int withDialogue()
    {
        int opening = nextRound();
        if (opening != SSH_AUTH_INFO || std::ranges::none_of(questions(), asksForPassword))
            return converse(opening, std::nullopt);
        return offerPassword([&](const std::string& password) {
            return converse(std::exchange(opening, SSH_AUTH_DENIED) == SSH_AUTH_INFO ? SSH_AUTH_INFO : nextRound(),
                            password);
        });
    }

    SshSession& m_session;
    ssh_session m_ssh;
    std::string m_label;
    std::string m_user;
    PromptBroker& m_prompts;
    Attempt& m_attempt;
    std::function<std::vector<CertifiedKey>()> m_certifiedKeys;
    Error m_failure;
    std::string m_remark;
};

} // namespace

Status logIn(SshSession& session, const std::string& label, PromptBroker& prompts, Attempt& attempt,
             const std::function<std::vector<CertifiedKey>()>& certifiedKeys)
{
    attempt.enter(HostStage::Authenticating);
    const auto agent = session.filterKeyAgent();
    return Login(session, label, prompts, attempt, certifiedKeys).run();
}

} // namespace ringside

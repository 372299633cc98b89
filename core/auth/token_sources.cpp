#include "core/auth/token_sources.h"

namespace flowbench {
namespace {

class PersonalToken : public TokenSource {
public:
    explicit PersonalToken(QByteArray token) : m_token(std::move(token)) {}

    Result<QByteArray> token(const std::stop_token &) override
    {
        if (m_token.isEmpty())
            return fail(Error::Kind::Unauthorized, Tr::tr("Only profiles with a personal token can be used."));
        return m_token;
    }
    bool discard(const QByteArray &) override { return false; }

private:
    QByteArray m_token;
};

} // namespace

std::shared_ptr<TokenSource> tokensFor(const Profile &profile)
{
    return std::make_shared<PersonalToken>(profile.value(u"token").toLatin1());
}

} // namespace flowbench

#include "core/databricks/auth/renewing_token.h"
#include "support/error_text.h"
#include "support/test_registry.h"

#include <QTest>

#include <future>
#include <latch>

using namespace flowbench;
using namespace flowbench::test;
using namespace std::chrono_literals;

namespace {

constexpr qint64 never = std::numeric_limits<qint64>::max();

/// Gives these answers in turn.
struct Script {
    QList<Result<Token>> answers;
    QByteArrayList refusals;
    RenewingToken tokens{[this](const QByteArray &refused, const std::stop_token &) {
                             refusals.append(refused);
                             return answers.isEmpty() ? badInput("asked too often") : answers.takeFirst();
                         },
                         1h};

    QString next()
    {
        const Result<QByteArray> token = tokens.token({});
        return token ? QString::fromLatin1(*token) : errorText(token);
    }
};

} // namespace

class RenewingTokenTest : public QObject {
    Q_OBJECT

private slots:
    void aTokenIsDueBeforeItExpires()
    {
        const Token hour = Token::withLifetime("a", 1h);
        const Token brief = Token::withLifetime("a", 10s);
        QCOMPARE(hour.expiresAtMs - hour.renewAtMs, 40'000);
        QCOMPARE(brief.expiresAtMs - brief.renewAtMs, 5'000);
    }

    void renewsOnlyWhatIsDueOrRefused()
    {
        Script script{{Token{"due", 0, never}, Token{"fresh", never, never}, Token{"last", never, never}}};
        QCOMPARE(script.next(), "due");
        QCOMPARE(script.next(), "fresh");
        QVERIFY(script.tokens.discard("due"));
        QCOMPARE(script.next(), "fresh");
        QVERIFY(script.tokens.discard("fresh"));
        QCOMPARE(script.next(), "last");
        QCOMPARE(script.refusals, QByteArrayList({"", "", "fresh"}));
    }

    void outlastsAServerThatIsDown()
    {
        const auto down = fail(Error::Kind::Network, "down");
        Script script{{down, Token{"due", 0, never}, down, down, down, Token{"expired", 0, 0},
                       fail(Error::Kind::Unauthorized, "revoked")}};
        QCOMPARE(script.next(), "error: down");
        QCOMPARE(script.next(), "due");
        QCOMPARE(script.next(), "due");
        QVERIFY(script.tokens.discard("due"));
        QCOMPARE(script.next(), "expired");
        QCOMPARE(script.next(), "error: revoked");
    }

    void callersThatMeetShareOneRenewal()
    {
        constexpr int callers = 8;
        std::latch allRefused(callers);
        std::atomic<int> fetches = 0;
        RenewingToken tokens(
            [&](const QByteArray &refused, const std::stop_token &) {
                const int number = ++fetches;
                if (!refused.isEmpty())
                    allRefused.wait();
                return Token{QByteArray::number(number), never, never};
            },
            0s);
        QCOMPARE(tokens.token({}).value_or(""), "1");

        std::vector<std::future<QByteArray>> answers(callers);
        for (std::future<QByteArray> &answer : answers) {
            answer = std::async(std::launch::async, [&] {
                std::ignore = tokens.discard("1");
                allRefused.count_down();
                return tokens.token({}).value_or("");
            });
        }
        for (std::future<QByteArray> &answer : answers)
            QCOMPARE(answer.get(), "2");
        QCOMPARE(fetches.load(), 2);
    }

    void aStopEndsOnlyItsOwnCall()
    {
        std::latch started(1);
        std::latch released(1);
        int fetches = 0;
        RenewingToken tokens(
            [&](const QByteArray &, const std::stop_token &) -> Result<Token> {
                if (++fetches > 1)
                    return Token{"new", never, never};
                started.count_down();
                released.wait();
                return cancelled();
            },
            0s);
        const auto ask = [&] { return tokens.token({}); };
        auto first = std::async(std::launch::async, ask);
        started.wait();
        auto patient = std::async(std::launch::async, ask);
        const std::stop_source stopped;
        stopped.request_stop();
        const QString impatient = errorText(tokens.token(stopped.get_token()));
        released.count_down();

        QCOMPARE(impatient, "error: Cancelled.");
        QCOMPARE(errorText(first.get()), "error: Cancelled.");
        QCOMPARE(patient.get().value_or(""), "new");
    }
};

FLOWBENCH_TEST(RenewingTokenTest)
#include "renewing_token_test.moc"

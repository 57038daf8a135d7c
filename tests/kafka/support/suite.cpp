#include "tests/kafka/support/suite.h"

#include "tests/kafka/support/scratch.h"

#include <QRegularExpression>

#include <iostream>
#include <map>

namespace minikafka::testing {
namespace {

struct Suite {
    const char* sourceFile;
    std::function<std::unique_ptr<QObject>()> make;
};

auto& suites()
{
    static std::map<std::string, Suite> byName;
    return byName;
}

/// Qt's moc does not know raw string literals. One with an odd quote or bracket can make it skip tests in silence.
int countSkippedTests(const QObject& suite, const char* sourceFile)
{
    static const QRegularExpression slot(R"(\n    void (\w+\(\)))");
    const QString source = QString::fromStdString(readFile(sourceFile)).section("private Q_SLOTS:", 1);
    int skipped = 0;
    for (const auto& match : slot.globalMatch(source)) {
        if (suite.metaObject()->indexOfSlot(qPrintable(match.captured(1))) < 0) {
            std::cerr << "moc missed " << qPrintable(match.captured(1)) << ": rewrite the raw string before it.\n";
            ++skipped;
        }
    }
    return skipped;
}

} // namespace

bool registerSuite(const char* sourceFile, std::unique_ptr<QObject> (*make)()) noexcept
{
    return suites().emplace(Path(sourceFile).stem().string(), Suite{sourceFile, make}).second;
}

int runSuites(QStringList arguments)
{
    const std::string wanted = arguments.size() > 1 ? arguments.takeAt(1).toStdString() : "";
    if (!wanted.empty() && !suites().contains(wanted)) {
        std::cerr << "There is no suite " << wanted << ".\n";
        return 2;
    }
    int failures = 0;
    for (const auto& [name, suite] : suites()) {
        if (!wanted.empty() && wanted != name)
            continue;
        const auto tests = suite.make();
        failures += countSkippedTests(*tests, suite.sourceFile) + QTest::qExec(tests.get(), arguments);
    }
    return failures == 0 ? 0 : 1;
}

} // namespace minikafka::testing

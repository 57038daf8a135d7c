#include "tests/fuzz/target.h"
#include "tests/kafka/support/suite.h"

/// A target aborts if a promise is broken.
class FuzzTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachTargetKeepsItsPromises_data()
    {
        QTest::addColumn<std::size_t>("number");
        for (std::size_t i = 0; i < fuzz::targets().size(); ++i)
            QTest::newRow(std::string(fuzz::targets()[i]->name).c_str()) << i;
    }

    void eachTargetKeepsItsPromises()
    {
        QFETCH(const std::size_t, number);
        const fuzz::Target& target = *fuzz::targets()[number];
        for (const std::string& input : findingsOf(target))
            target.run(input);
        // Seeds that are refused would leave a fuzzer at the door.
        const fuzz::Inputs seeds = target.seeds();
        QVERIFY(std::ranges::count_if(seeds, target.run) * 2 > std::ssize(seeds));
    }
};

MINIKAFKA_SUITE(FuzzTest)
#include "fuzz_test.moc"

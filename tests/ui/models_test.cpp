#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "ui/kit/text.h"
#include "ui/kit/theme.h"
#include "ui/panels/activity/activity_model.h"
#include "ui/panels/record/record_text.h"
#include "ui/panels/topics/topic_list_model.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QTextDocumentFragment>

#include <random>

using namespace minikafka::ui;

namespace {

/// As the web's accessibility guidelines define it.
double contrast(const QColor& a, const QColor& b)
{
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double c) { return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4); };
        return (0.2126 * linear(colour.redF())) + (0.7152 * linear(colour.greenF()))
               + (0.0722 * linear(colour.blueF()));
    };
    return (std::max(luminance(a), luminance(b)) + 0.05) / (std::min(luminance(a), luminance(b)) + 0.05);
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theTopicListFollowsAnyChangeWithoutAReset()
    {
        TopicListModel model;
        const QAbstractItemModelTester tester(&model);
        const QSignalSpy resets(&model, &QAbstractItemModel::modelReset);
        std::mt19937 random(7);
        for (int round = 0; round < 100; ++round) {
            std::vector<TopicInfo> topics;
            for (int i = 0; i < 12; ++i) {
                if (random() % 2 == 0)
                    topics.push_back({concat("t", i), "plain", {{.recordCount = round}}, {}});
            }
            model.setTopics(topics);
            QCOMPARE(model.rowCount(), std::ssize(topics));
            for (int row = 0; const TopicInfo& topic : topics) {
                QCOMPARE(model.nameAt(row), topic.name);
                QCOMPARE(model.index(row++).data(TopicListModel::RecordCountRole).toInt(), round);
            }
        }
        QVERIFY(resets.isEmpty());
    }

    void activityIsNewestFirstAndBounded()
    {
        ActivityModel model;
        const QAbstractItemModelTester tester(&model);
        const auto entry = [](std::uint64_t id, const std::string& headline) {
            ActivityEntry made;
            made.id = id;
            made.narration.headline = headline;
            return made;
        };
        model.merge({entry(1, "a"), entry(2, "b")});
        model.merge({entry(1, "a, grown"), entry(3, "c")});
        QCOMPARE(model.index(0).data().toString() + model.index(2).data().toString(), "ca, grown");
        std::vector<ActivityEntry> many;
        for (std::uint64_t id = 4; id < 204; ++id)
            many.push_back(entry(id, "more"));
        model.merge(many);
        QCOMPARE(model.rowCount(), 200);
        QCOMPARE(model.entryAt(199).id, 4U);
    }

    void nullAndEmptyAndTheWordNullLookDifferent()
    {
        QCOMPARE(recordText({std::nullopt, std::nullopt}, {}),
                 "# key: none\nnull\n\n# value: none (a tombstone)\nnull");
        QCOMPARE(recordText({"", "\"\""}, {}), "# key: text, 0 bytes\n\"\"\n\n# value: JSON string, 2 bytes\n\"\"");
        QCOMPARE(recordText({"null", "\"null\""}, {}),
                 "# key: text, 4 bytes\n\"null\"\n\n# value: JSON string, 6 bytes\n\"null\"");
        QCOMPARE(hexDump("12345678\xFF"), "31 32 33 34 35 36 37 38 12345678\nff                      .");
    }

    void aRecordIsShownInTheChosenFormOrSaysWhyNot()
    {
        using namespace std::string_literals;
        const auto value = [](const std::string& bytes, ByteFormat format) {
            return recordText({std::nullopt, bytes}, {.value = format}).section("# value: ", 1);
        };
        QCOMPARE(value("\0\0\0\0\x07{\"a\":1}"s, ByteFormat::Automatic), "schema id 7, 12 bytes\n{\n  \"a\": 1\n}");
        QCOMPARE(value("\x01\x02", ByteFormat::Integer), "big-endian integer, 2 bytes\n258");
        QCOMPARE(value("[1]", ByteFormat::Text), "text, 3 bytes\n\"[1]\"");
        QVERIFY(value("abc", ByteFormat::Integer).endsWith("An integer has 1, 2, 4 or 8 bytes."));
        QVERIFY(value("{", ByteFormat::Json).endsWith("This is not valid JSON."));
    }

    void usersTextStaysText()
    {
        const QString hostile = "<b>x</b> &amp; <img src=y>";
        QCOMPARE(QTextDocumentFragment::fromHtml(plainToolTip(hostile)).toPlainText(), hostile);
        QCOMPARE(oneLine("a\nb\tc"), "a↵b·c");
    }

    void textCanBeReadOnEveryColour()
    {
        for (const bool dark : {false, true}) {
            const Colours& colours = Theme::coloursFor(dark);
            for (const QColor& ink :
                 {colours.text, colours.muted, colours.link, colours.danger, colours.warning, colours.good})
                QVERIFY2(contrast(ink, colours.card) >= 4.5 && contrast(ink, colours.field) >= 4.5,
                         qPrintable(ink.name()));
            for (const QColor& group : colours.groups)
                QVERIFY2(contrast(group, colours.card) >= 4.5, qPrintable(group.name()));
            for (const QColor& key : colours.keys)
                QVERIFY2(contrast(key, colours.text) >= 7, qPrintable(key.name()));
            QVERIFY(contrast(Qt::white, colours.accent) >= 4.5);
        }
    }
};

MINIKAFKA_SUITE(ModelsTest)
#include "models_test.moc"

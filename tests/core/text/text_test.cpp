#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

class TextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void numbersReadWell()
    {
        COMPARE_TEXT(withCommas(1'048'588), "1,048,588");
        COMPARE_TEXT(withCommas(-123), "-123");
        COMPARE_TEXT(counted(1, "record") + counted(1000, "record"), "1 record1,000 records");
        COMPARE_TEXT(byteSize(780) + byteSize(1536) + byteSize(8 << 20), "780 B1.5 KiB8 MiB");
    }

    void shorteningNeverSplitsACharacter()
    {
        COMPARE_TEXT(shortened("aé😀b", 5), "aé…");
        COMPARE_TEXT(shortened("abc", 3), "abc");
    }

    void namesSortAsPeopleExpect()
    {
        std::vector<std::string> names{"g10", "g", "g02", "g2", "a9z", "g2b", ""};
        std::sort(names.begin(), names.end(), NaturalOrder());
        QCOMPARE(names, (std::vector<std::string>{"", "a9z", "g", "g2", "g2b", "g02", "g10"}));
    }

    void typosAreRecognised()
    {
        QVERIFY(looksLikeTypoOf("vaule", "value"));
        QVERIFY(looksLikeTypoOf("nextOffset", "next_offset"));
        QVERIFY(!looksLikeTypoOf("key", "value"));
    }

    void savedTextComesBackPlain()
    {
        const std::string text = "{\"k\":\"é😀\"}";
        COMPARE_TEXT(decodeSavedText(concat(utf8Bom, text)), text);
        for (const bool bigEndian : {false, true}) {
            COMPARE_TEXT(decodeSavedText(asUtf16(text, bigEndian, true)), text);
            COMPARE_TEXT(decodeSavedText(asUtf16(text, bigEndian, false)), text);
        }
    }

    void aStrayPercentSignStandsForItself()
    {
        COMPARE_TEXT(percentDecoded("100%ok%2F%4"), "100%ok/%4");
        COMPARE_TEXT(percentDecoded(percentEncoded("lab/7 #a@b+c%")), "lab/7 #a@b+c%");
    }
};

MINIKAFKA_SUITE(TextTest)
#include "text_test.moc"

#include "core/base/text/encoding.h"
#include "core/base/text/text.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"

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
        for (const std::string& saved : {text, concat(utf8Bom, text), asUtf16(text), asUtf16(text, true)}) {
            COMPARE_TEXT(decodeText(saved).value_or(""), text);
            COMPARE_TEXT(decodeStoredText(saved).value_or(""), text);
        }
        for (const bool bigEndian : {false, true})
            COMPARE_TEXT(decodeStoredText(asUtf16(text, bigEndian, false)).value_or(""), text);
        COMPARE_TEXT(decodeText("").value_or("failed"), "");
    }

    void invalidTextIsRefusedWithItsLineAndTheCure()
    {
        for (const char* saved : {"\uFFFD\nb\ncaf\xE9\nd\xE9", "a\r\nb\r\ncaf\xC3", "a\rb\r\xFF"})
            COMPARE_TEXT(outcome(decodeText(saved)), "Line 3: This is not UTF-8 text. Save the file as UTF-8.");
        VERIFY_CONTAINS(outcome(decodeText(asUtf16("ab", false, false))), "Line 1: This is not UTF-8");
        VERIFY_CONTAINS(outcome(decodeText(asUtf16("a\nb") + "c")), "Line 2: This is not UTF-8");
        for (const std::string& halfAPair : {asUtf16("a") + "\x3D\xD8", asUtf16("a") + "\x3D\xD8xx"})
            VERIFY_CONTAINS(outcome(decodeText(halfAPair)), "not valid UTF-16");
    }

    void zerosFromAPowerCutDoNotMakeAStoredFileUtf16()
    {
        for (const std::string& start : {std::string("{\0of", 4), std::string("{\0\0\0", 4), std::string("{\"\0\0", 4),
                                         std::string("\0\0of", 4), std::string(4, '\0')})
            COMPARE_TEXT(decodeStoredText(start).value_or(""), start);
    }

    void aStrayPercentSignStandsForItself()
    {
        COMPARE_TEXT(percentDecoded("100%ok%2F%4"), "100%ok/%4");
        COMPARE_TEXT(percentDecoded(percentEncoded("lab/7 #a@b+c%")), "lab/7 #a@b+c%");
    }
};

MINIKAFKA_SUITE(TextTest)
#include "text_test.moc"

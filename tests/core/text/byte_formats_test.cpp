#include "core/base/text/byte_formats.h"
#include "tests/kafka/support/suite.h"

class ByteFormatsTest : public QObject {
    Q_OBJECT

private:
    static std::string label(const char* hex, ByteFormat format = ByteFormat::Automatic)
    {
        return labelOfBytes(QByteArray::fromHex(hex).toStdString(), 40, format);
    }

private Q_SLOTS:
    void numbersAreBigEndianAndSigned()
    {
        COMPARE_TEXT(label("ff", ByteFormat::Integer), "-1");
        COMPARE_TEXT(label("0102", ByteFormat::Integer), "258");
        COMPARE_TEXT(label("31323334", ByteFormat::Integer), "825373492");
        COMPARE_TEXT(label("8000000000000000", ByteFormat::Integer), "-9223372036854775808");
        COMPARE_TEXT(label("3dcccccd", ByteFormat::Float), "0.1");
        COMPARE_TEXT(label("4033e66666666666", ByteFormat::Float), "19.9");
    }

    void bytesThatDoNotFitAreShownAsTheyAre()
    {
        COMPARE_TEXT(label("616263", ByteFormat::Integer), "abc");
        COMPARE_TEXT(label("616263", ByteFormat::Hex), "0x616263");
        COMPARE_TEXT(label("61ff", ByteFormat::Text), "a\uFFFD");
        COMPARE_TEXT(label("", ByteFormat::Float), "");
    }

    void aSchemaRegistrysFramingShowsItsId()
    {
        COMPARE_TEXT(label("00 00000007 02ff0410"), "schema 7 · 4 B");
        COMPARE_TEXT(label("00 000186a1 7b7d"), "schema 100001 · {}");
        COMPARE_TEXT(label("000000000000002a"), "int64 42");
        COMPARE_TEXT(label("01 00000007 02"), "0x010000000702");
        COMPARE_TEXT(label("00 00000000 02"), "0x000000000002");
    }
};

MINIKAFKA_SUITE(ByteFormatsTest)
#include "byte_formats_test.moc"

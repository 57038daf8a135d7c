// The first byte chooses the options, and the rest is the file.
#include "core/adapters/transfer/row_reader.h"
#include "core/kafka/record/record_json.h"
#include "tests/fuzz/target.h"
#include "tests/kafka/support/scratch.h"

namespace minikafka::fuzz {
namespace {

transfer::ImportOptions optionsFrom(unsigned bits, const Path& file)
{
    transfer::ImportOptions options{file.string()};
    if ((bits & 3U) != 3)
        options.format = static_cast<transfer::Format>(bits & 3U);
    if ((bits & 67U) == 66)
        options.format = transfer::Format::KeyValue;
    if ((bits & 128U) != 0)
        options.headerLine = 2;
    if ((bits & 4U) != 0)
        options.key = "id";
    if ((bits & 8U) != 0)
        options.hasHeader = false;
    options.encoding = (bits & 16U) != 0 ? "latin1" : "";
    options.isWhole = (bits & 32U) != 0;
    return options;
}

Result<int> countRows(transfer::RowReader& reader)
{
    for (int count = 0;; ++count) {
        const auto row = reader.next();
        if (!row || !*row)
            return row ? Result<int>(count) : fail(row.error());
        std::string line;
        appendRecordJson(line, 0, 1, (*row)->payload);
        require(parseRecordJson(line) == Record{0, 1, (*row)->payload}, "a row is stored as it was read");
    }
}

bool importFile(std::string_view input)
{
    static const testing::Scratch folder;
    if (input.empty())
        return false;
    std::filesystem::remove(folder / "file"); // Writing over a file makes ext4 wait for the device.
    folder.write("file", input.substr(1));
    const auto reader = transfer::RowReader::open(optionsFrom(static_cast<unsigned char>(input[0]), folder / "file"));
    const auto checked = reader ? countRows(**reader) : fail(reader.error());
    if (!checked)
        return false;
    require((*reader)->rewind() && countRows(**reader) == *checked, "the rows that were checked are those appended");
    return !(*reader)->interpretation().description.empty();
}

Inputs importSeeds()
{
    const std::string table = "id;name;price\r\n007;\"a \"\"b\"\"\nc\";1,5\r\n8;;true\r\n";
    return {"A" + table,
            "E" + testing::asUtf16(table),
            "Isep=,\n1,2e3\n",
            "C" + testing::logLines(2),
            "D[{\"id\":1,\"a\":[2.0]},\n {\"id\":\"x\"}]",
            "@{\"key\":\"AA==\",\"key_encoding\":\"base64\",\"value\":null,\"partition\":1,\"headers\":[]}\n",
            "Rone\n\ntw\xF6\r"};
}

} // namespace

const Target imports{"imports", importFile, importSeeds};

} // namespace minikafka::fuzz

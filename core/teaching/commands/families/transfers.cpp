#include "core/teaching/commands/spec.h"

namespace minikafka::command {
namespace {

using transfer::Format;

struct FileFormat {
    Format last; ///< The formats after this one are refused.
    std::string_view allowed;

    Format read(Arguments& in, const Word& word) const
    {
        const auto format = transfer::findFormat(word.text);
        if (!format || format > last)
            in.refuse(concat("The format is ", allowed, ", not \"", shortened(word.text, 30), "\"."));
        return format.value_or(last);
    }
    static std::string_view print(Format format) { return transfer::formatNames.at(static_cast<std::size_t>(format)); }
};

struct YesOrNo {
    static bool read(Arguments& in, const Word& word)
    {
        if (equalsIgnoringCase(word.text, "true") || equalsIgnoringCase(word.text, "false"))
            return equalsIgnoringCase(word.text, "true");
        return in.choice(word, "no|yes") == 1;
    }
    static std::string print(bool value) { return value ? "yes" : "no"; }
};

struct SeparatorName {
    static char read(Arguments& in, const Word& word)
    {
        const auto separator = transfer::findSeparator(word.text);
        if (!separator)
            in.refuse("The separator is comma, semicolon, tab or bar.");
        return separator.value_or(',');
    }
    static std::string print(char separator) { return transfer::nameOfSeparator(separator); }
};

void importArguments(Form& form, Import& it)
{
    form.word("a file", it.file, Text{});
    form.option("format", it.format, FileFormat{Format::KeyValue, "json, csv, lines or key-value"});
    form.option("key", it.key, Text{});
    form.option("header", it.hasHeader, YesOrNo{});
    form.option("header-line", it.headerLine, Number{"header-line"});
    form.refuseIf(it.headerLine && (it.headerLine < 1 || it.hasHeader == false),
                  "header-line is the number of the line that names the columns, from 1. It cannot go with header=no.");
    form.option("times", it.keepsTimes, Choice{"now|keep"});
    form.option("separator", it.separator, SeparatorName{});
    form.option("encoding", it.encoding, Text{}, "");
    form.option("whole", it.isWhole, YesOrNo{}, false);
    form.option("name", it.shownAs, Text{}, "");
}

void exportArguments(Form& form, Export& it)
{
    form.word("a file", it.file, Text{});
    form.option("format", it.format, FileFormat{Format::Csv, "jsonl or csv"});
    form.option("replace", it.replaces, YesOrNo{}, false);
    form.option("isolation", it.isolation, Choice{isolationNames}, Isolation::ReadCommitted);
    form.option("name", it.shownAs, Text{}, "");
}

std::string readSearchText(Arguments& in)
{
    std::string text;
    while (in.countLeft() > 0)
        append(text, text.empty() ? "" : " ", in.next({}).text);
    return text;
}

void searchArguments(Form& form, Search& it)
{
    form.option("key", it.key, Text{});
    form.option("isolation", it.isolation, Choice{isolationNames}, Isolation::ReadCommitted);
    form.custom(it.text, readSearchText, [](const std::string& text) { return text.empty() ? "" : asWord(text); });
    form.refuseIf(!it.key && it.text.empty(), "This needs a text to look for, or key=KEY.");
}

} // namespace

Family transferFamily()
{
    // clang-format off
    return {"Data", 10, {
        {"import", "TOPIC FILE [format=json|csv|lines|key-value] [key=COLUMN] [header=yes|no] [header-line=N] "
         "[separator=comma|semicolon|tab|bar] [encoding=NAME] [whole=yes] [times=keep|now]",
         "Checks every row of a file, and then appends them.",
         {Import{}, importArguments, Target::Transfers}, TakesPartition | NotRecorded},
        {"export", "TOPIC FILE [format=jsonl|csv] [replace=yes] [isolation=read_committed|read_uncommitted]",
         "Writes the records to a file.",
         {Export{}, exportArguments, Target::Transfers}, TakesPartition | NotRecorded},
        {"search", "TOPIC [key=KEY] [TEXT] [isolation=read_committed|read_uncommitted]",
         "Lists the records with that key, or that text in them.",
         {Search{}, searchArguments, Target::Transfers}, TakesPartition | NotRecorded},
        {"stop-transfer", "", "Cancels the import or export, or else the search.",
         {StopTransfer{}, nothing, Target::Transfers}, NotRecorded},
    }};
    // clang-format on
}

} // namespace minikafka::command

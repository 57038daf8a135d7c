#include "core/teaching/commands/read_transfers.h"

#include "core/base/text/text.h"

namespace minikafka {
namespace {

using transfer::Format;

std::optional<Format> readFormat(Arguments& in, bool isImport)
{
    const auto given = in.option("format");
    const auto format = given ? transfer::findFormat(given->text) : std::nullopt;
    if (given && (!format || (format > Format::Csv && !isImport)))
        in.refuse(concat("The format is ", isImport ? "json, csv, lines or key-value" : "jsonl or csv", ", not \"",
                         shortened(given->text, 30), "\"."));
    return format;
}

std::optional<bool> readYesOrNo(Arguments& in, std::string_view name)
{
    const auto given = in.option(name);
    if (given && (equalsIgnoringCase(given->text, "true") || equalsIgnoringCase(given->text, "false")))
        return equalsIgnoringCase(given->text, "true");
    return given ? std::optional(in.choice(*given, "no|yes") == 1) : std::nullopt;
}

std::optional<std::string> readText(Arguments& in, std::string_view name)
{
    const auto given = in.option(name);
    return given ? std::optional(given->text) : std::nullopt;
}

std::string formatText(std::optional<Format> format)
{
    return format ? concat(" format=", transfer::formatNames.at(static_cast<std::size_t>(*format))) : "";
}

} // namespace

Command::Action readImport(Arguments& in)
{
    transfer::ImportOptions options{in.next("a file").text, readFormat(in, true), readText(in, "key"),
                                    readYesOrNo(in, "header")};
    if (const auto separator = readText(in, "separator")) {
        options.separator = transfer::findSeparator(*separator);
        if (!options.separator)
            in.refuse("The separator is comma, semicolon, tab or bar.");
    }
    options.encoding = readText(in, "encoding").value_or("");
    options.isWhole = readYesOrNo(in, "whole").value_or(false);
    options.shownAs = readText(in, "name").value_or("");
    if (const auto line = in.option("header-line")) {
        options.headerLine = in.number(*line, "header-line");
        if (options.headerLine < 1 || options.hasHeader == false)
            in.refuse(
                "header-line is the number of the line that names the columns, from 1. It cannot go with header=no.");
    }
    if (const auto times = in.option("times"))
        options.keepsTimes = in.choice(*times, "now|keep") == 1;
    return command::Import{options};
}

Command::Action readExport(Arguments& in)
{
    return command::Export{{in.next("a file").text, readFormat(in, false), readYesOrNo(in, "replace").value_or(false),
                            readText(in, "name").value_or("")}};
}

Command::Action readSearch(Arguments& in)
{
    transfer::Query query{readText(in, "key")};
    while (in.countLeft() > 0)
        append(query.text, query.text.empty() ? "" : " ", in.next({}).text);
    if (!query.key && query.text.empty())
        in.refuse("This needs a text to look for, or key=KEY.");
    return command::Search{query};
}

std::string argumentsOf(const command::Import& it)
{
    const transfer::ImportOptions& options = it.options;
    return concat(asWord(options.file), formatText(options.format), options.key ? " key=" + asWord(*options.key) : "",
                  options.hasHeader ? (*options.hasHeader ? " header=yes" : " header=no") : "",
                  options.headerLine ? concat(" header-line=", *options.headerLine) : "",
                  options.keepsTimes ? (*options.keepsTimes ? " times=keep" : " times=now") : "",
                  options.separator ? " separator=" + transfer::nameOfSeparator(*options.separator) : "",
                  options.encoding.empty() ? "" : " encoding=" + asWord(options.encoding),
                  options.isWhole ? " whole=yes" : "",
                  options.shownAs.empty() ? "" : " name=" + asWord(options.shownAs));
}

std::string argumentsOf(const command::Export& it)
{
    return concat(asWord(it.options.file), formatText(it.options.format), it.options.replaces ? " replace=yes" : "",
                  it.options.shownAs.empty() ? "" : " name=" + asWord(it.options.shownAs));
}

std::string argumentsOf(const command::Search& it)
{
    return concat(it.query.key ? "key=" + asWord(*it.query.key) : "", it.query.key && !it.query.text.empty() ? " " : "",
                  it.query.text.empty() ? "" : asWord(it.query.text));
}

} // namespace minikafka

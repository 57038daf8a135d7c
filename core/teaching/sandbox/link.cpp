#include "core/teaching/sandbox/link.h"

#include "core/kafka/record/compression.h"
#include "core/teaching/commands/command_text.h"

#include <QByteArray>

namespace minikafka {
namespace {

constexpr auto forUrls = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;

tl::unexpected<Error> tooLongForLink()
{
    return fail(ErrorCode::TooLarge, "A link holds at most ", counted(maxLinkLetters, "character"), ".");
}

} // namespace

Result<std::string> packForLink(const Script& script)
{
    std::string text;
    for (const ScriptLine& line : script)
        append(text, toText(line.command), "\n");
    const auto packed = compress(Codec::Gzip, text);
    if (!packed)
        return fail(packed.error());
    std::string letters = QByteArray::fromStdString(*packed).toBase64(forUrls).toStdString();
    if (letters.size() > maxLinkLetters || std::ssize(text) > maxScriptBytes)
        return tooLongForLink();
    return letters;
}

Result<Script> unpackFromLink(std::string_view letters)
{
    if (letters.size() > maxLinkLetters)
        return tooLongForLink();
    // This skips other characters, such as the full stop after a link at the end of a sentence.
    const QByteArray packed = QByteArray::fromBase64(QByteArrayView(letters).toByteArray(), forUrls);
    const auto text = decompress(Codec::Gzip, packed.toStdString());
    if (!text && text.error().code != ErrorCode::TooLarge)
        return refuse("It is damaged or cut short. Ask for the whole link again.");
    return text ? parseScript(*text) : fail(text.error());
}

void shortenWaits(Script& script, Milliseconds limit)
{
    for (Milliseconds longest = limit, total = Milliseconds::max(); total > limit; longest /= 2) {
        total = {};
        for (ScriptLine& line : script) {
            if (auto* wait = std::get_if<command::Wait>(&line.command.action)) {
                wait->duration = std::min(wait->duration, longest);
                total += wait->duration;
            }
        }
    }
}

} // namespace minikafka

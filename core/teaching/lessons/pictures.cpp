#include "core/teaching/lessons/pictures.h"

#include "core/base/io/files.h"
#include "core/base/text/encoding.h"

#include <QRegularExpression>
#include <QtEndian>

namespace minikafka {
namespace {

/// `[words](target "title")`. The groups are the ! of a picture, the words and the target.
const QRegularExpression& linkPattern()
{
    static const QRegularExpression pattern(R"((!?)\[([^\[\]]*+)\]\(\s*+<?([^()<>"]*+)>?\s*+(?:"[^"]*+")?\s*+\))");
    return pattern;
}

/// Replaces each picture with what `replacement` makes of its words and its target. Text in `code` stays as it is.
std::string replacePictures(std::string_view markdown,
                            const std::function<std::string(std::string, std::string)>& replacement)
{
    if (markdown.find("![") == std::string_view::npos)
        return std::string(markdown);
    const QString text = QString::fromUtf8(markdown);
    QString result;
    qsizetype done = 0;
    qsizetype backticks = 0;
    for (const QRegularExpressionMatch& match : linkPattern().globalMatch(text)) {
        const QString before = text.sliced(done, match.capturedStart() - done);
        backticks += before.count('`');
        const bool isPicture = match.capturedLength(1) > 0 && backticks % 2 == 0;
        result += before;
        result += isPicture ? QString::fromStdString(replacement(match.captured(2).toStdString(),
                                                                 match.captured(3).trimmed().toStdString()))
                            : match.captured();
        done = match.capturedEnd();
    }
    return (result + text.sliced(done)).toStdString();
}

Result<std::string> checkedPng(Result<std::string> bytes)
{
    // A PNG starts with these bytes, and then has its width and its height.
    constexpr std::string_view start("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16);
    if (!bytes)
        return bytes;
    if (!bytes->starts_with(start) || bytes->size() < start.size() + 8)
        return refuse("It is not a PNG. Save it in that format.");
    const auto side
        = [&](std::size_t index) { return qFromBigEndian<quint32>(&bytes->at(start.size() + (4 * index))); };
    if (std::max(side(0), side(1)) > maxPicturePixels)
        return refuse("The limit is ", withCommas(maxPicturePixels), " pixels for each side.");
    return bytes;
}

LessonPicture pictureAt(const std::string& source, int line)
{
    LessonPicture picture{line, shortened(source, 60)};
    if (lowerCased(picture.source).starts_with("data:")) {
        picture.png = checkedPng(fromBase64(source.substr(source.find(',') + 1)).value_or(""));
        return picture;
    }
    const std::string path = replaced(percentDecoded(source), "\\", "/");
    if (!path.starts_with('/') && path.find_first_of(std::string_view(":\0", 2)) == std::string::npos
        && std::ranges::count(splitAt(path, '/'), "..") == 0)
        picture.file = Path(path);
    picture.png = refuse("It must be a file in the lesson's folder or below it, so that it travels with the lesson.");
    return picture;
}

} // namespace

std::string takePictures(std::string_view line, int number, Lesson& lesson)
{
    return replacePictures(line, [&](const std::string& words, const std::string& source) {
        if (lesson.pictures.size() < maxLessonPictures)
            lesson.pictures.push_back(pictureAt(source, number));
        else if (lesson.pictures.size() == maxLessonPictures)
            lesson.pictures.push_back(
                {number,
                 shortened(source, 60),
                 {},
                 refuse("The limit is ", counted(maxLessonPictures, "picture"), " in a lesson.")});
        return concat("![", words.empty() ? "picture" : words, "](picture:", lesson.pictures.size() - 1, ")");
    });
}

void loadPictures(FileSystem& disk, Lesson& lesson)
{
    for (LessonPicture& picture : lesson.pictures) {
        if (picture.file && lesson.file) {
            picture.file = lesson.file->parent_path() / *picture.file;
            picture.png = checkedPng(readWhole(disk, *picture.file, maxPictureBytes));
        }
    }
}

std::string withoutLinks(std::string_view markdown)
{
    return QString::fromUtf8(markdown).replace(linkPattern(), "\\2").toStdString();
}

std::pair<std::string, std::string> splitOffPictures(std::string_view markdown)
{
    std::string pictures;
    std::string text = replacePictures(markdown, [&](const std::string& words, const std::string& source) {
        append(pictures, "![", words, "](", source, ") ");
        return std::string();
    });
    return {std::move(text), std::move(pictures)};
}

} // namespace minikafka

#include "tests/kafka/support/scratch.h"

#include "core/base/text/text.h"

#include <QDateTime>
#include <QDir>
#include <QStringEncoder>

#include <fstream>
#include <sstream>

namespace minikafka::testing {

void Scratch::write(const Path& relative, std::string_view content) const
{
    QFile file(qt(path() / relative));
    const QFileInfo before(file);
    const QDateTime earlier = before.lastModified();
    if (!QDir().mkpath(before.path()) || !file.open(QIODevice::WriteOnly | QIODevice::Unbuffered)
        || file.write(content.data(), qint64(content.size())) != std::ssize(content))
        qFatal("Cannot write %s.", qPrintable(file.fileName()));
    // A file's time can be as coarse as a few milliseconds. No person edits that fast, but a test does.
    if (earlier.isValid() && file.fileTime(QFile::FileModificationTime) <= earlier)
        file.setFileTime(earlier.addMSecs(20), QFile::FileModificationTime);
}

std::string Scratch::read(const Path& relative) const
{
    return readFile(path() / relative);
}

void Scratch::copyFixture(const Path& name) const
{
    std::filesystem::copy(fixture(name), path(), std::filesystem::copy_options::recursive);
}

Path fixture(const Path& name)
{
    return std::filesystem::absolute(Path(MINIKAFKA_FIXTURES) / name); // Under Wine, this adds the drive.
}

std::string readFile(const Path& path)
{
    std::ostringstream content;
    content << std::ifstream(path.c_str(), std::ios::binary).rdbuf();
    return content.str();
}

std::string logLine(std::int64_t offset)
{
    return concat(R"({"offset":)", offset, R"(,"ts_ms":)", 1000 + offset, R"(,"key":"k","value":)", offset, "}\n");
}

std::string logLines(std::int64_t count)
{
    std::string lines;
    for (std::int64_t offset = 0; offset < count; ++offset)
        lines += logLine(offset);
    return lines;
}

std::string asUtf16(std::string_view utf8, bool bigEndian, bool withBom)
{
    QStringEncoder encode(bigEndian ? QStringEncoder::Utf16BE : QStringEncoder::Utf16LE,
                          withBom ? QStringEncoder::Flag::WriteBom : QStringEncoder::Flag::Default);
    const QString text = QString::fromStdString(std::string(utf8));
    return QByteArray(encode(text)).toStdString();
}

} // namespace minikafka::testing

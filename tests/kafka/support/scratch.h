// A folder on the real disk that lasts as long as one test.
#pragma once

#include "core/base/io/file_system.h"

#include <QTemporaryDir>

namespace minikafka::testing {

class Scratch {
public:
    [[nodiscard]] Path path() const { return m_folder.path().toStdString(); }
    [[nodiscard]] Path operator/(const Path& relative) const { return path() / relative; }

    /// Writes in place, as most editors do, making folders as needed.
    void write(const Path& relative, std::string_view content) const;
    [[nodiscard]] std::string read(const Path& relative) const;
    [[nodiscard]] bool has(const Path& relative) const { return std::filesystem::exists(path() / relative); }
    void copyFixture(const Path& name) const;

private:
    QTemporaryDir m_folder;
};

[[nodiscard]] inline QString qt(const Path& path)
{
    return QString::fromStdString(path.string());
}

[[nodiscard]] Path fixture(const Path& name);
[[nodiscard]] std::string readFile(const Path& path);
/// A line of log.jsonl, with its newline, whose value is its offset.
[[nodiscard]] std::string logLine(std::int64_t offset);
[[nodiscard]] std::string logLines(std::int64_t count);
[[nodiscard]] std::string asUtf16(std::string_view utf8, bool bigEndian = false, bool withBom = true);

} // namespace minikafka::testing

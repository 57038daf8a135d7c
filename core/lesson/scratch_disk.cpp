#include "core/lesson/scratch_disk.h"

#include "core/text/text.h"

#include <QDir>
#include <QTemporaryDir>

#include <tuple>

namespace minikafka {
namespace {

class UnsyncedFile final : public File {
public:
    explicit UnsyncedFile(std::unique_ptr<File> real) : m_real(std::move(real)) {}

    Result<std::size_t> read(FilePosition position, std::span<char> buffer) override
    {
        return m_real->read(position, buffer);
    }
    Result<void> append(std::string_view bytes) override { return m_real->append(bytes); }
    Result<void> truncate(FilePosition end) override { return m_real->truncate(end); }
    Result<void> sync() override { return {}; }
    Result<FileState> state() override { return m_real->state(); }

private:
    std::unique_ptr<File> m_real;
};

} // namespace

ScratchDisk::ScratchDisk(FileSystem& real)
    : m_real(real)
    , m_folder(std::make_unique<QTemporaryDir>(QDir::tempPath() + "/minikafka-sandbox-XXXXXX"))
{
}

ScratchDisk::~ScratchDisk() = default;

Result<Path> ScratchDisk::clear()
{
    if (!m_folder->isValid())
        return fail(ErrorCode::Io, concat("A sandbox needs a folder in ", QDir::tempPath().toStdString(), ": ",
                                          m_folder->errorString().toStdString(), "."));
    const QString data = m_folder->filePath("data");
    if (!QDir(data).removeRecursively())
        return fail(ErrorCode::Io, concat("The sandbox cannot be emptied. Its files are in ", data.toStdString(), "."));
    return Path(data.toStdString());
}

Result<std::unique_ptr<File>> ScratchDisk::open(const Path& path, OpenMode mode)
{
    auto file = m_real.open(path, mode);
    if (!file)
        return file;
    return std::make_unique<UnsyncedFile>(std::move(*file));
}

Result<void> ScratchDisk::rename(const Path& from, const Path& to)
{
    std::ignore = m_real.remove(to); // When a rename replaces a file, ext4 starts writing it to the device.
    return m_real.rename(from, to);
}

} // namespace minikafka

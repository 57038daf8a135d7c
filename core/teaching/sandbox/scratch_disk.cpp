#include "core/teaching/sandbox/scratch_disk.h"

#include "core/base/text/text.h"

#include <QDir>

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

Result<Path> ScratchDisk::clear()
{
    const auto folder = m_folder.path();
    if (!folder)
        return fail(folder.error().code, "A sandbox needs a folder. " + folder.error().message);
    const QString data = QString::fromStdString((*folder / "data").string());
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

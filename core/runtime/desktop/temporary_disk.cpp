// Scratch disks in the system's temporary folder. A sandbox's files are then real, and `cat` shows them.
#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/runtime/desktop/temporary_folder.h"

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

/// Scratch files need not survive a power cut, so this skips every wait for the device. Those waits would be most of
/// the time that a replay takes.
class TemporaryDisk final : public ScratchDisk, public FileSystem {
public:
    explicit TemporaryDisk(FileSystem& real) : m_real(real) {}

    Result<Path> clear() override
    {
        const auto folder = m_folder.path();
        if (!folder)
            return fail(folder.error().code, "A sandbox needs a folder. " + folder.error().message);
        Path data = *folder / "data";
        if (!QDir(QString::fromStdString(data.string())).removeRecursively())
            return fail(ErrorCode::Io, "The sandbox cannot be emptied. Its files are in ", data.string(), ".");
        return data;
    }
    [[nodiscard]] FileSystem& files() override { return *this; }

    Result<std::unique_ptr<File>> open(const Path& path, OpenMode mode) override
    {
        auto file = m_real.open(path, mode);
        if (!file)
            return file;
        return std::make_unique<UnsyncedFile>(std::move(*file));
    }
    Result<void> rename(const Path& from, const Path& to) override
    {
        std::ignore = m_real.remove(to); // When a rename replaces a file, ext4 starts writing it to the device.
        return m_real.rename(from, to);
    }
    Result<void> syncFolder(const Path& /*folder*/) override { return {}; }

    Result<FileState> state(const Path& path) override { return m_real.state(path); }
    Result<std::vector<std::string>> list(const Path& folder) override { return m_real.list(folder); }
    Result<void> makeFolder(const Path& folder) override { return m_real.makeFolder(folder); }
    Result<void> remove(const Path& path) override { return m_real.remove(path); }
    Result<std::unique_ptr<FileLock>> lock(const Path& path) override { return m_real.lock(path); }

private:
    FileSystem& m_real;
    TemporaryFolder m_folder{"sandbox"};
};

} // namespace

MakeScratchDisk temporaryDisksOn(FileSystem& real)
{
    return [&real] { return std::make_unique<TemporaryDisk>(real); };
}

} // namespace minikafka

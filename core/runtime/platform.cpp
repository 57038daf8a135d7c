#include "core/runtime/platform.h"

#include "core/base/io/mailbox.h"
#include "core/base/io/memory_file_system.h"

#include <QCoreApplication>

namespace minikafka {
namespace {

class SameThreadExecutor final : public Executor {
public:
    ~SameThreadExecutor() override { QCoreApplication::sendPostedEvents(&m_mailbox); }
    void post(std::function<void()> job) override { m_mailbox.post(std::move(job)); }

private:
    Mailbox m_mailbox;
};

class MemoryScratchDisk final : public ScratchDisk {
public:
    Result<Path> clear() override
    {
        m_files = std::make_unique<MemoryFileSystem>();
        return Path("/sandbox");
    }
    [[nodiscard]] FileSystem& files() override { return *m_files; }

private:
    std::unique_ptr<MemoryFileSystem> m_files = std::make_unique<MemoryFileSystem>();
};

} // namespace

Platform memoryPlatform()
{
    return {.disk = std::make_shared<MemoryFileSystem>(),
            .makeScratchDisk = [] { return std::make_unique<MemoryScratchDisk>(); },
            .makeExecutor = [] { return std::make_unique<SameThreadExecutor>(); }};
}

tl::unexpected<Error> needsDesktop(std::string_view part)
{
    return fail(ErrorCode::Unavailable, part, " needs the desktop version of Mini Kafka.");
}

} // namespace minikafka

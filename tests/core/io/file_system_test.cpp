#include "core/base/io/disk_file_system.h"
#include "core/base/io/files.h"
#include "core/base/io/memory_file_system.h"
#include "tests/kafka/support/scratch.h"
#include "tests/kafka/support/suite.h"

/// The file system in memory must answer as the real one does, so each test runs on both.
class FileSystemTest : public QObject {
    Q_OBJECT

private:
    std::unique_ptr<Scratch> m_folder;
    std::unique_ptr<FileSystem> m_disk;

    [[nodiscard]] Path at(const char* name) const { return *m_folder / name; }
    [[nodiscard]] std::string read(const char* name) const
    {
        return readWhole(*m_disk, at(name), 100).value_or("none");
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<bool>("isInMemory");
        QTest::newRow("real") << false;
        QTest::newRow("memory") << true;
    }

    void init()
    {
        QFETCH_GLOBAL(const bool, isInMemory);
        m_folder = std::make_unique<Scratch>();
        if (isInMemory)
            m_disk = std::make_unique<MemoryFileSystem>();
        else
            m_disk = std::make_unique<DiskFileSystem>();
        VERIFY_OK(m_disk->makeFolder(at("a/b/")));
        VERIFY_OK(replaceFile(*m_disk, at("a/file"), "text", Durability::Synced));
    }

    void aPathMayHaveDots()
    {
        COMPARE_TEXT(read("a/./b/../file"), "text");
        QCOMPARE(m_disk->list(at("a")).value(), (std::vector<std::string>{"b", "file"}));
        QVERIFY(m_disk->list(at("a/b")).value().empty());
    }

    void filesAndFoldersAreNotConfused()
    {
        QCOMPARE(codeOf(m_disk->open(at("a/b"), OpenMode::Existing)), ErrorCode::Io);
        QCOMPARE(codeOf(m_disk->open(at("a/file/x"), OpenMode::StartEmpty)), ErrorCode::NotFound);
        QCOMPARE(codeOf(m_disk->open(at("c/x"), OpenMode::StartEmpty)), ErrorCode::NotFound);
        QCOMPARE(codeOf(m_disk->list(at("a/file"))), ErrorCode::NotFound);
        QCOMPARE(codeOf(m_disk->rename(at("a/file"), at("a/b"))), ErrorCode::Io);
        QCOMPARE(codeOf(m_disk->remove(at("a"))), ErrorCode::Io);
        QVERIFY(!m_disk->makeFolder(at("a/file")));
    }

    void anOpenFileFollowsARenameToAnotherFolder()
    {
        const auto file = m_disk->open(at("a/file"), OpenMode::Existing).value();
        VERIFY_OK(m_disk->rename(at("a/file"), at("a/b/moved")));
        VERIFY_OK(file->append("!"));
        COMPARE_TEXT(read("a/b/moved"), "text!");
        COMPARE_TEXT(read("a/file"), "none");
        COMPARE_TEXT(readPart(*file, {99}, 5).value(), "");
    }

    void aPathMayBeLongAndHaveAnyLetters()
    {
        const std::string name = "Größe-Ж-日本-🙂";
        const Path folder = at("a") / std::string(200, 'x') / std::string(200, 'y');
        VERIFY_OK(m_disk->makeFolder(folder));
        VERIFY_OK(replaceFile(*m_disk, folder / name, "text", Durability::Synced));
        QCOMPARE(m_disk->list(folder).value(), std::vector{name});
        COMPARE_TEXT((folder / name).filename().string(), name);
        VERIFY_OK(m_disk->remove(folder / name));
    }

    void aLockHasOneHolderAtATime()
    {
        auto held = m_disk->lock(at("a/lock")).value();
        QCOMPARE(codeOf(m_disk->lock(at("a/lock"))), ErrorCode::Locked);
        held.reset();
        VERIFY_OK(m_disk->lock(at("a/lock")));
    }
};

MINIKAFKA_SUITE(FileSystemTest)
#include "file_system_test.moc"

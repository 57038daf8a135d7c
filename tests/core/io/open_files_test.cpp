#include "core/base/io/files.h"
#include "tests/kafka/support/memory_disk.h"
#include "tests/kafka/support/suite.h"

/// On a disk with the rules of Windows. crash_test runs the broker on the same disk.
class OpenFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anOpenFileFollowsItsFolder()
    {
        MemoryDisk disk;
        VERIFY_OK(disk.makeFolder("/a"));
        const auto file = disk.open("/a/log", OpenMode::StartEmpty).value();
        const auto neighbour = disk.open("/ab", OpenMode::StartEmpty).value();
        VERIFY_OK(disk.rename("/a", "/b"));
        VERIFY_OK(disk.rename("/b", "/c"));
        VERIFY_OK(file->append("moved"));
        VERIFY_OK(neighbour->append("stayed"));
        COMPARE_TEXT(readWhole(disk, "/c/log", 9).value(), "moved");
        COMPARE_TEXT(readWhole(disk, "/ab", 9).value(), "stayed");
    }

    void aReplacedFileNeverWritesIntoItsSuccessor()
    {
        MemoryDisk disk;
        const auto old = disk.open("/log", OpenMode::StartEmpty).value();
        VERIFY_OK(replaceFile(disk, "/log", "new", Durability::Written));
        QCOMPARE(codeOf(old->append("old")), ErrorCode::NotFound);
        COMPARE_TEXT(readWhole(disk, "/log", 9).value(), "new");
    }

    void aScannerIsWaitedForButNotForever()
    {
        MemoryDisk disk;
        disk.scannerHolds = 10;
        for (int time = 0; time < 3; ++time)
            VERIFY_OK(replaceFile(disk, "/file", "text", Durability::Written));
        QCOMPARE(disk.pauses, 20);

        disk.scannerHolds = 1'000;
        Result<void> done;
        for (int time = 0; done && time < 3; ++time)
            done = replaceFile(disk, "/file", "text", Durability::Written);
        QCOMPARE(codeOf(done), ErrorCode::Io);
        VERIFY_CONTAINS(outcome(done), "If another program has it open");
    }
};

MINIKAFKA_SUITE(OpenFilesTest)
#include "open_files_test.moc"

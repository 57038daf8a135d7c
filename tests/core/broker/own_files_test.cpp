#include "core/base/text/text.h"
#include "core/runtime/desktop/temporary_folder.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

#include <QScopeGuard>

namespace {

using FileContents = std::map<std::string, std::string>;

FileContents filesOutsideCluster(const Scratch& folder)
{
    FileContents files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
        const std::string name = Path(entry.path().lexically_relative(folder.path())).string();
        if (entry.is_regular_file() && !name.starts_with("@cluster"))
            files[name] = readFile(entry.path());
    }
    return files;
}

void writeAll(const Scratch& folder, const FileContents& files)
{
    for (const auto& [name, content] : files)
        folder.write(name, content);
}

} // namespace

/// A data folder that is somebody's documents folder.
class OwnFilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anotherProgramsFilesAreNoTopicAndNeverChange()
    {
        for (const FileContents& files :
             std::vector<FileContents>{{{"t/log.jsonl", "{\"epoch\":1}\n{\"epoch\":2}\n{\"epo"}},
                                       {{"t/log.jsonl", asUtf16("{\"epoch\":1}\n")}},
                                       {{"t/log.jsonl", "{\"epoch\":1}\n"}, {"t/offsets.json", "{\"x\": 1}"}},
                                       {{"t/log.jsonl", "{\"offset\":0,\"value\":21.5,\"sensor\":\"a\"}\n{"}},
                                       {{"t/log.jsonl", "started\nstopped"}, {"t/offsets.json", "{\"x\": 3}"}},
                                       {{"t/log.jsonl", "{\n  \"epoch\": 1\n}"}, {"t/offsets.json", "{\"x\": 3}"}},
                                       {{"t/log.jsonl", ""}, {"t/model.pt", "weights"}},
                                       {{"t/offsets.json", "{\"x\": 0.25, \"y\": -1}"}},
                                       {{"t/offsets.json", "{\n  \"x\": 3\n}"}},
                                       {{"t/topic.json", "{\"title\": \"Holidays\"}"}},
                                       {{"t/topic.json", "{\"format_version\": 1, \"title\": \"Holidays\"}"}}}) {
            Rig rig;
            writeAll(rig.folder, files);
            COMPARE_TEXT(rig.type("topics"), "0");
            for (const char* line : {"create t", "create t partitions=2"})
                VERIFY_CONTAINS(rig.type(line), "is in the way");
            QCOMPARE(codeOf(rig.produce("t", "1")), ErrorCode::Conflict);
            QCOMPARE(codeOf(rig.commit("t", "g", 0)), ErrorCode::Conflict);
            QCOMPARE(codeOf(rig.run({command::DeleteTopic{}, "t"})), ErrorCode::NotFound);
            rig.session.reset();
            QVERIFY(filesOutsideCluster(rig.folder) == files);
        }
    }

    void aDamagedFolderOfTheReferenceBrokerStillOpens()
    {
        for (const FileContents& files : std::vector<FileContents>{
                 {{"t/log.jsonl", logLines(2)}},
                 {{"t/log.jsonl", "garbage\n{\"a\":1}\n" + logLine(7)}, {"t/offsets.json", "[1]"}},
                 {{"t/log.jsonl", "{\"offset\":0,\"ts_ms\":17"}},
                 {{"t/log.jsonl", "{\"off"}, {"t/offsets.json", "{}"}},
                 {{"t/log.jsonl", std::string(300, '\0')}, {"t/offsets.json", "{\n  \"g\": 2\n}"}},
                 {{"t/log.jsonl", ""}, {"t/offsets.json", "{\"g\": "}},
                 {{"t/log.jsonl", ""}, {"t/.DS_Store", "x"}},
                 {{"t/log.jsonl", "{\"offset\": 0, \"ts_ms\": 17"}},
                 {{"t/offsets.json", "{}"}}}) {
            Rig rig;
            writeAll(rig.folder, files);
            COMPARE_TEXT(rig.type("topics"), "1: t");
            VERIFY_OK(rig.produce("t", "1"));
        }
    }

    void aTopicSharesItsFolderWithoutHarm()
    {
        const FileContents files{{"shop/controller/main.py", "code"},
                                 {"shop/controller/partition-notes.txt", "notes"},
                                 {"shop/controller/old-1/00000000000000000000.log", "log"},
                                 {"shop/broker-1/fees.csv", "1,2"},
                                 {"shop/broker-1/shop-0/00000000000000000000.log.bak", "backup"},
                                 {"shop/broker-1.converting/x/segment-checkpoint", "x"},
                                 {"shop/log.jsonl.torn-off", "page"}};
        Rig rig;
        writeAll(rig.folder, files);
        for (const char* options : {"partitions=2", "replicas=3", ""}) {
            VERIFY_CONTAINS(rig.type(concat("create shop ", options, "; produce shop count=3; records shop")), "3");
            COMPARE_TEXT(rig.type("delete shop"), "Deleted shop");
            QVERIFY(filesOutsideCluster(rig.folder) == files);
        }
    }

    void whatWouldHaveToMoveIsLeftAndNamed()
    {
        Rig rig;
        rig.folder.write("shop/controller/partition-0.json", "{\"disk\": \"sda\"}");
        VERIFY_CONTAINS(rig.type("create shop replicas=2"), "partition-0.json is in the way");
        rig.type("create t; produce t");
        rig.folder.write("t/topic.json", "{\"title\": \"mine\"}");
        VERIFY_CONTAINS(rig.type("convert t"), "topic.json is in the way");
        rig.type("delete t; create s format=segments");
        rig.folder.write("s/log.jsonl", "{\"epoch\":1}\n");
        rig.type("delete s");
        QVERIFY(filesOutsideCluster(rig.folder)
                == (FileContents{{"s/log.jsonl", "{\"epoch\":1}\n"},
                                 {"shop/controller/partition-0.json", "{\"disk\": \"sda\"}"},
                                 {"t/topic.json", "{\"title\": \"mine\"}"}}));
    }

    void savingAFileSparesTheOneBesideIt()
    {
        Rig rig;
        rig.folder.write("work.txt.tmp", "mine");
        VERIFY_OK(saveUsersFile(rig.disk, rig.folder / "work.txt", "new"));
        QVERIFY(filesOutsideCluster(rig.folder) == (FileContents{{"work.txt", "new"}, {"work.txt.tmp", "mine"}}));
    }

    void onlyAbandonedTemporaryFoldersAreRemoved()
    {
        NEEDS_UNIX("links or TMPDIR");
        const Scratch temporary;
        const auto restore = qScopeGuard([before = qgetenv("TMPDIR")] { qputenv("TMPDIR", before); });
        qputenv("TMPDIR", qt(temporary.path()).toUtf8());
        const TemporaryFolder inUse("sandbox");
        temporary.write("minikafka-sandbox-notour/notes.txt", "mine");
        // A copy is what kill -9 leaves: the same files, and nobody holds the lock.
        std::filesystem::copy(*inUse.path(), temporary / "minikafka-sandbox-killed");
        TemporaryFolder::removeLeftovers();
        QVERIFY(!temporary.has("minikafka-sandbox-killed"));
        QVERIFY(temporary.has("minikafka-sandbox-notour/notes.txt"));
        QVERIFY(std::filesystem::exists(*inUse.path()));
    }
};

MINIKAFKA_SUITE(OwnFilesTest)
#include "own_files_test.moc"

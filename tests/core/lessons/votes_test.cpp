#include "tests/kafka/support/suite.h"
#include "tests/support/office.h"
#include "tests/support/school.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

class VotesTest : public QObject {
    Q_OBJECT

private:
    static QJsonArray storedVotes(Pupil& reader)
    {
        const std::string body = reader.ask("GET /topics/class-votes/consume?offset=0&limit=100").body;
        return QJsonDocument::fromJson(QByteArray::fromStdString(body))["messages"].toArray();
    }

private Q_SLOTS:
    void eachGuestHasOneVoteUntilItCloses()
    {
        const Scratch folder;
        School school(folder / "data");
        Pupil ada(school, "Ada");
        Pupil bo(school, "Bo");
        COMPARE_TEXT(ada.ask("GET /vote").body, q("{'question':null,'choices':[],'open':false}"));
        QCOMPARE(ada.vote("'Yes'").status, 409);

        COMPARE_TEXT(school.type(q("ask 'Is it a queue?' Yes No 'It depends'")), "The vote is open");
        QCOMPARE(ada.vote("'Yes'").status, 200);
        QCOMPARE(ada.vote("' it DEPENDS '").status, 200);
        QCOMPARE(bo.ask("POST /vote?answer=c").status, 200);
        VERIFY_CONTAINS(bo.vote("'Maybe'").body, "is not one of the choices");
        VERIFY_CONTAINS(bo.vote("['Yes','No']").body, "takes one answer");
        VERIFY_CONTAINS(ada.ask("GET /vote").body, q("'answered':2,'answer':'It depends'}"));

        COMPARE_TEXT(school.type("close-vote"), "2 votes\n  Yes: 0\n  No: 0\n  It depends: 2");
        QCOMPARE(bo.vote("'No'").status, 409);
        VERIFY_CONTAINS(bo.ask("GET /vote").body, q("'counts':[0,0,2]"));
        school.type("clear-vote");
        VERIFY_CONTAINS(bo.ask("GET /vote").body, q("'question':null"));
    }

    void nothingShowsAnothersVoteEarlyAndOnlyTheTeacherKnowsTheNames()
    {
        const Scratch folder;
        School school(folder / "data");
        Pupil ada(school, "Ada");
        Pupil spy(school, "Spy");
        school.type("ask Colour? red green");
        ada.vote("'red'");
        ada.vote("'green'");
        QVERIFY(storedVotes(spy).isEmpty()); // This also makes the topic, as a plain one.
        VERIFY_CONTAINS(spy.ask("GET /vote").body, q("'answered':1,'answer':null}"));
        for (const char* line : {"GET /vote/voters", "POST /vote/close", "POST /vote/ask",
                                 "POST /topics/class-votes/produce?key=a&value=1"})
            QCOMPARE(spy.ask(line).status, 403);

        school.type("close-vote");
        const QJsonArray records = storedVotes(spy);
        QCOMPARE(records.size(), 2);
        QCOMPARE(records[0]["key"], records[1]["key"]);
        QCOMPARE(records[0]["value"]["answer"].toString(), "red");
        QVERIFY(!QJsonDocument(records).toJson().contains("Ada"));
        const std::string key = records[0]["key"].toString().toStdString();
        COMPARE_TEXT(school.type("voters"), key + "  Ada: green");
        VERIFY_CONTAINS(school.ask("GET /vote/voters").body, key + q("','name':'Ada'"));

        school.type("ask Size? S M");
        ada.vote("'S'");
        school.type("close-vote; roll class-votes; compact class-votes");
        const QJsonArray kept = storedVotes(spy);
        QCOMPARE(kept.size(), 2);
        QCOMPARE(kept[0]["value"]["answer"].toString(), "green");
        QVERIFY(kept[0]["key"] != kept[1]["key"]); // Nobody can follow one student from question to question.
    }

    void aSecondRoundStandsBesideTheFirst()
    {
        const Scratch folder;
        School school(folder / "data");
        Pupil ada(school, "Ada");
        school.type("ask Lag?");
        ada.vote("7");
        school.type("close-vote");
        COMPARE_TEXT(school.type("vote-again; close-vote"), "1 vote\n  7: 1"); // An empty round changes nothing.
        COMPARE_TEXT(school.type("ask Lag?"), "Round 2 is open");
        VERIFY_CONTAINS(ada.ask("GET /vote").body, q("'answered':0,'answer':null}"));
        VERIFY_CONTAINS(ada.ask("POST /vote", "{'answer':9,'id':1}").body, "There is a new one");
        ada.vote("'8,0'");
        COMPARE_TEXT(school.type("close-vote"), "1 vote\n  7: 0 (first round: 1)\n  8: 1 (first round: 0)");
        COMPARE_TEXT(school.type("roll class-votes; compact class-votes; records class-votes"), "2");
    }

    void aNumberIsReadAsPeopleTypeIt()
    {
        for (const auto& [typed, meant] : std::vector<std::pair<std::string, double>>{{" 1,200 ", 1200},
                                                                                      {"1 200", 1200},
                                                                                      {"1.200.000", 1.2e6},
                                                                                      {"19,9", 19.9},
                                                                                      {"0.125", 0.125},
                                                                                      {"0,125", 0.125},
                                                                                      {"−3", -3},
                                                                                      {"+4", 4},
                                                                                      {"1e3", 1000}})
            QCOMPARE(readTypedNumber(typed).value(), meant);
        VERIFY_CONTAINS(outcome(readTypedNumber("1.200")), "Write 1200 or 1.2000");
        for (const char* typed : {"", "three", "1,2,3", "nan", "inf", "--1", "1e99"})
            VERIFY_CONTAINS(outcome(readTypedNumber(typed)), "is not a number");
    }

    void aFreezeAllowsVotesAndAMuteDoesNot()
    {
        const Scratch folder;
        School school(folder / "data");
        Pupil ada(school, "Ada");
        school.ask("POST /vote/ask", "{'question':'Which?','choices':['a',1,'c'],'several':true}");
        school.type("freeze-writes");
        VERIFY_CONTAINS(ada.vote("['c',1,'c']").body, q("'answer':['1','c']"));
        school.type("mute Ada");
        QCOMPARE(ada.vote("['a']").status, 403);
        school.type("stop-sharing"); // This closes the vote, so that its answers are kept.
        COMPARE_TEXT(school.type("end class-votes"), "1");
        QVERIFY(!school.snapshot().vote);
    }

    void twoHundredVotesAtOnceAreAllCounted()
    {
        const Scratch folder;
        School school(folder / "data");
        std::list<Pupil> pupils;
        for (int number = 0; number < 200; ++number)
            pupils.emplace_back(school, concat("Student ", number));
        school.type("ask Which? a b c d");
        for (std::size_t number = 0; Pupil & pupil : pupils)
            pupil.send("POST /vote?answer=" + choiceLetter(number++ % 4));
        for (Pupil& pupil : pupils)
            QCOMPARE(pupil.client.receive().status, 200);
        VERIFY_CONTAINS(school.ask("POST /vote/close").body, q("'counts':[50,50,50,50]"));
        COMPARE_TEXT(school.type("end class-votes"), "200");
    }

    void aLessonsQuestionGoesToThePhonesAndItsAnswerComesLast()
    {
        const Scratch folder;
        School school(folder / "data");
        Pupil ada(school, "Ada");
        const auto seen = [&] {
            std::ignore = school.snapshot();
            return ada.ask("GET /vote").body;
        };
        VERIFY_OK(school.classroom.openLesson(fixture("two-readers.md").string()));
        VERIFY_CONTAINS(seen(), q("'question':null"));
        school.classroom.goToStep(1);
        VERIFY_CONTAINS(seen(),
                        q("'How many more records has audit left to read than billing?','choices':[],'open':true"));

        school.classroom.goToStep(2);
        VERIFY_CONTAINS(seen(), q("['audit commits 4','billing commits 1',"));
        ada.vote("['A','B']");
        school.classroom.showSolution();
        QVERIFY(seen().ends_with(q("'counts':[1,1,0]}")));
        QCOMPARE(school.snapshot().sandbox->workspaceRequests, 0);
        school.type("step");
        QVERIFY(seen().ends_with(q("'right':[true,true,false],'was_right':true}")));
        VERIFY_CONTAINS(school.type("vote-again"), "has seen the answer");
        school.classroom.leave();
        VERIFY_CONTAINS(seen(), q("'question':null"));
    }

    void aLessonsVoteOutlastsAnEditAndComesBackAfterAnotherQuestion()
    {
        const Scratch folder;
        const std::string text = readFile(fixture("catching-up.md"));
        folder.write("l.md", text);
        School school(folder / "data");
        VERIFY_OK(school.classroom.openLesson((folder / "l.md").string()));
        const LessonPtr before = school.snapshot().lesson->lesson;
        Pupil(school, "Ada").vote("'B'");
        folder.write("l.md", replaced(text, "two buttons", "two clicks"));
        QVERIFY(eventually([&] { return school.snapshot().lesson->lesson != before; }));
        QCOMPARE(school.snapshot().vote->answered, 1);

        school.type("ask Break? Yes No");
        COMPARE_TEXT(school.snapshot().vote->prompt.text, "Break?");
        COMPARE_TEXT(school.type("close-vote; voters"), "Nobody has voted");
        school.type("clear-vote");
        QVERIFY(school.snapshot().vote->isFromLesson);
        school.type("clear-vote");
        QVERIFY(!school.snapshot().vote);

        school.classroom.leave();
        school.type("create t; produce t; consume class-votes g");
        VERIFY_OK(school.classroom.saveLesson(folder / "draft.md", "t"));
        QVERIFY(folder.read("draft.md").find("votes") == std::string::npos);
    }

    void aSavedScriptRepeatsTheRecordsButNotTheVote()
    {
        const Scratch folder;
        School school(folder / "data");
        school.type("ask Lag?");
        Pupil(school, "Ada").vote("1.250");
        school.ask("POST /vote/close");
        const std::string script = school.workspace.script({}).value().text;
        VERIFY_CONTAINS(script, q("'answer':1.25,"));
        QVERIFY(script.find("/vote") == std::string::npos && script.find("Ada") == std::string::npos);
    }
};

MINIKAFKA_SUITE(VotesTest)
#include "votes_test.moc"

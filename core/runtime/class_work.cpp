#include "core/runtime/class_work.h"

#include "core/adapters/http/join_code.h"
#include "core/base/text/encoding.h"
#include "core/teaching/lessons/course.h"

#include <QRandomGenerator>

namespace minikafka {
namespace {

/// The paths of the teacher's lesson files that this work is for. `check --answers` skips a name with a dot.
constexpr std::string_view lessonListName = ".lessons";

/// Letters that are easy to read aloud, and that depend on every byte. `count` is at most 16.
std::string fingerprintOf(std::string_view bytes, std::size_t count)
{
    const std::string hash = sha256Of(bytes);
    std::size_t at = 0;
    const auto nextByte
        = [&] { return static_cast<std::uint32_t>(static_cast<unsigned char>(hash.at(at++ % hash.size()))); };
    return http::randomLetters(count, [&] {
        const std::uint32_t high = nextByte();
        return (high << 8U) | nextByte();
    });
}

void addEarlierWork(Work& work, const Work& earlier)
{
    for (const auto& [lesson, steps] : earlier.lessons) {
        for (const auto& [title, before] : steps) {
            StepWork& now = work.lessons[lesson][title];
            now.prediction = before.prediction ? before.prediction : now.prediction;
            now.sawSolution = now.sawSolution || before.sawSolution;
            if (now.actions.empty()) {
                now.actions = before.actions;
                now.isSolved = before.isSolved;
            }
        }
    }
}

tl::unexpected<Error> tooMuchWork()
{
    return fail(ErrorCode::TooLarge, "The limit for one student's work is ", byteSize(ClassWork::maxBytes), ".");
}

Result<void> checkStudentName(const std::string& name)
{
    if (!isOneLine(name, ClassWork::maxNameLength))
        return refuse("The work needs the student's name: one line of 1 to ", ClassWork::maxNameLength, " letters.");
    return {};
}

} // namespace

ClassWork::ClassWork(const Platform& platform, Clock& clock, std::function<void()> changed)
    : m_platform(platform)
    , m_clock(clock)
    , m_changed(std::move(changed))
{
}

ClassWork::~ClassWork()
{
    m_examiner.stop();
}

void ClassWork::useFolder(const DataFolder* folder)
{
    for (const auto& next : std::exchange(m_waiting, {}))
        next(*gradebook());
    m_folder = folder ? Result<Path>(folder->clusterFolder() / "work")
                      : fail(ErrorCode::Conflict, "Work is kept in a data folder, and the teacher has none open.");
    m_writable = folder ? folder->checkWritable() : Result<void>{};
    m_students.clear();
    m_lessonFiles.clear();
    if (std::exchange(m_isAwake, false))
        wake();
}

void ClassWork::addLessons(const std::vector<LessonPtr>& lessons)
{
    for (const LessonPtr& lesson : lessons) {
        if (!lesson->file)
            continue;
        const auto known = std::ranges::find(m_ownLessons, lesson->id, &Lesson::id);
        (known == m_ownLessons.end() ? m_ownLessons.emplace_back() : *known) = lesson;
        for (auto& [name, student] : m_students)
            student.needsMarking = true;
    }
    markNext();
}

void ClassWork::wake()
{
    if (std::exchange(m_isAwake, true))
        return;
    recallLessons();
    const auto names = m_folder ? m_platform.disk->list(*m_folder) : std::vector<std::string>();
    for (const std::string& name : names.value_or(std::vector<std::string>{})) {
        if (!name.ends_with(".json") || name.starts_with('.'))
            continue;
        const auto bytes = readWhole(*m_platform.disk, *m_folder / name, maxBytes);
        noteFile(name, bytes ? parseWork(*bytes) : fail(bytes.error()));
    }
    markNext();
}

void ClassWork::recallLessons()
{
    const auto paths = m_folder ? readWhole(*m_platform.disk, *m_folder / lessonListName, maxBytes) : std::string();
    for (const std::string& path : splitLines(paths.value_or(""))) {
        const auto lesson = readLessonFile(*m_platform.disk, path);
        if (lesson && m_lessonFiles.insert(path).second
            && std::ranges::count(m_ownLessons, (*lesson)->id, &Lesson::id) == 0)
            m_ownLessons.push_back(*lesson);
    }
}

void ClassWork::rememberLessons(const WorkMarks& marks)
{
    const std::size_t before = m_lessonFiles.size();
    for (const auto& [lesson, steps] : marks.lessons) {
        std::error_code ignored;
        if (lesson->file)
            m_lessonFiles.insert(Path(std::filesystem::absolute(*lesson->file, ignored)).string());
    }
    if (m_lessonFiles.size() > before) // If this fails, the teacher must open those files again after a restart.
        std::ignore = replaceFile(*m_platform.disk, *m_folder / lessonListName,
                                  joined(m_lessonFiles, "\n", std::identity()), Durability::Written);
}

void ClassWork::noteFile(const std::string& name, const Result<Work>& work)
{
    Student& student = m_students[name];
    student.order = student.order == 0 ? ++m_arrivals : student.order;
    student.needsMarking = true;
    student.row.student = work ? shortened(work->student, 4 * maxNameLength) : name;
    student.row.source = fingerprintOf(name, 8).insert(4, "-");
    student.row.receivedAt = work ? work->receivedAt.value_or(0) : 0;
}

Result<http::Inbox::Receipt> ClassWork::take(std::string_view bytes, const Sender& sender)
{
    if (std::ssize(bytes) > maxBytes)
        return tooMuchWork();
    auto work = parseWork(bytes);
    return work ? store(std::move(*work), sender) : refuse("The work cannot be read. ", work.error().message);
}

Result<http::Inbox::Receipt> ClassWork::store(Work work, const Sender& sender)
{
    FileSystem& disk = *m_platform.disk;
    work.student = std::string(trimmed(trimmed(work.student).empty() ? sender.name : work.student));
    if (const auto valid
        = m_folder.then([this] { return m_writable; }).then([&] { return checkStudentName(work.student); });
        !valid)
        return fail(valid.error());
    wake();

    // The name is part of it, so that two students at one computer do not share a file.
    const std::string key = sender.key.empty() ? concat(QRandomGenerator::system()->generate64()) : sender.key;
    const std::string name = lowerCased(fingerprintOf(concat(key, "\n", lowerCased(work.student)), 16)) + ".json";
    const auto earlier = readWorkFile(disk, *m_folder / name);
    const bool isNew = !earlier && earlier.error().code == ErrorCode::NotFound;
    if (isNew && (!sender.mayBeNew || m_students.size() >= maxStudents))
        return fail(ErrorCode::LimitReached,
                    sender.mayBeNew ? concat("The limit is the work of ", counted(maxStudents, "student"), ".")
                                    : "You have handed in work under too many names. Use one of those again.");
    if (const auto kept = earlier || isNew ? "" : setAside(disk, *m_folder / name, {}, "damaged"); !kept)
        return fail(kept.error());
    if (earlier)
        addEarlierWork(work, *earlier);

    work.receivedAt = earlier ? earlier->receivedAt : std::nullopt;
    if (!earlier || work != *earlier || !m_students.contains(name)) { // The same work again needs no write.
        work.receivedAt = m_clock.now();
        const std::string text = workJson(work);
        if (std::ssize(text) > maxBytes)
            return tooMuchWork();
        const auto saved = disk.makeFolder(*m_folder)
                               .then([&] { return isNew ? disk.syncFolder(m_folder->parent_path()) : Result<void>{}; })
                               .then([&] { return replaceFile(disk, *m_folder / name, text, Durability::Synced); });
        if (!saved) // The cause names a path on the teacher's computer, which is not for a guest.
            return fail(saved.error().code, "The teacher's computer could not store the work",
                        saved.error().code == ErrorCode::DiskFull ? ": its disk is full." : ".");
        noteFile(name, work);
        markNext();
    }
    const GradebookRow& row = m_students.at(name).row;
    Receipt receipt{row.source, row.student, row.receivedAt, 0, isNew};
    for (const auto& [id, steps] : work.lessons)
        receipt.steps += std::ssize(steps);
    return receipt;
}

Result<std::string> ClassWork::takeFiles(const Path& path)
{
    const auto files = workFilesAt(*m_platform.disk, path);
    if (files.empty() || files.size() > maxStudents)
        return refuse(path.string(), " must hold 1 to ", counted(maxStudents, "file"), " of exported work.");
    std::vector<std::string> problems;
    for (const Path& file : files) {
        auto work = readWorkFile(*m_platform.disk, file);
        const std::string name = file.filename().string();
        if (const auto taken = work ? store(std::move(*work), {name, file.string()}) : fail(work.error()); !taken)
            problems.push_back(concat(name, ": ", taken.error().message));
    }
    const std::string added
        = concat("Added ", files.size() - problems.size(), " of ", counted(std::ssize(files), "file"), ".");
    return problems.empty() ? Result<std::string>(added)
                            : refuse(added, " ", shortened(joined(problems, " ", std::identity()), 400));
}

Result<std::string> ClassWork::remove(std::string_view receipt)
{
    wake();
    const auto found = std::ranges::find_if(m_students, [&](const auto& it) {
        return http::plainLetters(it.second.row.source) == http::plainLetters(receipt);
    });
    if (found == m_students.end())
        return fail(ErrorCode::NotFound, "No work has the receipt \"", shortened(receipt, 20),
                    "\". \"handed-in\" lists them.");
    if (const auto removed = m_platform.disk->remove(*m_folder / found->first);
        !removed && removed.error().code != ErrorCode::NotFound)
        return fail(removed.error());
    const std::string student = found->second.row.student;
    m_students.erase(found);
    noteChange();
    return concat("The work of ", student, " is deleted");
}

/// One student at a time, so that work which arrives again meanwhile is marked only once.
void ClassWork::markNext()
{
    const auto next = std::ranges::min_element(
        m_students, {}, [](const auto& it) { return std::pair(!it.second.needsMarking, it.second.order); });
    if (!m_isMarking && next != m_students.end() && std::exchange(next->second.needsMarking, false)) {
        std::vector<LessonPtr> lessons = builtInLessons();
        std::erase_if(
            lessons, [this](const LessonPtr& it) { return std::ranges::count(m_ownLessons, it->id, &Lesson::id) > 0; });
        lessons.insert(lessons.begin(), m_ownLessons.begin(), m_ownLessons.end());
        const auto finish = [this, name = next->first,
                             order = next->second.order](const std::shared_ptr<const WorkMarks>& marks) {
            if (const auto found = m_students.find(name); found != m_students.end() && found->second.order == order) {
                found->second.row.marks = marks;
                found->second.row.isBeingMarked = false;
                rememberLessons(*marks);
            }
            m_isMarking = false;
            markNext();
        };
        m_isMarking = next->second.row.isBeingMarked = true;
        m_executor = m_executor ? std::move(m_executor) : m_platform.makeExecutor();
        m_executor->post([this, lessons, finish, work = readWorkFile(*m_platform.disk, *m_folder / next->first)] {
            m_marks.post(std::bind_front(finish, std::make_shared<const WorkMarks>(m_examiner.mark(lessons, work))));
        });
    }
    noteChange();
    for (const auto& waiting : m_isMarking ? decltype(m_waiting)() : std::exchange(m_waiting, {}))
        waiting(*gradebook());
}

void ClassWork::noteChange()
{
    m_gradebook.reset();
    m_changed();
}

void ClassWork::whenMarked(std::function<void(const Gradebook&)> next)
{
    wake();
    if (m_isMarking)
        m_waiting.push_back(std::move(next));
    else
        next(*gradebook());
}

void ClassWork::report(Report kind, Reply<std::string> reply)
{
    whenMarked([kind, reply = std::move(reply)](const Gradebook& book) {
        reply(kind == Report::Json       ? studentsJson(book)
              : kind == Report::MarksCsv ? marksCsv(book, "receipt")
                                         : answersCsv(book));
    });
}

std::shared_ptr<const Gradebook> ClassWork::gradebook()
{
    if (m_gradebook || !m_isAwake)
        return m_gradebook;
    std::map<std::int64_t, GradebookRow> byOrder;
    std::set<LessonPtr> begun;
    for (const auto& [name, student] : m_students) {
        GradebookRow& row = byOrder[student.order] = student.row;
        row.isBeingMarked = row.isBeingMarked || student.needsMarking;
        if (row.marks) {
            for (const auto& [lesson, steps] : row.marks->lessons)
                begun.insert(lesson);
        }
    }
    Gradebook book;
    for (const auto* lessons : {&std::as_const(m_ownLessons), &builtInLessons()})
        std::ranges::copy_if(*lessons, std::back_inserter(book.lessons),
                             [&](const LessonPtr& it) { return begun.contains(it); });
    for (auto& [order, row] : byOrder)
        book.rows.push_back(std::move(row));
    std::ranges::stable_sort(book.rows, NaturalOrder(), [](const GradebookRow& it) { return lowerCased(it.student); });
    return m_gradebook = std::make_shared<const Gradebook>(std::move(book));
}

} // namespace minikafka

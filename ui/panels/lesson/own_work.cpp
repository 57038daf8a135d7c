#include "ui/panels/lesson/own_work.h"

#include "ui/kit/dialogs.h"

#include <QFormLayout>
#include <QRegularExpression>
#include <QUrlQuery>
#include <QUuid>

namespace minikafka::ui {
namespace {

Result<void> checkOwnName(const std::string& name)
{
    constexpr std::size_t longestName = 200;
    return name.empty() || name.size() > longestName ? refuse("Type your name, in at most 200 bytes.") : Result<void>{};
}

} // namespace

OwnWork::OwnWork(WindowModel& model, QSettings& settings, QWidget* window)
    : QWidget(window)
    , m_model(model)
    , m_settings(settings)
    , m_menuItem(addCommand(this, "&Hand in my work…", {}, {}, [this] {
        if (m_model.host().page())
            handIn();
        else
            askWhereToHandIn({});
    }))
{
    m_handIn->setToolTip("Send your answers and solutions to the teacher");
    connect(m_handIn, &QAction::triggered, this, &OwnWork::handIn);
    addCommand(this, "&Export my work…", {}, {}, [this] { askToExport(); });
    addCommand(this, "&Forget my progress…", {}, {}, [this] { askToForget(); });
    connect(&model, &WindowModel::updated, this, &OwnWork::showSnapshot);
    hide();
}

void OwnWork::handIn()
{
    const BrowserPage* page = m_model.host().page();
    if (const auto guest = page ? page->guest() : BrowserPage::Guest{}; !m_request && !guest.token.empty()) {
        if (const auto sent = send(toQt(guest.name), {}, toQt(guest.token)); !sent)
            askWhereToHandIn(toQt(sent.error().message));
    } else if (m_request) {
        m_model.inClassroom([request = *m_request](Classroom& room) { room.handIn(request); });
    } else {
        askWhereToHandIn({});
    }
}

void OwnWork::askWhereToHandIn(const QString& problem)
{
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins({});
    const auto addField = [&](const QString& name, const QString& hint, const QString& text) {
        QLineEdit* field = makeField(name, hint);
        field->setText(text);
        form->addRow(name, field);
        return field;
    };
    QLineEdit* name = addField("Your name", {}, m_settings.value("lessons/student").toString());
    QLineEdit* address = addField("Address", "192.168.1.20:8000", m_settings.value("lessons/teacher").toString());
    QLineEdit* code = addField("Join code", "K7M-4QX", m_code);
    form->setRowVisible(address, !m_model.host().page());
    fields->setFocusProxy(name->text().isEmpty() ? name : code);
    if (!problem.isEmpty())
        form->addRow(withName(paragraph(problem, "error"), "Not handed in"));
    const Question question{"Hand in my work",
                            "The teacher gets your first answers and your solutions to every lesson. You can hand in "
                            "again when you have done more. Copy the rest from the teacher's screen.",
                            "Hand in"};
    askWith(this, question, fields, [=, this] {
        m_code = code->text();
        return send(name->text().trimmed(), address->text().trimmed(), m_code);
    });
}

Result<void> OwnWork::send(const QString& name, const QString& address, const QString& code)
{
    constexpr int usualPort = 8000;
    const BrowserPage* page = m_model.host().page();
    const QUrl url = page ? page->address() : QUrl(address.contains("://") ? address : "http://" + address);
    if (auto named = checkOwnName(name.toStdString()); !named)
        return named;
    if (!url.isValid() || url.host().isEmpty() || url.scheme() != "http")
        return refuse("Type the address as it is on the teacher's screen, such as 192.168.1.20:8000.");
    if (!m_settings.contains("lessons/key"))
        m_settings.setValue("lessons/key", QUuid::createUuid().toString(QUuid::Id128));
    m_settings.setValue("lessons/student", name);
    m_settings.setValue("lessons/teacher", address);
    // The address from the QR code has the join code in it.
    const QString credential = code.trimmed().isEmpty() ? QUrlQuery(url).queryItemValue("code") : code;
    m_request = {name.toStdString(), url.host(QUrl::FullyEncoded).toStdString(), url.port(usualPort),
                 credential.toStdString(), m_settings.value("lessons/key").toString().toStdString()};
    handIn();
    return {};
}

void OwnWork::askToExport()
{
    const Question question{"Export my work",
                            "One file holds your predictions and your solutions to every lesson, for your teacher to "
                            "replay. What is your name?",
                            m_model.host().page() ? "Download" : "Choose a file…"};
    askText(this, question, m_settings.value("lessons/student").toString(),
            [this](const std::string& name) -> Result<void> {
                if (auto named = checkOwnName(name); !named)
                    return named;
                m_settings.setValue("lessons/student", toQt(name));
                static const QRegularExpression unsafe("[^\\p{L}\\p{N}]+");
                const QString file
                    = toQt(name).replace(unsafe, " ").append(" kafka work").trimmed().replace(unsafe, "-") + ".json";
                const auto save = [this, name](const QString& path) {
                    m_model.engine().inClassroom(
                        [name, target = path.toStdString()](Classroom& room) { return room.exportWork(target, name); });
                };
                QMetaObject::invokeMethod(
                    this, [this, file, save] { m_model.host().askWhereToSave(this, "Export my work", file, save); },
                    Qt::QueuedConnection);
                return {};
            });
}

void OwnWork::askToForget()
{
    const Question question{"Forget your progress?",
                            "Every lesson on this computer will be as new, for the next student. Work that you have "
                            "exported or handed in stays as it is.",
                            "Forget"};
    askToDestroy(this, question, [this] {
        m_settings.remove("lessons/student");
        m_settings.remove("lessons/key");
        m_request.reset();
        m_model.engine().inClassroom(&Classroom::forgetProgress);
    });
}

void OwnWork::showSnapshot()
{
    const HandInState& state = m_model.snapshot().handIn;
    m_menuItem->setVisible(m_model.canHandIn());
    m_handIn->setEnabled(!state.isSending);
    if (state.outcomes <= m_outcomes)
        return;
    m_outcomes = state.outcomes;
    if (!state.problem.empty()) {
        m_request.reset();
        return askWhereToHandIn(oneLine(state.problem));
    }
    QLabel* receipt = withName(paragraph(oneLine(state.receipt), "", Theme::font(14)), "Receipt");
    receipt->setTextInteractionFlags(Qt::TextSelectableByMouse);
    showInformation(this, "Handed in", receipt);
}

} // namespace minikafka::ui

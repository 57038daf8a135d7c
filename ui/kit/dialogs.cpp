#include "ui/kit/dialogs.h"

#include "core/base/json/json.h"

#include <QBuffer>
#include <QDateTimeEdit>
#include <QFileDialog>
#include <QRegularExpression>
#include <QSaveFile>

namespace minikafka::ui {
namespace {

std::function<Result<void>()> neverFailing(const std::function<void()>& action)
{
    return [action] {
        action();
        return Result<void>{};
    };
}

/// Without `proceed`, the dialog has only a Close button.
void openDialog(QWidget* parent, const Question& question, QWidget* field, const char* verbRole,
                const std::function<Result<void>()>& proceed)
{
    auto* dialog = new Dialog(question.title, parent->window());
    auto* title = new ElidedLabel(question.title, "", Theme::font(16, QFont::DemiBold));
    title->setMaximumWidth(420);
    QLabel* error = withName(paragraph({}, "error"), "Problem");
    error->hide();

    QBoxLayout* column = makeColumn({title}, 10);
    layOut(dialog, column, Dialog::margins);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addStrut(420);
    if (!question.explanation.isEmpty())
        column->addWidget(paragraph(question.explanation, "muted"));
    if (field)
        column->addWidget(field);
    QBoxLayout* buttons = makeRow({stretcher()});
    extend(column, {error, spacer(4), buttons});

    const auto addButton = [&](const QString& text, const char* role) {
        QPushButton* button = Dialog::makeDialogButton(text, role);
        button->setMinimumWidth(84);
        buttons->addWidget(button);
        return button;
    };
    const bool isTyped = field && proceed && std::string_view(verbRole) != "danger";
    QPushButton* cancel = addButton(proceed ? "Cancel" : "Close", "");
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    if (proceed) {
        QPushButton* verb = addButton(question.verb, verbRole);
        (isTyped ? verb : cancel)->setDefault(true);
        QObject::connect(verb, &QPushButton::clicked, dialog, [dialog, error, proceed] {
            const auto outcome = proceed();
            if (outcome)
                return dialog->accept();
            error->setText(toQt(outcome.error().message));
            error->show();
        });
    }
    (isTyped ? field : cancel)->setFocus();
    dialog->open();
}

void openFileDialog(QFileDialog* dialog, QWidget* parent, const std::function<void(const QString&)>& answer)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, answer, Qt::QueuedConnection); // Once it has closed.
    dialog->open();
}

} // namespace

Dialog::Dialog(const QString& title, QWidget* parent) : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
}

QPushButton* Dialog::makeDialogButton(const QString& text, const char* role)
{
    auto* button = withName(new QPushButton(text), text);
    button->setProperty("role", role);
    return button;
}

void askText(QWidget* parent, const Question& question, const QString& initial,
             const std::function<Result<void>(const std::string&)>& answer)
{
    auto* field = withName(new QLineEdit(initial), question.title);
    field->selectAll();
    openDialog(parent, question, field, "primary", [=] { return answer(field->text().trimmed().toStdString()); });
}

void askWith(QWidget* parent, const Question& question, QWidget* fields, const std::function<Result<void>()>& answer)
{
    openDialog(parent, question, fields, "primary", answer);
}

void askNumber(QWidget* parent, const Question& question, NumberRange range,
               const std::function<void(std::int64_t)>& answer)
{
    askText(parent, question, QString::number(range.initial), [=](const std::string& typed) -> Result<void> {
        // 1,000 and 1.000 and 1 000 are all a thousand, since an offset has no fraction.
        static const QRegularExpression inThousands(R"(^\d{1,3}([,.' ]\d{3})+$)");
        static const QRegularExpression separator(R"(\D)");
        QString text = toQt(typed);
        if (inThousands.match(text).hasMatch())
            text.remove(separator);
        const auto value = json::wholeNumber(text.toStdString());
        if (!value || *value < range.lowest || *value > range.highest)
            return fail(ErrorCode::InvalidArgument, concat("Type a whole number from ", withCommas(range.lowest),
                                                           " to ", withCommas(range.highest), "."));
        answer(*value);
        return {};
    });
}

void askTime(QWidget* parent, const Question& question, TimestampMs initial,
             const std::function<void(TimestampMs)>& answer)
{
    auto* field = withName(new QDateTimeEdit, question.title);
    field->setButtonSymbols(QAbstractSpinBox::NoButtons);
    field->setDisplayFormat("yyyy-MM-dd  HH:mm:ss.zzz");
    field->setDateTime(QDateTime::fromMSecsSinceEpoch(initial));
    openDialog(parent, question, field, "primary", [=] {
        field->interpretText();
        answer(field->dateTime().toMSecsSinceEpoch());
        return Result<void>{};
    });
}

void askToProceed(QWidget* parent, const Question& question, const std::function<void()>& confirmed)
{
    openDialog(parent, question, nullptr, "primary", neverFailing(confirmed));
}

void askToDestroy(QWidget* parent, const Question& question, const std::function<void()>& confirmed, QWidget* details)
{
    openDialog(parent, question, details, "danger", neverFailing(confirmed));
}

void showInformation(QWidget* parent, const QString& title, QWidget* content)
{
    openDialog(parent, {title, {}, {}}, content, "", {});
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& name,
                    const std::function<void(const QString&)>& answer)
{
    const QString suffix = name.section('.', -1);
    auto* dialog = new QFileDialog(parent->window(), title, {}, QString("%1 (*.%2)").arg(suffix.toUpper(), suffix));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(name);
    openFileDialog(dialog, parent, answer);
}

void askForFile(QWidget* parent, const QString& title, const QString& kinds,
                const std::function<void(const QString&)>& answer)
{
    auto* dialog = new QFileDialog(parent->window(), title, {}, kinds + ";;All files (*)");
    dialog->setFileMode(QFileDialog::ExistingFile);
    openFileDialog(dialog, parent, answer);
}

QByteArray pngOf(const QImage& image)
{
    QByteArray bytes;
    QBuffer buffer(&bytes);
    image.save(&buffer, "PNG");
    return bytes;
}

Result<void> saveFile(const QString& path, const QByteArray& bytes)
{
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.flush() && file.commit())
        return {};
    return fail(ErrorCode::Io, QString("Cannot save %1: %2.").arg(path, file.errorString()).toStdString());
}

} // namespace minikafka::ui

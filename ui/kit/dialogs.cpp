#include "ui/kit/dialogs.h"

#include "core/base/json/json.h"

#include <QBuffer>
#include <QDateTimeEdit>
#include <QRegularExpression>
#include <QSaveFile>
#include <QScreen>

namespace minikafka::ui {
namespace {

std::function<Result<void>()> neverFailing(const std::function<void()>& action)
{
    return [action] {
        action();
        return Result<void>{};
    };
}

constexpr const char* scaleProperty = "dialogScale";

/// The scale that the window asks for, or less if the dialog would not fit on the screen with all its fields shown.
double scaleFor(QWidget* dialog)
{
    const double wanted = dialog->parentWidget()->property(scaleProperty).toDouble();
    if (wanted <= 1)
        return 1;
    int height = dialog->sizeHint().height();
    for (const QWidget* child : dialog->findChildren<QWidget*>()) {
        const bool appearsLater
            = child->isHidden() && child->testAttribute(Qt::WA_WState_ExplicitShowHide) && child->layout();
        height += appearsLater ? child->sizeHint().height() : 0;
    }
    return std::clamp(0.9 * dialog->screen()->size().height() / height, 1.0, wanted);
}

void enlarge(QWidget* dialog, QWidget* title, double scale)
{
    const auto pixels = [scale](int size) { return qRound(size * scale); };
    dialog->setStyleSheet(
        QString("* { font-size: %1px; } QPushButton, QLineEdit, QAbstractSpinBox, QComboBox { min-height: %2px; }"
                "QAbstractSpinBox QLineEdit, QComboBox QLineEdit { min-height: 0; } QCheckBox::indicator { width: "
                "%3px; height: %3px; }")
            .arg(pixels(13))
            .arg(pixels(28))
            .arg(pixels(14)));
    title->setStyleSheet(QString("font-size: %1px").arg(pixels(16)));
    for (QWidget* child : dialog->findChildren<QWidget*>()) {
        if (child->maximumWidth() < QWIDGETSIZE_MAX)
            child->setMaximumWidth(pixels(child->maximumWidth()));
        child->setMinimumWidth(pixels(child->minimumWidth()));
    }
}

} // namespace

void setDialogScale(QWidget* window, double scale)
{
    window->setProperty(scaleProperty, scale);
}

Dialog::Dialog(const QString& title, QWidget* parent) : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
}

/// In a browser, Qt activates a dialog before its widgets are visible, and so takes the focus from the one that had it.
void Dialog::setVisible(bool visible)
{
    QWidget* first = focusWidget();
    QDialog::setVisible(visible);
    if (visible && first)
        first->setFocus();
}

QPushButton* Dialog::makeDialogButton(const QString& text, const char* role)
{
    auto* button = withName(new QPushButton(text), text);
    button->setProperty("role", role);
    return button;
}

void askWith(QWidget* parent, const Question& question, QWidget* fields, const std::function<Result<void>()>& answer,
             const char* verbRole)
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
    if (fields)
        column->addWidget(fields);
    QBoxLayout* buttons = makeRow({stretcher()});
    extend(column, {error, spacer(4), buttons});

    const auto addButton = [&](const QString& text, const char* role) {
        QPushButton* button = Dialog::makeDialogButton(text, role);
        button->setMinimumWidth(84);
        buttons->addWidget(button);
        return button;
    };
    const bool isTyped = fields && answer && std::string_view(verbRole) != "danger";
    QPushButton* cancel = addButton(answer ? "Cancel" : "Close", "");
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    if (answer) {
        QPushButton* verb = addButton(question.verb, verbRole);
        (isTyped ? verb : cancel)->setDefault(true);
        QObject::connect(verb, &QPushButton::clicked, dialog, [dialog, error, answer] {
            const auto outcome = answer();
            if (outcome)
                return dialog->accept();
            error->setText(toQt(outcome.error().message));
            error->show();
        });
        for (const QLineEdit* field : dialog->findChildren<QLineEdit*>())
            QObject::connect(field, &QLineEdit::textEdited, error, &QWidget::hide);
    }
    if (const double scale = scaleFor(dialog); scale > 1) {
        enlarge(dialog, title, scale);
        column->addStrut(qRound(420 * scale));
    }
    (isTyped ? fields : cancel)->setFocus();
    dialog->open();
}

void askText(QWidget* parent, const Question& question, const QString& initial,
             const std::function<Result<void>(const std::string&)>& answer)
{
    auto* field = withName(new QLineEdit(initial), question.title);
    field->selectAll();
    askWith(parent, question, field, [=] { return answer(field->text().trimmed().toStdString()); });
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
            return refuse("Type a whole number from ", withCommas(range.lowest), " to ", withCommas(range.highest),
                          ".");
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
    askWith(parent, question, field, neverFailing([=] {
                field->interpretText();
                answer(field->dateTime().toMSecsSinceEpoch());
            }));
}

void askToProceed(QWidget* parent, const Question& question, const std::function<void()>& confirmed)
{
    askWith(parent, question, nullptr, neverFailing(confirmed));
}

void askToDestroy(QWidget* parent, const Question& question, const std::function<void()>& confirmed, QWidget* details)
{
    askWith(parent, question, details, neverFailing(confirmed), "danger");
}

void showInformation(QWidget* parent, const QString& title, QWidget* content)
{
    askWith(parent, {title, {}, {}}, content, {});
}

void openFileDialog(QFileDialog* dialog, QWidget* parent, const std::function<void(const QString&)>& answer)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, answer, Qt::QueuedConnection);
    dialog->open();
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

#include "ui/model/host.h"

#include "ui/kit/dialogs.h"

#include <QRegularExpression>

namespace minikafka::ui {

void Host::askForFile(QWidget* parent, const QString& title, const QString& kinds, const PathAnswer& answer) const
{
    if (m_page) {
        QStringList suffixes;
        for (const QRegularExpressionMatch& match : QRegularExpression(R"(\*(\.\w+))").globalMatch(kinds))
            suffixes << match.captured(1);
        return m_page->chooseFile(suffixes, answer);
    }
    auto* dialog = new QFileDialog(parent->window(), title, {}, kinds + ";;All files (*)");
    dialog->setFileMode(QFileDialog::ExistingFile);
    openFileDialog(dialog, parent, answer);
}

void Host::askForFolder(QWidget* parent, const QString& title, const PathAnswer& answer)
{
    auto* dialog = new QFileDialog(parent->window(), title);
    dialog->setFileMode(QFileDialog::Directory);
    openFileDialog(dialog, parent, answer);
}

bool Host::isServedByTeacher() const
{
    return m_page && m_page->address().scheme() == "http" && m_page->address().path().startsWith("/app/");
}

void Host::askWhereToSave(QWidget* parent, const QString& title, const QString& name, const PathAnswer& answer) const
{
    if (m_page) // The browser asks by itself, if the user has set it so.
        return answer(m_page->downloadsFolder() + "/" + name);
    const QString suffix = name.section('.', -1);
    auto* dialog = new QFileDialog(parent->window(), title, {}, QString("%1 (*.%2)").arg(suffix.toUpper(), suffix));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(name);
    openFileDialog(dialog, parent, answer);
}

/// A browser has a use for nearly every Ctrl key and F key. So in a tab, Ctrl and a letter becomes Shift and that
/// letter, and other keys lose their Ctrl. Bare letters would not do: a console line that is typed beside the console
/// would run a dozen commands. A field that is being typed in keeps all these keys for itself.
QKeySequence Host::keysFor(const QKeySequence& onDesktop) const
{
    if (!m_page)
        return onDesktop;
    static const std::map<QString, QString> exceptions{
        {"Ctrl+Z", "Ctrl+Z"},
        {"Ctrl+Y", "Ctrl+Y"},
        {"Ctrl+Space", "Ctrl+Space"}, // A browser leaves these to the page.
        {"Ctrl+Shift+P", "Shift+X"},
        {"Ctrl+Shift+K", "Shift+C"},
        {"Ctrl+Shift+A", "Shift+A"},
        {"Ctrl+Alt+P", "Shift+O"},
        {"Ctrl+Alt+R", "Shift+E"}, // The keys beside P and R.
        {"Ctrl+PgUp", ","},
        {"Ctrl+PgDown", "."},
        {"F1", "Shift+H"},
        {"F11", "Shift+V"}};
    const QString keys = onDesktop.toString();
    if (exceptions.contains(keys))
        return exceptions.at(keys);
    if (!keys.startsWith("Ctrl+"))
        return onDesktop;
    if (keys.contains("Shift+"))
        return {};
    return (keys.back().isLetter() ? "Shift+" : "") + keys.sliced(5);
}

} // namespace minikafka::ui

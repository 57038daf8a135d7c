// What the window runs in: a desktop, or a tab of a browser. They differ in how files come and go, and in which keys
// are free. What the broker can do in each is in core/runtime/platform.h.
#pragma once

#include "core/base/io/result.h"

#include <QKeySequence>
#include <QUrl>
#include <QWidget>

namespace minikafka::ui {

/// The web page around the window. The browser build has the real one (app/browser).
class BrowserPage {
public:
    virtual ~BrowserPage() = default;

    [[nodiscard]] virtual QUrl address() const = 0;
    /// Changes the address bar, without loading anything.
    virtual void showAddress(const QUrl& address) = 0;
    /// `answer` gets the path of a copy of the chosen file. `suffixes` are such as ".csv".
    virtual void chooseFile(const QStringList& suffixes, std::function<void(const QString&)> answer) = 0;
    /// A file that is saved in this folder is handed to the browser as a download.
    [[nodiscard]] virtual QString downloadsFolder() const = 0;
    virtual Result<void> saveAsZip(const QString& folder, const QString& zipFile) = 0;

    /// What the student page at this address has been given for joining the class. Both are empty if it has not joined.
    struct Guest {
        std::string name;
        std::string token;
    };
    [[nodiscard]] virtual Guest guest() const = 0;

    /// The user has put another link to this page into the address bar.
    std::function<void()> addressChanged = [] {};
};

class Host {
public:
    using PathAnswer = std::function<void(const QString&)>;

    /// Without a page, it is a desktop.
    explicit Host(BrowserPage* page = nullptr) : m_page(page) {}
    [[nodiscard]] BrowserPage* page() const { return m_page; }
    /// Whether this is the browser build at /app/ of a Mini Kafka.
    [[nodiscard]] bool isServedByTeacher() const;

    /// `kinds` is a file filter, such as "Lessons (*.md)".
    void askForFile(QWidget* parent, const QString& title, const QString& kinds, const PathAnswer& answer) const;
    /// Only on a desktop.
    static void askForFolder(QWidget* parent, const QString& title, const PathAnswer& answer);
    /// It suggests `name`. If the user types a name without a suffix, the suffix of `name` is added.
    void askWhereToSave(QWidget* parent, const QString& title, const QString& name, const PathAnswer& answer) const;
    /// The keys that do here what `onDesktop` does on a desktop.
    [[nodiscard]] QKeySequence keysFor(const QKeySequence& onDesktop) const;

private:
    BrowserPage* m_page;
};

} // namespace minikafka::ui

#include "app/browser/page.h"

#include "app/browser/program.h"
#include "ui/kit/dialogs.h"

#include <QBuffer>
#include <QDirIterator>
#include <QDropEvent>
#include <QMimeData>
#include <QtCore/private/qzipwriter_p.h>

#include <emscripten/bind.h>

namespace minikafka {
namespace {

using emscripten::val;

val pageScript()
{
    return val::module_property("page");
}

/// Sends the window the events that a desktop would send for files that are dragged over it.
void dragFiles(const QList<QUrl>& files, QPointF point, bool drops)
{
    QMimeData dragged;
    dragged.setUrls(files);
    QDragEnterEvent enter(point.toPoint(), Qt::CopyAction, &dragged, Qt::NoButton, Qt::NoModifier);
    QDropEvent drop(point, Qt::CopyAction, &dragged, Qt::NoButton, Qt::NoModifier);
    QDragLeaveEvent leave;
    QCoreApplication::sendEvent(&mainWindow(), files.isEmpty() ? static_cast<QEvent*>(&leave) : &enter);
    if (drops)
        QCoreApplication::sendEvent(&mainWindow(), &drop);
}

// What main.js and files.js may call.
EMSCRIPTEN_BINDINGS(page)
{
    using emscripten::function;
    function("writesAreKept", +[] { std::exchange(Page::instance().writesAreKept, {})(); });
    function(
        "postAnswered", +[](int status, const std::string& body) {
            std::exchange(Page::instance().postAnswered,
                          {})(status == 0 ? Result<HttpAnswer>(refuse(body)) : HttpAnswer{status, body});
        });
    function("addressChanged", +[] { Page::instance().addressChanged(); });
    function("fileChosen", +[](const std::string& path) { Page::instance().fileChosen(ui::toQt(path)); });
    function(
        "filesDragged",
        +[](int count, double x, double y) { dragFiles(QList<QUrl>(count, QUrl::fromLocalFile("/")), {x, y}, false); });
    function(
        "fileDropped", +[](const std::string& path, double x, double y) {
            dragFiles({QUrl::fromLocalFile(ui::toQt(path))}, {x, y}, true);
        });
    function("showRefusal", +[](const std::string& why) { Q_EMIT mainWindow().model().failed(ui::oneLine(why)); });
}

} // namespace

Page& Page::instance()
{
    static Page page;
    return page;
}

QUrl Page::address() const
{
    return {ui::toQt(val::global("location")["href"].as<std::string>())};
}

void Page::showAddress(const QUrl& address)
{
    val::global("history").call<void>("replaceState", val::null(), std::string(), address.toEncoded().toStdString());
}

void Page::chooseFile(const QStringList& suffixes, std::function<void(const QString&)> answer)
{
    fileChosen = std::move(answer);
    pageScript().call<void>("chooseFile", suffixes.join(',').toStdString());
}

Result<void> Page::saveAsZip(const QString& folder, const QString& zipFile)
{
    QByteArray bytes;
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::WriteOnly);
    QZipWriter zip(&buffer);
    const QString top = QFileInfo(zipFile).completeBaseName() + "/";
    const auto readable = QFile::ReadOwner | QFile::WriteOwner | QFile::ReadGroup | QFile::ReadOther;
    QDirIterator inside(folder, QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
    while (inside.hasNext()) {
        QFile file(inside.next());
        const QString name = top + QDir(folder).relativeFilePath(file.fileName());
        const bool isFolder = inside.fileInfo().isDir();
        zip.setCreationPermissions(isFolder ? readable | QFile::ExeOwner | QFile::ExeGroup | QFile::ExeOther
                                            : readable);
        if (isFolder)
            zip.addDirectory(name);
        else if (file.open(QIODevice::ReadOnly))
            zip.addFile(name, file.readAll());
        else
            return fail(ErrorCode::Io, "Cannot read ", file.fileName().toStdString(), ".");
    }
    zip.close();
    return ui::saveFile(zipFile, bytes);
}

Page::Guest Page::guest() const
{
    const val joined = pageScript().call<val>("guest");
    return {joined["name"].as<std::string>(), joined["token"].as<std::string>()};
}

std::shared_ptr<void> Page::post(const HttpPost& request, Reply<HttpAnswer> reply)
{
    postAnswered = std::move(reply);
    pageScript().call<void>("post", request.path, request.bearer, request.body);
    return nullptr;
}

bool Page::prefersDark()
{
    return val::global("matchMedia")(std::string("(prefers-color-scheme: dark)"))["matches"].as<bool>();
}

void Page::showWindow()
{
    pageScript().call<void>("showWindow");
}

void Page::showKeyboard(bool shows)
{
    pageScript().call<void>("showKeyboard", shows);
}

void Page::whenWritesAreKept(std::function<void()> next)
{
    writesAreKept = std::move(next); // The engine waits for one snapshot at a time.
    pageScript().call<void>("whenKept");
}

} // namespace minikafka

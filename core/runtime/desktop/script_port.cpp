#include "core/runtime/desktop/script_port.h"

#include "core/base/io/files.h"
#include "core/base/text/text.h"

#include <QLocalServer>
#include <QLocalSocket>
#include <QUuid>

#include <tuple>

namespace minikafka {
namespace {

Path addressFile(const Path& folder)
{
    return folder / "@cluster" / "console";
}

QString readAddress(FileSystem& disk, const Path& folder)
{
    constexpr std::int64_t longestPath = 4096;
    return QString::fromStdString(readWhole(disk, addressFile(folder), longestPath).value_or("")).trimmed();
}

void writeLine(QLocalSocket& socket, std::string_view line)
{
    socket.write(QByteArray::fromStdString(concat(line, "\n")));
}

class LocalPort final : public ScriptPort {
public:
    LocalPort(FileSystem& disk, Clock& wall, Path folder, Perform perform)
        : m_disk(disk)
        , m_wall(wall)
        , m_folder(std::move(folder))
        , m_perform(std::move(perform))
    {
        m_server.setSocketOptions(QLocalServer::UserAccessOption);
        QObject::connect(&m_server, &QLocalServer::newConnection, &m_server, [this] {
            while (QLocalSocket* socket = m_server.nextPendingConnection())
                welcome(socket);
        });
    }
    LocalPort(const LocalPort&) = delete;
    LocalPort& operator=(const LocalPort&) = delete;
    ~LocalPort() override
    {
        for (const auto& [socket, sender] : m_senders)
            socket->disconnect(&m_server);
        for (const auto& [socket, sender] : m_senders)
            socket->flush(); // Sends the final answer of a transfer.
        std::ignore = m_disk.remove(addressFile(m_folder));
    }

    bool listen()
    {
        // Named after the folder, so that what a killed process left behind is replaced, and does not pile up.
        const QString name
            = "minikafka-"
              + QUuid::createUuidV5({}, QByteArray::fromStdString(m_folder.string())).toString(QUuid::Id128).left(16);
        QLocalServer::removeServer(name);
        return m_server.listen(name)
               && replaceFile(m_disk, addressFile(m_folder), m_server.fullServerName().toStdString() + "\n",
                              Durability::Written);
    }

private:
    struct Sender {
        std::optional<std::int64_t> length;
        std::shared_ptr<ScriptPlayer> player;
    };

    void welcome(QLocalSocket* socket)
    {
        m_senders[socket];
        socket->setReadBufferSize(maxScriptBytes + 1);
        QObject::connect(socket, &QLocalSocket::readyRead, &m_server, [this, socket] { receive(*socket); });
        QObject::connect(socket, &QLocalSocket::disconnected, &m_server, [this, socket] {
            const auto sender = m_senders.find(socket);
            const bool leavesTransfer
                = sender != m_senders.end() && sender->second.player && sender->second.player->awaitsTransfer();
            m_senders.erase(socket);
            if (leavesTransfer)
                m_perform({command::StopTransfer{}, {}}, [](const Result<std::string>&) {});
            socket->deleteLater();
        });
    }

    void receive(QLocalSocket& socket)
    {
        const auto found = m_senders.find(&socket);
        if (found == m_senders.end())
            return;
        Sender& sender = found->second;
        if (sender.player && sender.player->awaitsTransfer()) // The transfer's answer then says how far it got.
            return m_perform({command::StopTransfer{}, {}}, [](const Result<std::string>&) {});
        if (sender.player)
            return socket.disconnectFromServer();
        if (!sender.length && socket.canReadLine())
            sender.length = std::clamp<std::int64_t>(socket.readLine().trimmed().toLongLong(), 0, maxScriptBytes);
        if (!sender.length || socket.bytesAvailable() < *sender.length)
            return;

        const auto print = [&socket](const std::string& answer) {
            for (const std::string& line : splitAt(answer, '\n'))
                writeLine(socket, "> " + line);
        };
        const auto finished = [&socket](const Result<void>& outcome) {
            writeLine(socket, outcome ? "done" : "! " + replaced(outcome.error().message, "\n", " "));
        };
        auto script = parseScript(socket.read(*sender.length).toStdString());
        if (!script)
            return finished(fail(script.error()));
        sender.player
            = std::make_shared<ScriptPlayer>(m_wall, std::move(*script), m_perform, ScriptOutput{print, finished});
        sender.player->start();
    }

    FileSystem& m_disk;
    Clock& m_wall;
    Path m_folder;
    Perform m_perform;
    QLocalServer m_server;
    std::map<QLocalSocket*, Sender> m_senders;
};

} // namespace

std::unique_ptr<ScriptPort> ScriptPort::open(FileSystem& disk, Clock& wall, const Path& folder, Perform perform)
{
    auto port = std::make_unique<LocalPort>(disk, wall, folder, std::move(perform));
    return port->listen() ? std::move(port) : nullptr;
}

Result<void> ScriptPort::send(FileSystem& disk, const Path& folder, std::string_view script,
                              const std::function<void(const std::string&)>& print,
                              const std::function<bool()>& isInterrupted)
{
    constexpr int connectMs = 5'000;
    QLocalSocket socket;
    socket.connectToServer(readAddress(disk, folder));
    if (!socket.waitForConnected(connectMs))
        return fail(ErrorCode::Locked, "Nobody takes scripts for this folder.");
    socket.write(QByteArray::fromStdString(concat(script.size(), "\n", script)));

    for (bool hasStopped = false;
         socket.canReadLine() || socket.waitForReadyRead(100) || socket.state() == QLocalSocket::ConnectedState;) {
        if (isInterrupted() && !std::exchange(hasStopped, true))
            socket.write("stop\n");
        if (!socket.canReadLine())
            continue;
        const std::string line = socket.readLine().chopped(1).toStdString();
        if (line.starts_with("! "))
            return fail(ErrorCode::InvalidArgument, line.substr(2));
        if (!line.starts_with("> "))
            return {};
        print(line.substr(2));
    }
    return fail(ErrorCode::Unavailable, "The app closed the data folder before the script had ended.");
}

} // namespace minikafka

// How `minikafka run` reaches the process that holds a data folder: a local socket that only the same user may open,
// whose name is in @cluster/console. It works whether or not HTTP is on.
//
// The sender writes a line with the script's length, and the script. It gets lines back: "> " and a line of output,
// and at last either "done" or "! " and an error. If it goes away, or writes anything more, the script stops.
#include "core/adapters/network/listen.h"
#include "core/base/text/text.h"
#include "core/runtime/desktop/desktop_platform.h"
#include "core/teaching/session/script_player.h"

#include <QLocalServer>
#include <QLocalSocket>

#include <tuple>

namespace minikafka {
namespace {

Path addressFile(const Path& folder)
{
    return folder / "@cluster" / "console";
}

void writeLine(QLocalSocket& socket, std::string_view line)
{
    socket.write(QByteArray::fromStdString(concat(line, "\n")));
}

class ScriptPort {
public:
    ScriptPort(Workspace& workspace, Path folder) : m_workspace(workspace), m_folder(std::move(folder))
    {
        m_server.setSocketOptions(QLocalServer::UserAccessOption);
        QObject::connect(&m_server, &QLocalServer::newConnection, &m_server, [this] {
            while (QLocalSocket* socket = m_server.nextPendingConnection())
                welcome(socket);
        });
    }

    ~ScriptPort()
    {
        for (const auto& [socket, sender] : m_senders) {
            socket->disconnect(&m_server);
            socket->flush(); // Sends the final answer of a transfer.
        }
        std::ignore = m_workspace.disk().remove(addressFile(m_folder));
    }

    bool listen()
    {
        const QString name = localSocketName(m_folder.string());
        QLocalServer::removeServer(name);
        return m_server.listen(name)
               && replaceFile(m_workspace.disk(), addressFile(m_folder), m_server.fullServerName().toStdString() + "\n",
                              Durability::Written);
    }

private:
    struct Sender {
        std::optional<std::int64_t> length;
        std::shared_ptr<ScriptPlayer> player;

        [[nodiscard]] bool awaitsTransfer() const { return player && player->awaitsTransfer(); }
    };

    void perform(const Command& command, Reply<std::string> reply)
    {
        if (!command.isAboutClass())
            m_workspace.hooks().requestArrived();
        m_workspace.perform(command, true, std::move(reply));
        if (!command.as<command::Ask>())
            m_workspace.hooks().changed(); // A command such as `show` causes no event.
    }

    void welcome(QLocalSocket* socket)
    {
        m_senders[socket];
        socket->setReadBufferSize(maxScriptBytes + 1);
        QObject::connect(socket, &QLocalSocket::readyRead, &m_server, [this, socket] { receive(*socket); });
        QObject::connect(socket, &QLocalSocket::disconnected, &m_server, [this, socket] {
            const bool leavesTransfer = m_senders[socket].awaitsTransfer();
            m_senders.erase(socket);
            if (leavesTransfer)
                perform({command::StopTransfer{}, {}}, [](const Result<std::string>&) {});
            socket->deleteLater();
        });
    }

    void receive(QLocalSocket& socket)
    {
        if (!m_senders.contains(&socket))
            return;
        Sender& sender = m_senders[&socket];
        if (sender.awaitsTransfer()) // The transfer's answer then says how far it got.
            return perform({command::StopTransfer{}, {}}, [](const Result<std::string>&) {});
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
        const ScriptHost host{m_workspace.clock(), std::bind_front(&ScriptPort::perform, this), print, finished};
        sender.player = std::make_shared<ScriptPlayer>(std::move(*script), host);
        sender.player->start();
    }

    Workspace& m_workspace;
    Path m_folder;
    QLocalServer m_server;
    std::map<QLocalSocket*, Sender> m_senders;
};

} // namespace

std::shared_ptr<void> openScriptPort(Workspace& workspace)
{
    const DataFolder* folder = workspace.session()->dataFolder();
    if (!folder || !folder->checkWritable())
        return nullptr;
    auto port = std::make_shared<ScriptPort>(workspace, folder->path());
    return port->listen() ? std::move(port) : nullptr;
}

Result<void> sendScript(FileSystem& disk, const Path& folder, std::string_view script, const Print& print,
                        const std::function<bool()>& isInterrupted)
{
    constexpr int connectMs = 5'000;
    constexpr std::int64_t longestPath = 4096;
    const std::string address = readWhole(disk, addressFile(folder), longestPath).value_or("");
    QLocalSocket socket;
    socket.connectToServer(QString::fromStdString(address).trimmed());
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
            return refuse(line.substr(2));
        if (!line.starts_with("> "))
            return {};
        print(line.substr(2));
    }
    return fail(ErrorCode::Unavailable, "The app closed the data folder before the script had ended.");
}

} // namespace minikafka

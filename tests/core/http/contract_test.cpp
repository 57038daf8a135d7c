#include "core/base/json/write.h"
#include "core/base/text/text.h"
#include "tests/kafka/support/suite.h"
#include "tests/support/rig.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace {

json::Value member(json::Value object, std::string_view name)
{
    for (json::Members members(object); const auto found = members.next();) {
        if (found->name.string() == name)
            return found->value;
    }
    return json::Value("\"\"");
}

/// Of a 422 reply, the recording keeps only where each problem is.
std::string locationsIn(const std::string& reply)
{
    QJsonArray locations;
    for (const auto& problem : QJsonDocument::fromJson(QByteArray::fromStdString(reply))["detail"].toArray()) {
        const QJsonObject fields = problem.toObject();
        const QJsonArray location = fields["loc"].toArray();
        if (!fields["msg"].toString().isEmpty())
            locations.append(fields["type"] == "json_invalid" ? QJsonArray{location[0]} : location);
    }
    return QJsonDocument(locations).toJson(QJsonDocument::Compact).toStdString();
}

} // namespace

class ContractTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theBasicRoutesAnswerAsRecorded()
    {
        Rig rig;
        const auto cases = QByteArray::fromStdString(readFile(fixture("basic-routes.jsonl"))).trimmed().split('\n');
        QCOMPARE(cases.size(), 69);
        for (const QByteArray& line : cases) {
            const std::string text = line.toStdString();
            const json::Value recorded(text);
            const auto response = rig.request(member(recorded, "method").string(), member(recorded, "path").string(),
                                              member(recorded, "body").string());
            const std::string reply
                = response.status == 422 ? locationsIn(response.body)
                                         : json::asciiOnly(replaced(response.body, concat(rig.clock.now()), "\"now\""));
            COMPARE_TEXT(concat(response.status, " ", reply), concat(member(recorded, "status").text(), " ",
                                                                     json::compact(member(recorded, "reply").text())));
        }
    }

    void theApiDocumentListsExactlyTheRoutes()
    {
        Rig rig;
        const auto document
            = QJsonDocument::fromJson(QByteArray::fromStdString(rig.request("GET", "/openapi.json").body));
        const QJsonObject paths = document["paths"].toObject();
        std::vector<std::string> described;
        for (const QString& path : paths.keys()) {
            for (const QString& method : paths[path].toObject().keys()) {
                if (method != "parameters")
                    described.push_back((method.toUpper() + " " + path).toStdString());
            }
        }
        auto routes = routeNames();
        std::sort(routes.begin(), routes.end());
        std::sort(described.begin(), described.end());
        QCOMPARE(described, routes);
    }
};

MINIKAFKA_SUITE(ContractTest)
#include "contract_test.moc"

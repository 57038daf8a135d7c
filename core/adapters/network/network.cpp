#include "core/adapters/network/network.h"

#include <QNetworkInterface>

#include <map>
#include <ranges>

namespace minikafka {
namespace {

QHostAddress parsed(const std::string& host)
{
    return QHostAddress(QString::fromStdString(replaced(replaced(trimmed(host), "[", ""), "]", "")));
}

/// The lower the rank, the more likely students can reach the address. They are not on a container bridge or a VPN.
int rankOf(const QNetworkInterface& network, const QHostAddress& address)
{
    constexpr std::array madeUp{"docker", "br-", "virbr", "veth", "vmnet",     "vboxnet", "lxc",
                                "lxd",    "tun", "utun",  "wg",   "vEthernet", "VMware",  "VirtualBox"};
    const auto isNamed = [&](const char* start) { return network.humanReadableName().startsWith(start); };
    if (address.isLinkLocal())
        return 3;
    if (network.flags().testFlag(QNetworkInterface::IsPointToPoint) || std::ranges::any_of(madeUp, isNamed))
        return 2;
    return network.type() == QNetworkInterface::Wifi ? 0 : 1;
}

} // namespace

bool meansOnlyThisComputer(const std::string& host)
{
    return equalsIgnoringCase(trimmed(host), "localhost") || parsed(host) == QHostAddress::LocalHost
           || parsed(host) == QHostAddress::LocalHostIPv6;
}

bool meansEveryAddress(const std::string& host)
{
    return parsed(host) == QHostAddress::AnyIPv4 || parsed(host) == QHostAddress::AnyIPv6;
}

Result<void> checkHost(const std::string& host)
{
    const bool isSpelledOut = host.find(':') != std::string::npos || std::ranges::count(host, '.') == 3;
    if (meansOnlyThisComputer(host) || (isSpelledOut && !parsed(host).isNull()))
        return {};
    return refuse("\"", shortened(host, 60),
                  "\" is no address. Give one of this computer's, in figures and with "
                  "no port, or 0.0.0.0 for all of them.");
}

std::vector<std::string> addressesFor(const std::string& host)
{
    if (!meansEveryAddress(host))
        return {parsed(host).toString().toStdString()};
    std::multimap<int, std::string> ranked;
    for (const QNetworkInterface& network : QNetworkInterface::allInterfaces()) {
        for (const QNetworkAddressEntry& entry : network.addressEntries()) {
            if (network.flags().testFlags(QNetworkInterface::IsUp | QNetworkInterface::IsRunning)
                && entry.ip().protocol() == QAbstractSocket::IPv4Protocol && !entry.ip().isLoopback())
                ranked.emplace(rankOf(network, entry.ip()), entry.ip().toString().toStdString());
        }
    }
    const auto addresses = std::views::values(ranked);
    return std::vector<std::string>(addresses.begin(), addresses.end());
}

} // namespace minikafka

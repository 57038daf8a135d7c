#include "app/subcommands.h"
int minikafka::openWindow(const Options&, int&, char**) { return 1; }

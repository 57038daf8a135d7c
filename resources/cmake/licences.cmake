# Writes licences.txt. The builds for a browser and for Windows have their libraries and fonts inside, so the licences
# must travel with them.
set(licences ${PROJECT_BINARY_DIR}/licences.txt)
file(WRITE ${licences} "Mini Kafka ${PROJECT_VERSION} is free software under the GNU General Public License, version 3.
Whoever gives you this program must also give you its source. ${MINIKAFKA_HOME}

It contains Qt ${Qt6_VERSION} (GPL-3.0) with FreeType, HarfBuzz, PCRE2 and libpng, the compiler's runtime, Boost
(BSL-1.0), tl::expected (CC0-1.0), and the parts whose licences follow.
")
set(parts ${BUNDLED_LICENCES})
while(parts)
    list(POP_FRONT parts name path)
    if(EXISTS ${path})
        file(READ ${path} text)
        file(APPEND ${licences} "\n\n======== ${name}\n\n${text}")
    else()
        message(WARNING "licences.txt lacks the licence of ${name}, because there is no ${path}.")
    endif()
endwhile()

# Writes licences.txt. The browser build has its libraries and fonts inside, so their licences must travel with it.
set(licences ${PROJECT_BINARY_DIR}/licences.txt)
file(WRITE ${licences} "Mini Kafka ${PROJECT_VERSION} is free software under the GNU General Public License, version 3.
Whoever gives you this page must also give you its source. ${MINIKAFKA_HOME}

It contains Qt ${Qt6_VERSION} (GPL-3.0) with FreeType, HarfBuzz, PCRE2 and libpng, Emscripten's runtime (MIT), Boost
(BSL-1.0), tl::expected (CC0-1.0), and the parts whose licences follow.
")
set(parts "Mini Kafka and Qt" ${PROJECT_SOURCE_DIR}/LICENSE
    zlib ${codec_zlib_SOURCE_DIR}/LICENSE
    LZ4 ${codec_lz4_SOURCE_DIR}/lib/LICENSE
    Zstandard ${codec_zstd_SOURCE_DIR}/LICENSE
    Snappy ${codec_snappy_SOURCE_DIR}/COPYING
    "The Inter font" /usr/share/doc/fonts-inter/copyright
    "The DejaVu fonts" /usr/share/doc/fonts-dejavu-core/copyright)
while(parts)
    list(POP_FRONT parts name path)
    if(EXISTS ${path})
        file(READ ${path} text)
        file(APPEND ${licences} "\n\n======== ${name}\n\n${text}")
    else()
        message(WARNING "licences.txt lacks the licence of ${name}, because there is no ${path}.")
    endif()
endwhile()

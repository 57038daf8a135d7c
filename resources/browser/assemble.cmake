# Makes the folder OUTPUT, ready for any static host, from the page and from the program in the folder PROGRAM.
#
# All files but index.html and offline.js go into a subfolder that is named after their content. So a browser can never
# mix the files of two builds, whatever it has cached.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(draft ${PROGRAM}/site)
file(REMOVE_RECURSE ${draft})
file(GLOB page ${here}/page/*)
list(FILTER page EXCLUDE REGEX "/(index.html|offline.js)$")
file(COPY ${page} ${here}/../icons/minikafka.svg ${PROGRAM}/minikafka.js DESTINATION ${draft}/files)

file(GLOB inputs ${here}/page/* ${draft}/files/minikafka.* ${PROGRAM}/minikafka.wasm)
foreach(input IN LISTS inputs)
    file(SHA256 ${input} checksum)
    string(APPEND checksums ${checksum})
endforeach()
string(SHA256 VERSION ${checksums})
string(SUBSTRING ${VERSION} 0 12 VERSION)

# The name does not end in .gz, because some hosts would then tell the browser to unpack it before main.js does.
file(ARCHIVE_CREATE OUTPUT ${draft}/files/minikafka.bin PATHS ${PROGRAM}/minikafka.wasm
    FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
file(SIZE ${draft}/files/minikafka.bin PROGRAM_BYTES)
file(GLOB FILES RELATIVE ${draft}/files ${draft}/files/*)
file(RENAME ${draft}/files ${draft}/${VERSION})
configure_file(${here}/page/index.html ${draft}/index.html @ONLY)
configure_file(${here}/page/offline.js ${draft}/offline.js @ONLY)
configure_file(${PROGRAM}/licences.txt ${draft}/licences.txt COPYONLY)

file(REMOVE_RECURSE ${OUTPUT})
file(COPY ${draft}/ DESTINATION ${OUTPUT})

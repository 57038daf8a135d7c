# Completion of minikafka for bash.
# shellcheck shell=bash

# Topics are read from the data folder, so this works whether or not the app is running.
_minikafka_topics() {
    local folder=${XDG_DATA_HOME:-$HOME/.local/share}/minikafka/data i topic
    for ((i = 1; i < COMP_CWORD - 1; i++)); do
        [[ ${COMP_WORDS[i]} == --data ]] && folder=${COMP_WORDS[i + 1]/#\~/$HOME}
    done
    for topic in "$folder"/*/; do
        topic=${topic%/}
        topic=${topic##*/}
        [[ $topic =~ ^[A-Za-z0-9._-]+$ ]] && echo "$topic"
    done
}

_minikafka() {
    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} command='' choices='' i
    local commands='serve run import export check dump bench' ports='--http-port --no-http --host --kafka-port --kafka-host'
    local where='--data --bootstrap-server --command-config --allow-writes'
    for ((i = COMP_CWORD - 1; i > 0; i--)); do
        [[ " $commands " == *" ${COMP_WORDS[i]} "* ]] && command=${COMP_WORDS[i]}
    done
    case $before in
    --fsync) choices='always never' ;;
    --format) choices='jsonl json csv lines key-value' ;;
    --isolation) choices='read_committed read_uncommitted' ;;
    --times) choices='keep now' ;;
    --header) choices='yes no' ;;
    --separator) choices='comma semicolon tab bar' ;;
    --host | --kafka-host) choices=0.0.0.0 ;;
    --data | --bootstrap-server | --command-config | --share-topic | --lesson | --answers | --csv | --key | --header-line | --encoding | --partition | --*-port) ;;
    *)
        case $command:$word in
        :-*) choices="$where $ports --fsync --lesson --help --version" ;;
        serve:-*) choices="$where $ports --fsync --share-topic" ;;
        import:-*) choices="$where --format --partition --key --header --header-line --separator --encoding --whole --times" ;;
        export:-*) choices="$where --format --partition --replace --isolation" ;;
        run:-*) choices=$where ;;
        check:-*) choices=--answers ;;
        bench:-*) choices='--data --csv --replace' ;;
        *:-*) choices=--data ;;
        :*) choices=$commands ;;
        bench:*) choices='append batch cache ack index' ;;
        import:* | export:* | dump:*) [[ $before == "$command" ]] && choices=$(_minikafka_topics) ;;
        esac
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _minikafka minikafka

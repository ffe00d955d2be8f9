# Completion of crosslane's command line. All that it offers is read from the program's own output.
# shellcheck shell=bash

# Offers those lines of stdin that start with $1.
_crosslane_offer() {
    local word
    while read -r word; do
        if [[ $word == "$1"* ]]; then COMPREPLY+=("$word"); fi
    done
}

_crosslane() {
    local program=${1/#\~\//$HOME/} typed=$2 before=$3 help form='' about='' commands
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        commands=$("$program" --help | sed -En '/^Commands:/,/^$/s/^  ([^ ]+).*/\1/p')
        _crosslane_offer "$typed" <<<"$commands"$'\n--help\n--version'
        return
    fi
    help=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null) || return 0
    # The shell has split --option=value into three words.
    if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 1]}
    elif [[ $before == = ]]; then
        before=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    if [[ $before == -* && $help =~ \ "$before"(,\ --[a-z-]+)?=([^ ]+)\ +([^$'\n']*) ]]; then
        form=${BASH_REMATCH[2]} about=${BASH_REMATCH[3]}
    elif [[ $typed == -* ]]; then
        _crosslane_offer "$typed" < <(sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help")
        return
    elif [[ $COMP_CWORD == 2 && $help == *'...] CASE'* ]]; then
        form=CASE
    else
        form=PATH
    fi
    case $form in
    CASE | GLOB*) _crosslane_offer "$typed" < <("$program" list 2>/dev/null) ;;&
    CASE | DIR | FILE* | PATH) compopt -o default ;;
    # The help of these is a list of choices.
    API | NAME)
        _crosslane_offer "$typed" < <(grep -oE '\w+' <<<"$about" | grep -vixE 'only|or|default')
        ;;
    esac
}

complete -F _crosslane crosslane

# Completion for irlog in fish. The program itself says what fits.

function __irlog_complete
    set -l program (commandline -opc)[1]
    set -l found (command $program --complete (commandline -cp | string collect) 2>/dev/null)
    if test "$found[1]" = :files
        __fish_complete_path (commandline -ct | string replace -r '^--[^=]*=' '')
    else
        string join \n -- $found
    end
end

complete -c irlog -f -a '(__irlog_complete)'

# Where the program knows no word, files are offered.
function __flowbench_words
    set -l typed (commandline -ct)
    flowbench __complete (commandline -opc)[2..] "$typed" 2>/dev/null
end
complete -c flowbench -f -n '__flowbench_words | string length -q' -a '(__flowbench_words)'

# sh grade.sh FOLDER [OPTION]... prints a CSV file with a row for each encoder in the folder.
folder=$1; shift
for file in "$folder"/*.py; do
    checkers-sat stress --encoder --keep-going --json "$@" -- python3 "$file" 2> "$file.txt"
    case $? in 2 | 4) cat "$file.txt" >&2; esac  # There is no row, so say why.
done | python3 -c '
import csv, json, sys
table = csv.writer(sys.stdout, lineterminator="\n")
for number, run in enumerate(map(json.loads, sys.stdin)):
    if number == 0:
        table.writerow(["file", "verdict", *run["outcomes"], "wrong_headers"])
    table.writerow([run["program"][-1], run["verdict"], *run["outcomes"].values(), run["wrong_headers"]])
'

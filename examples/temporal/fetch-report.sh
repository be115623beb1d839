# Stands in for a download: sh fetch-report.sh --from mirror|origin
if [ "$2" = mirror ]; then
    echo "error: the mirror no longer serves reports (410 Gone)" >&2
    exit 1
fi
echo "Fetched 120 rows from $2"

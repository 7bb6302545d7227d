"""How much input is read. Every limit lies well above real bundles, and docs/inputs.md states each."""

MEGABYTE = 2**20

MAX_UPLOAD_BYTES = 256 * MEGABYTE
MAX_UNPACKED_BYTES = 512 * MEGABYTE  # over all archives of one call; members that are skipped do not count
MAX_STREAM_BYTES = 4096 * MEGABYTE  # a tar has no index, so even skipped members are decompressed
MAX_MEMBERS = 50_000
MAX_NAME_LENGTH = 2048
MAX_FILE_BYTES = 128 * MEGABYTE
MAX_YAML_BYTES = 1 * MEGABYTE
MAX_TABLE_BYTES = 32 * MEGABYTE
MAX_WORKBOOKS = 100

MAX_DEPTH = 64  # of JSON, YAML and the folders in an archive
MAX_JSON_VALUES = 10_000_000
MAX_YAML_VALUES = 100_000  # with aliases written out
MAX_YAML_ALIASES = 100
MAX_ROWS = 50_000
MAX_HEADER_ROWS = 1000
MAX_COLUMNS = 500
MAX_PRINTED_RESULTS = 5_000  # in one log

# A tab keeps its curves in sessionStorage, which holds about 5 MB, and a point takes under 2 KB.
MAX_CURVES_PER_TAB = 100
MAX_POINTS_PER_CURVE = 64
MAX_SUBMITTED_CURVES = 30  # in one upload, since the official checker reads each


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,.0f} MB"

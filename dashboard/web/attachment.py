"""A response that the browser saves as a file."""

import io
from urllib.parse import quote

from flask import Response, send_file


def attachment(content: bytes, name: str, media_type: str) -> Response:
    response = send_file(io.BytesIO(content), media_type, as_attachment=True, download_name=name)
    # The second spares `assets/files.js` the parsing of Content-Disposition.
    response.headers.update({"Cache-Control": "no-store", "File-Name": quote(name)})
    return response

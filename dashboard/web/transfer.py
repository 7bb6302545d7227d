"""What the routes that make files share: the browser's stores in, and a download out."""

import io
import json
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from flask import Response, request, send_file

from dashboard.analysis.query.parameters import QueryError
from dashboard.results.point import Problem


def posted_object() -> dict[str, Any]:
    """Empty without a body. Raises QueryError."""
    with suppress(ValueError, RecursionError):
        if isinstance(body := json.loads(request.get_data() or "{}"), dict):
            return body
    raise QueryError([Problem("body", "must be a JSON object that holds the browser's stores")])


def attachment(content: bytes, name: str, media_type: str) -> Response:
    response = send_file(io.BytesIO(content), media_type, as_attachment=True, download_name=name)
    # The second spares `assets/files.js` the parsing of Content-Disposition.
    response.headers.update({"Cache-Control": "no-store", "File-Name": quote(name)})
    return response

"""The per-request lists of vLLM's `--save-detailed` and SGLang's `--output-details`."""

import re

import orjson

from dashboard.readers import quotas
from dashboard.readers.documents import Fields

_REPLIES = re.compile(rb'"generated_texts":\s*+\[(?:\s*+"(?:[^"\\]++|\\.)*+"\s*+,?)*+\s*+\]')
_GAPS = re.compile(rb'"itls":\s*+\[(?:\s*+\[[^\[\]"]*+\]\s*+,?)*+\s*+\]')
_OF_ONE_REQUEST = re.compile(rb"\[[^\[\]]*+\]")


def abridged(content: bytes) -> bytes:
    """Without the replies, and with each request's gaps summed. Parsed whole, a file takes ten times its size."""
    if len(content) < quotas.MEGABYTE or b'"itls":' not in content:
        return content

    def summed(match: re.Match[bytes]) -> bytes:
        requests = _OF_ONE_REQUEST.finditer(content, match.start(), match.end())
        try:
            return b'"itls":' + orjson.dumps([[sum(orjson.loads(gaps[0]))] for gaps in requests])
        except (ValueError, TypeError):
            return b'"itls":null'

    return _REPLIES.sub(b'"generated_texts":null', _GAPS.sub(summed, content))


def per_request_ms(document: Fields, metric: str) -> list[float]:
    try:
        errors = document.get("errors") or [""] * len(document["ttfts"])
        if metric == "ttft":
            seconds = [wait for wait, error in zip(document["ttfts"], errors, strict=True) if not error]
        elif metric == "tpot":
            requests = zip(document["itls"], document["output_lens"], errors, strict=True)
            seconds = [sum(gaps) / (length - 1) for gaps, length, error in requests if length > 1 and not error]
        else:
            replies = zip(document["ttfts"], document["itls"], errors, strict=True)
            seconds = [wait + sum(gaps) for wait, gaps, error in replies if not error]
        return [float(value * 1000) for value in seconds if 1e-9 < value < 1e9]
    except (KeyError, TypeError, ValueError, OverflowError):
        return []

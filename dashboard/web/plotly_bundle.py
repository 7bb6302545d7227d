"""plotly.js without the chart types that we never draw.

The Python package ships only the full build, whose maps and 3-D plots are three quarters of its size and most of
a second to start. Its last module takes the core, which includes scatter traces, and registers every other type.
Modules stand in dependency order, so all that lies between the core and that module can go.
"""

import re

_LAST_MODULE = re.compile(
    rb"var [\w$]+=[\w$]+\(\([\w$,]+\)=>\{var (?P<plotly>[\w$]+)=(?P<core>[\w$]+)\(\);"
    rb"(?P=plotly)\.register\(\[(?:[\w$]+\(\),?)+\]\);[\w$]+\.exports=(?P=plotly)\}\);return [\w$]+\(\);"
)
_TAIL_BYTES = 20_000


def scatter_only(script: bytes) -> bytes:
    """A build laid out in any other way is returned whole."""
    last = _LAST_MODULE.search(script, len(script) - _TAIL_BYTES)
    if not last:
        return script
    one_line_module = rb'=[\w$]+\(\([\w$,]+\)=>\{"use strict";[\w$]+\.exports=[\w$]+\(\)\}\);'
    core = re.search(b"var " + re.escape(last["core"]) + one_line_module, script)
    return script[: core.end()] + b"return %b();" % last["core"] + script[last.end() :] if core else script

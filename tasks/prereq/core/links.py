"""Addresses of videos that are kept elsewhere. They are shown as links, and never fetched."""

import re
from urllib.parse import urlsplit

_NO_SCHEME = re.compile(r"(?:[\w-]+\.)+[a-z]{2,}/", re.IGNORECASE)  # "youtu.be/..."
# The parameter by which a site's player takes a second. The others take it after "#t=", as browsers do.
_TIME_PARAMETERS = {
    r"youtube(-nocookie)?\.com/embed/": "start",
    r"(youtube\.com|youtu\.be|bilibili\.com|loom\.com|drive\.google\.com)/": "t",
    r"(panopto\.(com|eu)|archive\.org|dailymotion\.com)/": "start",
}


def web_address(typed: str) -> str | None:
    """None unless it is safe as a link: http or https, with a host and no password."""
    address = f"https://{typed}" if _NO_SCHEME.match(typed) else typed
    try:
        parts = urlsplit(address)
    except ValueError:
        return None
    is_web = re.match(r"(?i)https?://", address) and parts.hostname and not re.search(r"[@\\ ]", parts.netloc)
    return address.replace(" ", "%20") if is_web and address.isprintable() else None


def before_second(address: str) -> str:
    """The link that opens a video at a whole second, less that second. Any time that it had is dropped."""
    parts = urlsplit(address)
    for site, name in _TIME_PARAMETERS.items():
        if re.match(rf"([\w-]+\.)*{site}", f"{parts.hostname}{parts.path}"):
            kept = [pair for pair in parts.query.split("&") if pair.partition("=")[0] not in ("", "t", "start")]
            return parts._replace(query="&".join([*kept, f"{name}="]), fragment="").geturl()
    if parts.fragment.startswith(("/", "!")):  # it names the video, in a site of one page
        return f"{address}{'&' if '?' in parts.fragment else '?'}t="
    return parts._replace(fragment="t=").geturl()

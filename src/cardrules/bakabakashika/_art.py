"""Our own drawings of the faces, each in a square of 100."""

_INK = 'stroke="#3a2e28" stroke-width="3" stroke-linejoin="round" stroke-linecap="round"'
_RED_FRAME = "#c23b2e"

_DEER = (
    '<path d="M40 36C30 26 28 16 30 4m1 16L17 12m17 16 9-14m17 22c10-10 12-20 10-32m-1 16 14-8'
    'M66 28l-9-14" fill="none" stroke="#6b4a2b" stroke-width="5" stroke-linecap="round"/>'
    f'<g {_INK} fill="#d2955a">'
    '<path d="M32 50C18 52 10 44 7 35c12-2 22 0 29 7zm36 0c14 2 22-6 25-15'
    '-12-2-22 0-29 7z"/><path d="M28 50c0-22 44-22 44 0 0 16-10 44-22 44S28 66 28 50z"/></g>'
    '<ellipse cx="50" cy="81" rx="10" ry="10" fill="#f8ead6"/>'
    '<path d="M40 58v2m20-2v2M48 82h4" stroke="#3a2e28" stroke-width="7" stroke-linecap="round"/>'
)


def _horse(coat: str, mane: str, markings: str = "") -> str:
    """Draw a horse's head in two colours. `markings` are SVG shapes to lay on its coat."""
    return (
        f'<g {_INK}><path d="M50 14c30 0 44 36 42 80H70z" fill="{mane}"/>'
        '<path d="M38 22 40 5l12 14c20 10 28 40 26 75H34c0-14 12-22 14-38-8 6-16 6-22 13'
        f'-8 5-20-2-18-13z" fill="{coat}"/></g>{markings}'
        '<circle cx="38" cy="37" r="5" fill="#fff"/><circle cx="37" cy="37" r="2.6" fill="#222"/>'
        '<circle cx="16" cy="58" r="2.2" fill="#222"/>'
    )


# Spots tell red from blue without colour.
_SPOTS = (
    '<path d="M62 52v.1M66 68v.1M54 76v.1M66 85v.1" '
    'stroke="#fff" stroke-width="7" stroke-linecap="round"/>'
)

ART = {
    "deer": (_RED_FRAME, _DEER),
    "blue": ("#2563b0", _horse("#5b9be6", "#1d4a86")),
    "red": (_RED_FRAME, _horse("#e2664f", "#8f2a1e", _SPOTS)),
    "field": ("#9a8f80", f'<g opacity=".55">{_DEER}</g>'),
}

"""Our own drawings of the cards, each in a square of 100."""

_INK = 'stroke="#3a2e28" stroke-width="3" stroke-linejoin="round" stroke-linecap="round"'


def _house(roof: str, wall: str, texture: str) -> str:
    """Draw a house in two colours. `texture` is a path of lines on its wall."""
    return (
        f'<g {_INK}><path d="M18 46h64v44H18z" fill="{wall}"/>'
        f'<path d="{texture}" fill="none" stroke-width="1.8"/>'
        f'<path d="M6 48 50 10l44 38z" fill="{roof}"/></g>'
    )


def _wolf(fur: str, attack: int) -> str:
    """Draw a wolf's head, with its attack on a badge."""
    return (
        f'<g {_INK}><path d="M16 6 38 24h24L84 6l2 38 8 14-24 14-20 20-20-20L6 58l8-14z" '
        f'fill="{fur}"/><path d="M36 62 50 54l14 8-14 28z" fill="#f1ece4"/></g>'
        '<path d="m26 42 16 8-12 4zm48 0-16 8 12 4z" fill="#ffd84a"/>'
        '<path d="M43 74h14l-7 9z" fill="#3a2e28"/>'
        '<circle cx="84" cy="82" r="16" fill="#a3261c"/>'
        '<text x="84" y="91" font-size="26" font-weight="700" text-anchor="middle" fill="#fff">'
        f"{attack}</text>"
    )


ART = {
    "straw": (
        "#c9a227",
        f'<g {_INK}><path d="M50 16C24 30 14 60 10 90h80C86 60 76 30 50 16z" fill="#f2d264"/>'
        '<path d="M42 6l8 10 8-10M44 30 26 88m30-58 18 58M50 30v28" fill="none" stroke-width="2"/>'
        '<path d="M39 90V74a11 11 0 0 1 22 0v16z" fill="#8a6a1c"/></g>',
    ),
    "wood": ("#7c5a34", _house("#5f8f4e", "#cf9c62", "M31 46v44m13-44v44m13-44v44m13-44v44")),
    "brick": (
        "#a5402d",
        _house(
            "#55606e",
            "#dc7458",
            "M18 61h64M18 76h64M38 46v15m24-15v15M28 61v15m22-15v15m22-15v15M38 76v14m24-14v14",
        ),
    ),
    "swap": (
        "#23857a",
        f'<g {_INK}><path d="M12 24h48V10l30 22-30 22V40H12z" fill="#58c4b5"/>'
        '<path d="M88 62H40V48L10 70l30 22V78h48z" fill="#f4b860"/></g>',
    ),
    "dream": (
        "#6a52a8",
        f'<g {_INK}><path d="M52 10a41 41 0 1 0 36 54A33 33 0 0 1 52 10z" fill="#b5a0ee"/>'
        '<path d="m74 12 5 12 13 5-13 5-5 12-5-12-13-5 13-5z" fill="#ffd84a" '
        'stroke-width="2"/></g>',
    ),
    "youngest": ("#4a4f57", _wolf("#aab2bd", 1)),
    "middle": ("#4a4f57", _wolf("#7d8794", 2)),
    "eldest": ("#4a4f57", _wolf("#4f5864", 3)),
    "rest": (
        "#4a4f57",
        '<path d="M12 58h30L12 88h30M50 36h22L50 58h22M72 12h16L72 28h16" fill="none" '
        'stroke="#4f7fb5" stroke-width="7" stroke-linejoin="round" stroke-linecap="round"/>',
    ),
    "typhoon": (
        "#4a4f57",
        '<path d="M50 52a7 7 0 0 1 14 0 14 14 0 0 1-28 0 21 21 0 0 1 42 0 28 28 0 0 1-56 0'
        'C22 30 38 14 66 12" fill="none" stroke="#2f8fa8" stroke-width="7" '
        'stroke-linecap="round"/>',
    ),
    "pig": (
        "",
        '<g stroke="#7a3b45" stroke-width="4" stroke-linejoin="round" fill="#f79aa9">'
        '<path d="M14 44 12 10l32 12zm72 0 2-34-32 12z"/>'
        '<ellipse cx="50" cy="56" rx="41" ry="37" fill="#ffc9d0"/>'
        '<ellipse cx="50" cy="66" rx="18" ry="13"/>'
        '<path d="M33 45v1m34-1v1M44 65v3m12-3v3" stroke-width="7" stroke-linecap="round"/></g>',
    ),
    "no-pig": (
        "",
        '<circle cx="50" cy="56" r="34" fill="none" stroke="#9dbfae" stroke-width="5" '
        'stroke-dasharray="10 11"/>',
    ),
}

"""The dashboard's colours, as Streamlit options. The launcher passes them, so no config file is needed."""

# The user's side is blue and the opponent's is orange, a pair that colour-blind readers can tell apart.
MINE, THEIRS = "#3b6fe0", "#e07b28"
CHART_COLOURS = [MINE, THEIRS, "#1f9d83", "#a05bd0", "#d4a514", "#d6537a", "#4aa8d8", "#7c8698"]

_LIGHT = {
    "primaryColor": "#2f5fd0",
    "backgroundColor": "#fbfbfd",
    "secondaryBackgroundColor": "#eef0f5",
    "textColor": "#1b2230",
    "borderColor": "#d9dde7",
    "linkColor": "#2f5fd0",
}
_DARK = {
    "primaryColor": "#4f7fec",
    "backgroundColor": "#12151c",
    "secondaryBackgroundColor": "#1e232e",
    "textColor": "#e6e9f0",
    "borderColor": "#313949",
    "linkColor": "#8fb0ff",
}

OPTIONS: dict[str, object] = {
    "theme.baseRadius": "0.5rem",
    "theme.headingFontSizes": ["1.9rem", "1.4rem", "1.15rem"],
    "theme.chartCategoricalColors": CHART_COLOURS,
    **{f"theme.light.{name}": colour for name, colour in _LIGHT.items()},
    **{f"theme.dark.{name}": colour for name, colour in _DARK.items()},
}

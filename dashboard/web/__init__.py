"""The dashboard: Streamlit pages, and the replay viewer that exported pages share with it.

Start at `pages`, which says how to add one, and `kit`, which has what they share. `launch` serves the `app`.
`stats`, `tournament` and `regress` hold the parts of the larger pages.
"""

from replay.released.paths import keep_importable

keep_importable(
    {"dashboard.web.viewer": "dashboard.viewer", "dashboard.web.viewer.component": "dashboard.web.components"}
)
